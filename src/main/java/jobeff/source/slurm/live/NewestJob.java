package jobeff.source.slurm.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;
import jobeff.model.Field;
import jobeff.source.CommandRunner;
import jobeff.source.Query;
import org.jspecify.annotations.Nullable;

/** When a job was last submitted or started, by the controller. It keeps jobs for some minutes after their end. */
final class NewestJob {
    private static final String ENDED = "COMPLETING,COMPLETED,FAILED,CANCELLED,OUT_OF_MEMORY,NODE_FAIL,PREEMPTED";

    private NewestJob() {}

    static @Nullable Instant among(Query query, boolean ended, CommandRunner runner, Instant now) {
        List<String> ids =
                query.jobs().stream().map(job -> Long.toString(job.number())).toList();
        if (ids.isEmpty() && query.wanted(Field.USER).isEmpty()) {
            return null;
        }
        List<String> options = new ArrayList<>(List.of(
                "--format=%V %T %S",
                "--states=" + (ended ? ENDED : "all"),
                ids.isEmpty()
                        ? LiveSlurm.option("--user", query.wanted(Field.USER))
                        : LiveSlurm.option("--jobs", ids)));
        options.addAll(LiveSlurm.clusters(query));
        LongSummaryStatistics times = Squeue.linesIfAny(runner, options).stream()
                // A pending job's start is a forecast.
                .flatMap(line -> Stream.of(line.replaceFirst(" PENDING .*", "").split(" ", -1)))
                .filter(word -> word.matches("\\d{9,10}"))
                .mapToLong(Long::parseLong)
                .filter(time -> time <= now.getEpochSecond() + 1)
                .summaryStatistics();
        return times.getCount() == 0 ? null : Instant.ofEpochSecond(times.getMax());
    }
}
