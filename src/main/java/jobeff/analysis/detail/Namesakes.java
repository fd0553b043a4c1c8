package jobeff.analysis.detail;

import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import jobeff.analysis.Analysis;
import jobeff.analysis.Tally;
import jobeff.analysis.table.RunRow;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.Run;

/** Keeps the latest of a user's other jobs of one name, an array as one. They show what such a job gets when it does not ask. */
public final class Namesakes implements Tally<Namesakes> {
    private static final int MOST = 50;

    private final long own;
    private final NavigableMap<Long, Job> byNumber = new TreeMap<>();

    private Namesakes(Run run) {
        own = run.id().number();
    }

    public static Analysis<Namesakes, List<Job>> analysis(Run run) {
        return new Analysis<>(
                Set.of(Field.WORKDIR, Field.SUBMIT_LINE, Field.COMMENT, Field.PARTITION),
                () -> new Namesakes(run),
                scan -> List.copyOf(scan.tally().byNumber.values()));
    }

    @Override
    public void add(RunRow row) {
        keep(row.run().job());
    }

    @Override
    public void merge(Namesakes later) {
        later.byNumber.values().forEach(this::keep);
    }

    private void keep(Job job) {
        if (job.started() && job.id().number() != own) {
            byNumber.putIfAbsent(job.id().number(), job);
        }
        if (byNumber.size() > MOST) {
            byNumber.pollFirstEntry();
        }
    }
}
