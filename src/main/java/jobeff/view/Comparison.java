package jobeff.view;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import jobeff.analysis.Answer;
import jobeff.analysis.Groups;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.report.Block;
import jobeff.report.Difference;
import jobeff.report.Human;
import jobeff.report.Tone;
import org.jspecify.annotations.Nullable;

/** Changes from the period before, as people read them. */
public final class Comparison {
    private Comparison() {}

    public static List<Column<Groups.Group>> columns() {
        return List.of(
                column(
                        "previous_cpu_efficiency",
                        "CPU change",
                        "percentage points",
                        (now, then) -> points(now.cpuEfficiency(), then.cpuEfficiency(), "")),
                column(
                        "previous_mem_efficiency",
                        "Mem change",
                        "percentage points",
                        (now, then) -> points(now.memoryEfficiency(), then.memoryEfficiency(), "")),
                column(
                        "previous_weighted_waste",
                        "Waste change",
                        "weighted hours",
                        (now, then) -> then.runs() == 0
                                ? new Difference(now.orZero(Sum.WEIGHTED_WASTE), "new", Tone.PLAIN)
                                : now.runs() == 0
                                        ? new Difference(-then.orZero(Sum.WEIGHTED_WASTE), "vanished", Tone.PLAIN)
                                        : waste(now, then, Sum.WEIGHTED_WASTE)));
    }

    private static Column<Groups.Group> column(
            String key, String heading, String unit, BiFunction<Totals, Totals, @Nullable Difference> change) {
        return Column.of(
                key,
                heading,
                Kind.NUMBER,
                "The change from the period before, in " + unit,
                group -> change.apply(group.totals(), requireNonNull(group.previous())));
    }

    private static @Nullable Difference points(@Nullable Double now, @Nullable Double then, String unit) {
        return now == null || then == null
                ? null
                : Difference.of(now - then, Human.fixed(100 * Math.abs(now - then), 1) + unit, true);
    }

    private static @Nullable Difference waste(Totals now, Totals then, Sum sum) {
        double more = now.orZero(sum) - then.orZero(sum);
        return now.get(sum) == null || then.get(sum) == null
                ? null
                : Difference.of(more, Human.hours(Math.abs(more)), false);
    }

    private static String signed(String number) {
        return number.startsWith("-") || number.startsWith("<") ? number : "+" + number;
    }

    public static String sentence(Answer<?> answer, @Nullable Answer<?> previous) {
        if (previous == null) {
            return "";
        }
        Totals now = answer.totals();
        Totals then = previous.totals();
        boolean whole =
                Objects.equals(previous.window().until(), answer.window().since());
        return (whole ? "In the period before, " : "In the same stretch of the period before, ")
                + Overview.scope(previous)
                + (then.runs() == 0
                        ? ""
                        : " Since then: CPU efficiency "
                                + Objects.toString(
                                        points(now.cpuEfficiency(), then.cpuEfficiency(), " points"), "unknown")
                                + ", memory efficiency "
                                + Objects.toString(
                                        points(now.memoryEfficiency(), then.memoryEfficiency(), " points"), "unknown")
                                + ", weighted hours wasted "
                                + Objects.toString(waste(now, then, Sum.WEIGHTED_WASTE), "unknown") + ".");
    }

    /** The headline, with the change in each figure's label. */
    public static Block.Headline marked(Block.Headline headline, Totals now, @Nullable Answer<?> previous) {
        if (previous == null || previous.totals().runs() == 0) {
            return headline;
        }
        Totals then = previous.totals();
        return new Block.Headline(headline.items().stream()
                .map(item -> {
                    Object change = switch (item.key()) {
                        case "runs" -> signed(Human.count(now.runs() - then.runs()));
                        case "core_seconds" ->
                            now.get(Sum.CORE_SECONDS) == null || then.get(Sum.CORE_SECONDS) == null
                                    ? null
                                    : signed(Human.hours(now.orZero(Sum.CORE_SECONDS) - then.orZero(Sum.CORE_SECONDS)));
                        case "cpu_waste_core_seconds" -> waste(now, then, Sum.CPU_WASTE);
                        case "cpu_efficiency" -> points(now.cpuEfficiency(), then.cpuEfficiency(), " points");
                        case "mem_efficiency" -> points(now.memoryEfficiency(), then.memoryEfficiency(), " points");
                        default -> null;
                    };
                    return change == null
                            ? item
                            : new Block.Item(
                                    item.label() + " (change "
                                            + change.toString()
                                                    .replace(" (", ", ")
                                                    .replace(")", "") + ")",
                                    item.value(),
                                    item.tone(),
                                    item.key(),
                                    item.number());
                })
                .toList());
    }
}
