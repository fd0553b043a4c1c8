package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import jobeff.analysis.Answer;
import jobeff.analysis.queue.Snapshot;
import jobeff.cli.option.Option;
import jobeff.cli.output.Format;
import jobeff.cli.process.Environment;
import jobeff.cli.source.Schedulers;
import jobeff.column.Catalogue;
import jobeff.column.QueueColumns;
import jobeff.engine.Engine;
import jobeff.history.History;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.report.Human;
import jobeff.source.Diagnostics;
import jobeff.source.Query;
import jobeff.view.queue.QueueView;

public final class QueueCommand extends MetricCommand {
    static final String PLUGIN = "JOBEFF ";
    private final Option<Boolean> check = flag(USUAL, "--check", "Print one Nagios line; exit 0, 1, 2 or 3.");
    private final Option<Path> priorities =
            value(USUAL, "--priorities", "FILE", Path.class, "Saved output of condor_userprio -long.");

    public QueueCommand() {
        super(
                "queue",
                "What is running and waiting now, and is it healthy?",
                "jobeff queue",
                "jobeff queue --format jsonl >> queue-history.jsonl",
                "jobeff queue --output queue.svg   (or queue.html, queue.prom)");
    }

    /** A bar would start the performance data. */
    public static String unknown(String why) {
        return PLUGIN + "UNKNOWN - " + Human.printable(why).replace('|', '/');
    }

    @Override
    Catalogue<?> catalogue() {
        return QueueColumns.CATALOGUE;
    }

    @Override
    Set<Format> moreFormats() {
        return Set.of(Format.PROMETHEUS, Format.GRAPHITE, Format.SVG);
    }

    @Override
    int show(Environment environment) {
        if (window.given()) {
            throw Failure.usage("queue shows the present, and takes no window; 'jobeff summary' covers a period");
        }
        String prefix = metrics.prefix(name());
        Engine engine = engine(
                environment, Set.of(Query.Need.QUEUE, Query.Need.RUNNING_USE), Set.of(), selection::withHeldAsPending);
        if (engine.request().source() instanceof History) {
            throw Failure.usage("a history holds the runs that have ended, and no queue; leave out --history");
        }
        Path file = priorities.get();
        Map<String, Double> saved = new HashMap<>();
        if (file != null) {
            Schedulers.ALL.forEach(scheduler -> saved.putAll(scheduler.priorities(file)));
        }
        Answer<Snapshot> answer = engine.answer(Snapshot.analysis(
                source.live() || source.demo.given() ? engine.request().now().getEpochSecond() : UNKNOWN,
                file != null || check.given() ? () -> saved : engine::priorities));
        if (check.given()) {
            requireJobs(answer, environment);
            requirePartitions(engine);
            answer.firstGap().ifPresent(gap -> {
                throw Failure.of(gap.message());
            });
            environment.print(PLUGIN + QueueView.checkLine(answer) + "\n");
            return answer.result().health().level().code();
        }
        long time = answer.result().total().time();
        Instant stamp = known(time) ? Instant.ofEpochSecond(time) : answer.now();
        Answer<Snapshot> explained = answer.emptyIf(QueueView.nothingFits(answer), QueueView.NOTHING_FITS);
        return write(explained, QueueView.of(answer, output.choices()), environment, prefix, stamp);
    }

    /** A misspelt partition has no jobs, and would be OK for ever. */
    private static void requirePartitions(Engine engine) {
        for (String named : engine.request().selection().texts().getOrDefault(Field.PARTITION, Set.of())) {
            Set<String> known = new TreeSet<>(engine.partitions().keySet());
            if (!known.isEmpty() && !known.contains(named)) {
                throw Failure.of("the cluster has no partition " + Diagnostics.quote(named) + ", only "
                        + Human.few(List.copyOf(known)));
            }
        }
    }
}
