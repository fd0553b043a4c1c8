package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import jobeff.analysis.Listing;
import jobeff.analysis.Ordering;
import jobeff.analysis.Runs;
import jobeff.analysis.queue.Health;
import jobeff.analysis.queue.Snapshot;
import jobeff.cli.Environment;
import jobeff.cli.option.Option;
import jobeff.cli.output.Format;
import jobeff.column.Catalogue;
import jobeff.column.QueueColumns;
import jobeff.model.Failure;
import jobeff.model.Warning;
import jobeff.report.Human;
import jobeff.source.Query;
import jobeff.source.htcondor.Priorities;
import jobeff.view.QueueView;

public final class QueueCommand extends MetricCommand {
    private static final String PLUGIN = "JOBEFF ";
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
        Session session = new Session(environment, this, Set.of(), Set.of(Query.Need.QUEUE, Query.Need.RUNNING_USE));
        Runs runs = session.read();
        Listing queued = session.scan(runs, () -> new Listing(Snapshot::holds, Ordering.none()))
                .result();
        Path saved = priorities.get();
        Map<String, Double> ranks = saved != null
                ? Priorities.ofFile(saved)
                : check.given() || queued.size() == 0 ? Map.of() : session.priorities();
        Snapshot snapshot = Snapshot.of(
                queued.runs(runs.table(), Integer.MAX_VALUE),
                source.paths.isEmpty() ? session.now().getEpochSecond() : UNKNOWN,
                ranks);
        Health health = Health.of(snapshot.total().load(), session.site());
        Optional<Warning> gap = session.diagnostics().warnings().stream()
                .filter(Warning::incomplete)
                .findFirst();
        if (check.given()) {
            if (gap.isPresent()) {
                throw Failure.of(gap.get().message());
            }
            environment.print(PLUGIN + QueueView.checkLine(snapshot, health, session.site()) + "\n");
            return health.level().code();
        }
        Instant stamp = known(snapshot.total().time())
                ? Instant.ofEpochSecond(snapshot.total().time())
                : session.now();
        return write(
                session,
                QueueView.of(snapshot, gap.isPresent() ? health.partlySeen() : health, context(session, runs)),
                prefix,
                stamp);
    }
}
