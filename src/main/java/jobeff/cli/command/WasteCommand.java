package jobeff.cli.command;

import static java.util.Objects.requireNonNullElse;
import static jobeff.cli.option.Options.Listed.USUAL;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.cli.option.Option;
import jobeff.cli.option.Options;
import jobeff.cli.option.WasteOptions;
import jobeff.cli.output.Format;
import jobeff.cli.process.Environment;
import jobeff.column.Catalogue;
import jobeff.column.TotalColumns;
import jobeff.engine.Engine;
import jobeff.model.Failure;
import jobeff.report.Content;
import jobeff.spelling.Spelling;
import jobeff.view.waste.WasteView;

public final class WasteCommand extends MetricCommand {
    static final String OTHER_DIMENSIONS =
            "account, group, partition, qos, cluster, state, name, workload, array, comment, cpus, nodes, memory, gpus, time-limit";

    private final List<String> by =
            list(USUAL, "--by", "LIST", "user (default), " + OTHER_DIMENSIONS + ", day, week, month.");

    private final WasteOptions only = new WasteOptions("groups");
    private final Option<Boolean> compare = flag(USUAL, "--compare", "Add the change from the period before.");

    public WasteCommand() {
        super(
                "waste",
                "Who or what wastes most? A row for each group.",
                "jobeff waste -a --period last-month --top 10",
                "jobeff waste --account physics --by user,workload",
                "jobeff waste -a --period last-hour --format graphite   (or prometheus)");
    }

    @Override
    List<Options> ownOptions() {
        return List.of(this, only);
    }

    @Override
    Catalogue<?> catalogue() {
        return TotalColumns.ofGroups(dimensions());
    }

    static Dimension dimension(String name, List<Dimension> allowed) {
        List<String> keys = allowed.stream().map(Dimension::key).toList();
        return allowed.stream()
                .filter(one -> one.key().equalsIgnoreCase(name.strip().replace('-', '_')))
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
        Double below = only.belowFraction();
        Double least = only.leastCoreSeconds();
        if (compare.given() && dimensions.stream().anyMatch(Dimension::ofTime)) {
            throw Failure.usage(
                    "--compare cannot match days, weeks or months with those of another period; leave one out");
        }
        Engine engine = engine(environment);
        Analysis<Groups, List<Groups.Group>> analysis =
                Groups.analysis(dimensions, engine.request().zone());
        Answer<List<Groups.Group>> previous = compare.given() ? engine.previous(analysis) : null;
        Answer<List<Groups.Group>> answer = explained(engine.answer(analysis));
        List<Groups.Group> groups =
                previous == null ? answer.result() : Groups.compared(answer.result(), previous.result());
        Predicate<Totals> poor =
                totals -> below == null || requireNonNullElse(totals.cpuEfficiency(), Double.NaN) < below;
        Predicate<Totals> costly =
                totals -> least == null || requireNonNullElse(totals.get(Sum.CPU_WASTE), Double.NaN) >= least;
        answer = answer.with(groups.stream()
                .filter(group -> poor.and(costly).test(group.totals()))
                .toList());
        answer = answer.emptyIf(answer.result().isEmpty(), "no group fits --below and --min-waste");
        boolean graphite = format() == Format.GRAPHITE;
        Content content = WasteView.of(answer, previous, only.given(), output.choices(), dimensions, graphite);
        return write(answer, content, environment, prefix, answer.stamp());
    }
}
