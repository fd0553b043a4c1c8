package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.util.List;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.cli.Environment;
import jobeff.cli.output.Format;
import jobeff.column.Catalogue;
import jobeff.column.TotalColumns;
import jobeff.engine.Engine;
import jobeff.model.Failure;
import jobeff.spelling.Spelling;
import jobeff.view.WasteView;

final class WasteCommand extends MetricCommand {
    private final List<String> by = list(
            USUAL,
            "--by",
            "LIST",
            "user (default), account, partition, qos, cluster, state, name, workload, array, comment, day, week, month.");

    WasteCommand() {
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
        Engine engine = engine(environment);
        Answer<List<Groups.Group>> answer = explained(
                engine.answer(Groups.analysis(dimensions, engine.request().zone())));
        return write(
                answer,
                WasteView.of(answer, output.choices(), dimensions, format() == Format.GRAPHITE),
                environment,
                prefix,
                answer.stamp());
    }
}
