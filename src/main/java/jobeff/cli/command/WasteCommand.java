package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.Runs;
import jobeff.analysis.Scan;
import jobeff.cli.Environment;
import jobeff.cli.output.Format;
import jobeff.column.Catalogue;
import jobeff.column.TotalColumns;
import jobeff.model.Failure;
import jobeff.spelling.Spelling;
import jobeff.view.WasteView;

public final class WasteCommand extends MetricCommand {
    private final List<String> by = list(
            USUAL,
            "--by",
            "LIST",
            "user (default), account, partition, qos, cluster, state, name, workload, array, comment, day, week, month.");

    public WasteCommand() {
        super(
                "waste",
                "Who or what wastes most? A row for each group.",
                "jobeff waste -a --period last-month --top 10",
                "jobeff waste --account physics --by user,workload",
                "jobeff waste -a --period last-hour --format graphite   (or prometheus)");
    }

    @Override
    Catalogue<?> catalogue() {
        return TotalColumns.ofGroups(dimensions());
    }

    static Dimension dimension(String name, List<Dimension> allowed) {
        List<String> keys = allowed.stream().map(Dimension::key).toList();
        return allowed.stream()
                .filter(one -> one.key().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> Failure.usage("cannot group by '" + name + "'" + Spelling.suggest(name, keys)
                        + "; --by takes " + String.join(", ", keys)));
    }

    private List<Dimension> dimensions() {
        if (by.isEmpty()) {
            return format() == Format.GRAPHITE ? List.of(Dimension.ACCOUNT, Dimension.USER) : List.of(Dimension.USER);
        }
        List<Dimension> named = by.stream()
                .map(name -> dimension(name, List.of(Dimension.values())))
                .toList();
        // Two people's jobs of one name are not one workload.
        return Stream.concat(
                        named.stream(), named.contains(Dimension.WORKLOAD) ? Stream.of(Dimension.USER) : Stream.empty())
                .distinct()
                .toList();
    }

    @Override
    int show(Environment environment) {
        String prefix = metrics.prefix(name());
        List<Dimension> dimensions = dimensions();
        Session session = new Session(
                environment,
                this,
                dimensions.stream().flatMap(one -> one.labels().stream()).collect(Collectors.toSet()),
                Set.of());
        Runs runs = session.read();
        Scan<Groups> scan = session.scan(runs, () -> new Groups(dimensions, session.zone()));
        if (scan.totals().runs() == 0) {
            session.explainEmptiness("no selected job has both started and ended");
        }
        return write(
                session,
                WasteView.of(scan, context(session, runs), format() == Format.GRAPHITE),
                prefix,
                session.stamp(scan));
    }
}
