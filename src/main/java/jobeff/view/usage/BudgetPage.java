package jobeff.view.usage;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import jobeff.analysis.Answer;
import jobeff.analysis.usage.BudgetRow;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.UsageColumns;
import jobeff.model.Budget;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.view.RowChoices;
import org.jspecify.annotations.Nullable;

/** The budgets for people: who runs out first, and as of when. */
final class BudgetPage {
    /** Budgets whose period is over come last. */
    static final Comparator<BudgetRow> MOST_URGENT_FIRST = Comparator.comparing(BudgetRow::status)
            .reversed()
            .thenComparing(row -> row.periodShare() == 1)
            .thenComparing(row -> requireNonNullElse(row.runsOut(), LocalDate.MAX));

    private BudgetPage() {}

    /** The answer has all the budgets, the most urgent first, and {@code rows} are those that were asked for. */
    static List<Block> of(Answer<List<BudgetRow>> answer, List<BudgetRow> rows, RowChoices choices) {
        Catalogue<BudgetRow> catalogue = UsageColumns.budgets();
        List<Column<BudgetRow>> usual = catalogue.pick(
                "account",
                "runs_out",
                "status",
                "used_share",
                "period_share",
                "used",
                "budget",
                "unit",
                "since",
                "until",
                "days_gained_with_advice");
        String currency = answer.totals().currency() != null
                ? answer.totals().currency()
                : answer.site().prices().currency();
        usual.replaceAll(column -> forPeople(column, currency));
        return List.of(
                Block.lead(Block.Lines.of(
                        "As of " + UsageView.moment(answer.now(), answer.zone()) + ", " + outlook(answer.result()))),
                choices.forPeople(catalogue, usual, rows, "since", "used", "budget", "unit", "days_gained_with_advice"),
                Block.Lines.of("The dates assume that use goes on as in the last " + BudgetRow.RECENT_DAYS
                        + " days, or since the budget began. Days gained: how much longer it would last if"
                        + " everyone took jobeff's advice."));
    }

    /** A day beyond the budget's own end means nothing to its owner. */
    private static Column<BudgetRow> forPeople(Column<BudgetRow> column, @Nullable String currency) {
        return switch (column.key()) {
            case "unit" -> Column.text("unit", column.heading(), column.help()).of(row -> unit(row.budget(), currency));
            case "runs_out" ->
                Column.text(column.key(), column.heading(), column.help())
                        .of(row -> lasts(row) ? "lasts" : column.of(row));
            case "days_gained_with_advice" ->
                Column.count(column.key(), column.heading(), column.help())
                        .of(row -> lasts(row) ? null : row.daysGained());
            default -> column;
        };
    }

    private static boolean lasts(BudgetRow row) {
        return row.runsOut() != null && !row.runsOut().isBefore(row.budget().until());
    }

    private static String unit(Budget budget, @Nullable String currency) {
        return switch (budget.unit()) {
            case CORE_HOURS -> "core-hours";
            case GPU_HOURS -> "GPU-hours";
            case BILLING_HOURS -> "billing hours";
            case COST -> requireNonNullElse(currency, "cost");
        };
    }

    private static String outlook(List<BudgetRow> ordered) {
        List<BudgetRow> troubled = ordered.stream()
                .filter(row -> row.status() != BudgetRow.Status.OK)
                .toList();
        if (troubled.isEmpty()) {
            return "every current budget will last.";
        }
        String first = UsageView.standing(troubled.get(0)) + ".";
        return troubled.size() == 1
                ? first
                : first + " In all, " + Human.count(troubled.size()) + " of " + Human.count(ordered.size(), "budget")
                        + " need attention.";
    }
}
