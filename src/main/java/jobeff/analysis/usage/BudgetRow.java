package jobeff.analysis.usage;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import jobeff.analysis.advice.Recommendation;
import jobeff.model.Amount;
import jobeff.model.Budget;
import jobeff.model.Field;
import org.jspecify.annotations.Nullable;

/**
 * How far an account is through its budget.
 *
 * @param used in the budget's unit; unknown where the runs do not record it, or some are missing and it is not yet spent
 * @param runsOut the day on which it did so or, at the recent rate, will; null if nothing is being used
 * @param daysGained how much later that would be with the advice taken
 * @param lacks why runs may be missing, if they may
 */
public record BudgetRow(
        Budget budget,
        @Nullable Double used,
        double periodShare,
        @Nullable LocalDate runsOut,
        @Nullable Long daysGained,
        @Nullable String lacks) {
    /** From the least to the most grave, with a monitoring plugin's exit codes. */
    public enum Status {
        OK(0),
        UNKNOWN(3),
        WARNING(1),
        CRITICAL(2);

        private final int code;

        Status(int code) {
            this.code = code;
        }

        public int code() {
            return code;
        }
    }

    public static final int RECENT_DAYS = 28;
    private static final double MOST_DAYS = 36_500;

    /** {@code use} is by account, and ends at {@code now}. */
    public static BudgetRow of(Budget budget, DailyUse use, List<Recommendation> advice, ZonedDateTime now) {
        NavigableMap<LocalDate, HeldTime> days = new TreeMap<>();
        use.groups().forEach((account, own) -> {
            if (budget.account().equalsIgnoreCase(account.get(0))) {
                own.forEach((day, time) ->
                        days.computeIfAbsent(day, absent -> new HeldTime()).add(time, 1));
            }
        });
        HeldTime.Quantity quantity = switch (budget.unit()) {
            case CORE_HOURS -> HeldTime.Quantity.CORES;
            case GPU_HOURS -> HeldTime.Quantity.GPUS;
            case BILLING_HOURS -> HeldTime.Quantity.BILLING;
            case COST -> HeldTime.Quantity.COST;
        };
        double scale = budget.unit() == Budget.Allowance.COST ? 1 : 3600;
        ZonedDateTime since = budget.since().atStartOfDay(now.getZone());
        ZonedDateTime until = budget.until().atStartOfDay(now.getZone());
        double gone = Math.max(0, Math.min(1, daysBetween(since, now) / daysBetween(since, until)));
        Map<LocalDate, HeldTime> inPeriod = days.subMap(budget.since(), budget.until());
        if (!inPeriod.isEmpty() && inPeriod.values().stream().allMatch(day -> day.get(quantity) == null)) {
            return new BudgetRow(budget, null, gone, null, null, null);
        }
        LocalDate recently =
                Collections.max(List.of(budget.since(), now.toLocalDate().minusDays(RECENT_DAYS)));
        double used = 0;
        double recent = 0;
        LocalDate spent = null;
        for (Map.Entry<LocalDate, HeldTime> day : inPeriod.entrySet()) {
            double amount = day.getValue().orZero(quantity) / scale;
            used += amount;
            recent += day.getKey().isBefore(recently) ? 0 : amount;
            spent = spent == null && used >= budget.amount() ? day.getKey() : spent;
        }
        double left = (budget.amount() - used) / recent * daysBetween(recently.atStartOfDay(now.getZone()), now);
        if (spent != null || gone == 1 || !(left < MOST_DAYS)) {
            return new BudgetRow(budget, used, gone, spent, null, null);
        }
        double saved = savedShare(
                budget,
                advice,
                days.values().stream().mapToDouble(day -> day.orZero(quantity)).sum());
        return new BudgetRow(
                budget,
                used,
                gone,
                now.plusSeconds(Math.round(left * 86_400)).toLocalDate(),
                saved < 1 ? Long.valueOf(Math.round(left / (1 - saved) - left)) : null,
                null);
    }

    /** Whether its account held anything in {@code use}, which is by account. */
    public boolean hasRuns(DailyUse use) {
        return use.groups().keySet().stream()
                .anyMatch(account -> budget.account().equalsIgnoreCase(account.get(0)));
    }

    /** Not a number for the units that advice does not work out. */
    private static double savedShare(Budget budget, List<Recommendation> advice, double all) {
        return advice.stream()
                        .filter(one ->
                                budget.account().equalsIgnoreCase(one.latest().text(Field.ACCOUNT)))
                        .mapToDouble(one -> switch (budget.unit()) {
                            case CORE_HOURS -> one.hindsight().coreSeconds();
                            case COST -> requireNonNullElse(one.savedCost(), 0.0);
                            case GPU_HOURS, BILLING_HOURS -> Double.NaN;
                        })
                        .sum()
                / all;
    }

    private static double daysBetween(ZonedDateTime from, ZonedDateTime to) {
        return Duration.between(from, to).toSeconds() / 86_400.0;
    }

    public @Nullable Double usedShare() {
        return Amount.ratio(used, budget.amount());
    }

    /** With runs missing, all that can be known is that a budget is spent. */
    public BudgetRow lacking(String why) {
        return spent()
                ? new BudgetRow(budget, used, periodShare, runsOut, null, why)
                : new BudgetRow(budget, null, periodShare, null, null, why);
    }

    private boolean spent() {
        return used != null && used >= budget.amount();
    }

    /** Critical once it is spent, and a warning if it will be before its end, or if the runs do not record its unit. A period that is over is of no concern. */
    public Status status() {
        if (periodShare == 1) {
            return Status.OK;
        }
        if (spent()) {
            return Status.CRITICAL;
        }
        if (lacks != null) {
            return Status.UNKNOWN;
        }
        return used == null || (runsOut != null && runsOut.isBefore(budget.until())) ? Status.WARNING : Status.OK;
    }
}
