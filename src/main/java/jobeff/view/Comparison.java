package jobeff.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.function.BiFunction;
import jobeff.analysis.Answer;
import jobeff.analysis.Groups;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.report.Block;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;

/** Changes from the period before, as people read them. */
final class Comparison {
    private Comparison() {}

    static List<Column<Groups.Group>> columns() {
        return List.of(
                column(
                        "previous_cpu_efficiency",
                        "CPU change",
                        (now, then) -> points(now.cpuEfficiency(), then.cpuEfficiency())),
                column(
                        "previous_mem_efficiency",
                        "Mem change",
                        (now, then) -> points(now.memoryEfficiency(), then.memoryEfficiency())),
                column(
                        "previous_weighted_waste",
                        "Waste change",
                        (now, then) -> then.runs() == 0
                                ? "new"
                                : now.runs() == 0 ? "vanished" : hours(now, then, Sum.WEIGHTED_WASTE)));
    }

    private static Column<Groups.Group> column(
            String key, String heading, BiFunction<Totals, Totals, @Nullable String> change) {
        return Column.of(
                key,
                heading,
                Kind.TEXT,
                "The change from the period before",
                group -> change.apply(group.totals(), requireNonNull(group.previous())));
    }

    private static @Nullable String points(@Nullable Double now, @Nullable Double then) {
        return now == null || then == null ? null : signed(Human.fixed(100 * (now - then), 1)) + " points";
    }

    private static @Nullable String hours(Totals now, Totals then, Sum sum) {
        return now.get(sum) == null || then.get(sum) == null
                ? null
                : signed(Human.hours(now.orZero(sum) - then.orZero(sum)));
    }

    private static String signed(String number) {
        return number.startsWith("-") || number.startsWith("<") ? number : "+" + number;
    }

    static String sentence(Totals now, @Nullable Answer<?> previous) {
        if (previous == null) {
            return "";
        }
        Totals then = previous.totals();
        return "In the period before, " + Overview.scope(previous)
                + (then.runs() == 0
                        ? ""
                        : " Since then: CPU efficiency "
                                + requireNonNullElse(points(now.cpuEfficiency(), then.cpuEfficiency()), "unknown")
                                + ", memory efficiency "
                                + requireNonNullElse(points(now.memoryEfficiency(), then.memoryEfficiency()), "unknown")
                                + ", weighted hours wasted "
                                + requireNonNullElse(hours(now, then, Sum.WEIGHTED_WASTE), "unknown") + ".");
    }

    /** The headline, with the change in each figure's label. */
    static Block.Headline marked(Block.Headline headline, Totals now, @Nullable Answer<?> previous) {
        if (previous == null || previous.totals().runs() == 0) {
            return headline;
        }
        Totals then = previous.totals();
        return new Block.Headline(headline.items().stream()
                .map(item -> {
                    String change = switch (item.key()) {
                        case "runs" -> signed(Human.count(now.runs() - then.runs()));
                        case "core_seconds" -> hours(now, then, Sum.CORE_SECONDS);
                        case "cpu_waste_core_seconds" -> hours(now, then, Sum.CPU_WASTE);
                        case "cpu_efficiency" -> points(now.cpuEfficiency(), then.cpuEfficiency());
                        case "mem_efficiency" -> points(now.memoryEfficiency(), then.memoryEfficiency());
                        default -> null;
                    };
                    return change == null
                            ? item
                            : new Block.Item(
                                    item.label() + " (" + change + ")",
                                    item.value(),
                                    item.tone(),
                                    item.key(),
                                    item.number());
                })
                .toList());
    }
}
