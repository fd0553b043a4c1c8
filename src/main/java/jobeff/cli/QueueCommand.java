package jobeff.cli;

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
import jobeff.column.Catalogue;
import jobeff.column.QueueColumns;
import jobeff.model.Failure;
import jobeff.model.Warning;
import jobeff.report.Human;
import jobeff.source.Query;
import jobeff.source.htcondor.Priorities;
import jobeff.view.QueueView;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "queue",
        description = "What is running and waiting now, and is it healthy?",
        footer = {
            "  jobeff queue",
            "  jobeff queue --format jsonl >> queue-history.jsonl",
            "  jobeff queue --output queue.svg   (or queue.html, queue.prom)"
        })
final class QueueCommand extends ViewCommand {
    private static final String PLUGIN = "JOBEFF ";

    @Option(names = "--check", order = 1, description = "Print one Nagios line; exit 0, 1, 2 or 3.")
    private boolean check;

    @Option(
            names = "--priorities",
            paramLabel = "FILE",
            order = 2,
            description = "Saved output of condor_userprio -long.")
    private @Nullable Path priorities;

    @Mixin
    private final MetricOptions metrics = new MetricOptions();

    /** A bar would start the performance data. */
    static String unknown(String why) {
        return PLUGIN + "UNKNOWN - " + Human.printable(why).replace('|', '/');
    }

    @Override
    String name() {
        return "queue";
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
        Map<String, Double> ranks = priorities != null
                ? Priorities.ofFile(priorities)
                : check || queued.size() == 0 ? Map.of() : session.priorities();
        Snapshot snapshot = Snapshot.of(
                queued.runs(runs.table(), Integer.MAX_VALUE),
                source.paths.isEmpty() ? session.now().getEpochSecond() : UNKNOWN,
                ranks);
        Health health = Health.of(snapshot.total().load(), session.site());
        Optional<Warning> gap = session.diagnostics().warnings().stream()
                .filter(Warning::incomplete)
                .findFirst();
        if (check) {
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
