package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.usage.BudgetRow;
import jobeff.analysis.usage.Capacities;
import jobeff.analysis.usage.DailyUse;
import jobeff.analysis.usage.UseRow;
import jobeff.cli.option.AsOfOption;
import jobeff.cli.option.Option;
import jobeff.cli.option.Options;
import jobeff.cli.process.Environment;
import jobeff.column.Catalogue;
import jobeff.column.UsageColumns;
import jobeff.engine.BudgetUse;
import jobeff.engine.ClippedUse;
import jobeff.engine.Engine;
import jobeff.model.Failure;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.view.usage.UsageView;

public final class UsageCommand extends MetricCommand {
    private final List<String> by =
            list(USUAL, "--by", "LIST", "day or month (default), week, user, " + WasteCommand.OTHER_DIMENSIONS + ".");
    private final Option<Boolean> budgets = flag(USUAL, "--budgets", "A row for each account's budget.");
    private final Option<Boolean> check = flag(USUAL, "--check", "Print one Nagios line on the budgets.");
    private final AsOfOption asOf = new AsOfOption();

    public UsageCommand() {
        super(
                "usage",
                "How full was the cluster, and who had it?",
                "jobeff usage --period 2026-Q3",
                "jobeff usage --period last-month --by account",
                "jobeff usage --budgets");
    }

    @Override
    List<Options> ownOptions() {
        return List.of(this, asOf);
    }

    @Override
    Catalogue<?> catalogue() {
        return budgets.given()
                ? UsageColumns.budgets()
                : UsageColumns.ofGroups(by.isEmpty() ? List.of(Dimension.DAY, Dimension.MONTH) : named());
    }

    private List<Dimension> named() {
        return by.stream()
                .map(name -> WasteCommand.dimension(name, List.of(Dimension.values())))
                .distinct()
                .toList();
    }

    @Override
    Instant now(Environment environment) {
        return asOf.or(super.now(environment).atZone(source.zone(environment)));
    }

    @Override
    int show(Environment environment) {
        boolean ofBudgets = budgets.given() || check.given();
        if (ofBudgets && (window.given() || !by.isEmpty())) {
            throw Failure.usage(
                    "each budget has its own period and account; leave out --by and the window, or use --as-of");
        }
        if (selection.users.isEmpty()) {
            selection.allUsers.set(true);
        }
        String prefix = metrics.prefix(name());
        Engine engine = engine(environment);
        Instant now = engine.request().now();
        Instant present = super.now(environment);
        if (ofBudgets) {
            source.requireNothingPassedOn(BudgetUse.NOT_NARROWED);
            return budgets(BudgetUse.answer(engine, now, present), prefix, environment);
        }
        Window period = ClippedUse.upToNow(
                asOf.upTo(now, engine.request().selection()).window(), now.plusSeconds(asOf.given() ? 0 : 1));
        ZoneId zone = engine.request().zone();
        Answer<DailyUse> use = ClippedUse.answer(engine, period, named(), present);
        List<Dimension> dimensions =
                by.isEmpty() ? List.of(UseRow.usualDimension(use.result().period())) : named();
        Capacities capacities = ClippedUse.capacities(engine, use);
        List<UseRow> rows = UseRow.of(use.result(), dimensions, capacities, zone);
        UseRow total = UseRow.total(use.result(), capacities, zone);
        if (total.overCapacity() || rows.stream().anyMatch(UseRow::overCapacity)) {
            engine.diagnostics()
                    .warn(
                            WarningCode.OVER_CAPACITY,
                            "jobs held more than the capacity: "
                                    + (capacities.todays()
                                            ? "the cluster may have been larger than it is today"
                                            : "the settings may count cores where the scheduler counts threads, or miss a change of size")
                                    + ", or jobs may share CPUs");
        }
        Answer<List<UseRow>> answer =
                use.with(rows).withWarnings(engine.diagnostics().warnings());
        return write(
                answer,
                UsageView.of(answer, total, use.result().gaps(), dimensions, capacities.todays(), output.choices()),
                environment,
                prefix,
                answer.stamp());
    }

    private int budgets(Answer<List<BudgetRow>> answer, String prefix, Environment environment) {
        if (!check.given()) {
            return write(answer, UsageView.ofBudgets(answer, output.choices()), environment, prefix, answer.now());
        }
        environment.print(QueueCommand.PLUGIN + UsageView.checkLine(answer) + "\n");
        return UsageView.status(answer.result()).code();
    }
}
