package jobeff.analysis.rules;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a user's runs did after a period in which they broke a rule. People are picked in their worst week, so most look better
 * afterwards whatever is done, and only a changed request shows that something was.
 *
 * @param avoided the waste that the workloads would have added at their old rate; null unless they waste less
 * @param lacksPeriod whether the input lacks the period itself, so that neither its workloads nor their requests are known
 */
public record LaterRuns(
        Extent before, Extent since, Trend trend, @Nullable Double avoided, boolean lacksPeriod) {
    private static final double NOTICEABLE = 0.05;
    /** As many as a mail names. */
    private static final int NAMED = 3;

    /** How it went. */
    public enum Trend {
        /** The workloads that wasted have mostly run with a new, smaller request, and waste less. */
        IMPROVED,
        /** They waste less, with no such change. */
        LESS_WASTE,
        /** They have not run again, and other work has. */
        OTHER_WORK,
        UNCHANGED,
        WORSE,
        NO_RUNS,
        /** The input has no run of those workloads, but lacks some of the time in which they could have run. */
        NO_DATA;

        public boolean hasRuns() {
            return this != NO_RUNS && this != NO_DATA;
        }

        public String words() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** Whether the input has all the runs of the mail's own period, and of the time since. */
    public record Covered(boolean period, boolean since) {
        /** That something did not run is known only where no time is missing. */
        private Trend absence(Trend trend) {
            return since ? trend : Trend.NO_DATA;
        }
    }

    /** One user's groups, in periods that are numbered in the order of time. */
    public static final class UserRuns {
        private final RuleTotals totals;
        private final List<RunGroup> groups;

        private UserRuns(RuleTotals totals, List<RunGroup> groups) {
            this.totals = totals;
            this.groups = groups;
        }

        public static Map<String, UserRuns> byUser(RuleTotals totals, Set<String> atLeast) {
            Map<String, UserRuns> users = new TreeMap<>();
            atLeast.forEach(user -> users.put(user, new UserRuns(totals, List.of())));
            totals.byUser().forEach((user, groups) -> users.put(user, new UserRuns(totals, groups)));
            return users;
        }

        private List<RunGroup> in(int from, int to) {
            return groups.stream()
                    .filter(group -> group.period() >= from && group.period() < to)
                    .toList();
        }

        /** The waste in those periods over the rule's threshold. */
        public double size(Rule rule, int from, int to) {
            return totals.size(
                    totals.wasteful(in(from, to), rule).stream()
                            .flatMap(List::stream)
                            .toList(),
                    rule);
        }

        /**
         * The runs after a mail.
         *
         * @param recorded the figures of the periods from {@code from} to {@code to}, where they were kept
         * @param toldAt the moment after which a new request counts
         */
        public LaterRuns after(Rule rule, int from, int to, @Nullable Extent recorded, long toldAt, Covered covered) {
            List<RunGroup> later = in(to, Integer.MAX_VALUE);
            Extent before = recorded == null ? totals.sum(in(from, to), rule) : recorded;
            Extent since = totals.sum(later, rule);
            // A part of the period would give other workloads and another old rate than the mail had.
            boolean partial =
                    !covered.period() && totals.sum(in(from, to), rule).runs() < before.runs();
            List<RunGroup> mailed = partial ? List.of() : in(from, to);
            List<RunGroup> named = totals.wasteful(mailed, rule).stream()
                    .limit(NAMED)
                    .flatMap(List::stream)
                    .toList();
            List<RunGroup> again = later.stream()
                    .filter(group ->
                            named.stream().anyMatch(old -> old.workload().equals(group.workload())))
                    .toList();
            if (since.equals(Extent.NOTHING)) {
                return new LaterRuns(before, since, covered.absence(Trend.NO_RUNS), null, false);
            } else if (named.isEmpty()) {
                return new LaterRuns(before, since, trend(before, since), null, true);
            } else if (totals.sum(again, rule).hours() == 0) {
                return new LaterRuns(before, since, covered.absence(Trend.OTHER_WORK), null, false);
            }
            Extent old = totals.sum(named, rule);
            Extent now = totals.sum(again, rule);
            boolean changed = 2
                            * totals.sum(
                                            again.stream()
                                                    .filter(group -> isNewAndSmaller(group, rule, to, toldAt))
                                                    .toList(),
                                            rule)
                                    .hours()
                    >= now.hours();
            boolean less = now.amount() / now.hours() <= 0.75 * old.amount() / old.hours();
            Trend trend = changed && less ? Trend.IMPROVED : trend(old, now);
            return new LaterRuns(before, since, trend, avoided(trend, old, now), false);
        }

        /** Later jobs may be much smaller or longer, so this takes the lower of the old rates by the hour and by the work done. */
        private static @Nullable Double avoided(Trend trend, Extent old, Extent now) {
            if ((trend != Trend.IMPROVED && trend != Trend.LESS_WASTE) || old.hours() <= 0) {
                return null;
            }
            double byHours = now.hours() / old.hours();
            double oldWork = old.whole() - old.bad();
            double byWork = oldWork > 0 ? (now.whole() - now.bad()) / oldWork : byHours;
            return Math.max(0, old.amount() * Math.min(byHours, byWork) - now.amount());
        }

        /** Smaller than any request that the workload had before, so not one of several that its owner goes between. */
        private boolean isNewAndSmaller(RunGroup group, Rule rule, int period, long toldAt) {
            return group.size(rule) >= 0
                    && totals.of(group).firstSubmit >= toldAt
                    && in(0, period).stream()
                            .filter(old -> old.workload().equals(group.workload()))
                            .allMatch(old -> group.size(rule) < old.size(rule));
        }

        private static Trend trend(Extent before, Extent since) {
            double change = requireNonNullElse(since.share(), 0.0) - requireNonNullElse(before.share(), 0.0);
            return change <= -NOTICEABLE ? Trend.LESS_WASTE : change >= NOTICEABLE ? Trend.WORSE : Trend.UNCHANGED;
        }
    }
}
