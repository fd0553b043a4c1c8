package jobeff.notify;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.rules.LaterRuns;
import jobeff.analysis.rules.Rule;
import jobeff.analysis.rules.RuleTotals;
import jobeff.model.Mailing;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/**
 * What happened after each user's last mail about a rule, and to like users who got none.
 *
 * @param untold one for each user and rule that came to a quarter of the rule's amount in a mailed period, and got no mail about it
 */
public record FollowUp(List<Told> told, List<LaterRuns> untold) {
    private static final double ALIKE = 0.25;

    /**
     * A user, a rule, when they were last told of it, and what their runs did then.
     *
     * @param periodsSince the time since the mail's period ended, over the length of that period
     */
    public record Told(String user, Rule rule, long time, LaterRuns runs, double periodsSince) {
        /** No more than if the waste had gone on as in the mail's period. An unused time limit is never held, so it saves nothing. */
        public @Nullable Double saved() {
            Double avoided = runs.avoided();
            if (avoided == null || rule.unit() == Rule.Unit.LIMIT_CORE_HOURS) {
                return null;
            }
            return Math.min(avoided, runs.before().amount() * periodsSince);
        }
    }

    private static double periodsSince(Ledger.SentMail mail, Instant now) {
        long since = Instant.parse(mail.since()).getEpochSecond();
        long until = Instant.parse(mail.until()).getEpochSecond();
        return Math.max(0, now.getEpochSecond() - until) / (double) Math.max(1, until - since);
    }

    /** Where the earliest mail's period began; null if no one was told. */
    public static @Nullable Instant start(Ledger ledger) {
        long[] bounds = bounds(ledger);
        return bounds.length == 0 ? null : Instant.ofEpochSecond(bounds[0]);
    }

    private static long[] bounds(Ledger ledger) {
        return ledger.all().stream()
                .flatMap(mail -> Stream.of(mail.since(), mail.until()))
                .mapToLong(time -> Instant.parse(time).getEpochSecond())
                .sorted()
                .distinct()
                .toArray();
    }

    /** The ends of all mailed periods divide time into numbered ones. */
    private static int period(long[] bounds, long time) {
        int place = Arrays.binarySearch(bounds, time);
        return place >= 0 ? place + 1 : -place - 1;
    }

    private static int period(long[] bounds, String time) {
        return period(bounds, Instant.parse(time).getEpochSecond());
    }

    /** {@code covers} tells, once the input has been read, whether it has a window's runs. */
    public static Analysis<RuleTotals, FollowUp> analysis(
            Ledger ledger, Mailing mailing, Predicate<String> selected, Instant now, Predicate<Window> covers) {
        long[] bounds = bounds(ledger);
        Analysis<RuleTotals, RuleTotals> totals = RuleTotals.analysis(
                run -> run.counted() && run.end() <= now.getEpochSecond() ? period(bounds, run.end()) : -1,
                MailPlanner.excluded(mailing));
        return new Analysis<>(
                totals.fields(),
                totals.tallies(),
                scan -> of(ledger, bounds, scan.tally(), selected, now, covers),
                totals.reads());
    }

    private static FollowUp of(
            Ledger ledger,
            long[] bounds,
            RuleTotals totals,
            Predicate<String> selected,
            Instant now,
            Predicate<Window> covers) {
        Map<Window, Boolean> asked = new HashMap<>();
        Function<Ledger.SentMail, LaterRuns.Covered> covered = mail -> new LaterRuns.Covered(
                asked.computeIfAbsent(
                        new Window(Instant.parse(mail.since()), Instant.parse(mail.until())), covers::test),
                asked.computeIfAbsent(new Window(Instant.parse(mail.until()), now), covers::test));
        FollowUp all = new FollowUp(new ArrayList<>(), new ArrayList<>());
        Map<String, Ledger.SentMail> periods = new TreeMap<>();
        ledger.all().forEach(mail -> periods.putIfAbsent(mail.since(), mail));
        LaterRuns.UserRuns.byUser(totals, ledger.users()).forEach((user, runs) -> {
            for (Rule rule : selected.test(user) ? Rule.values() : new Rule[0]) {
                Function<Ledger.SentMail, LaterRuns> after = mail -> runs.after(
                        rule,
                        period(bounds, mail.since()),
                        period(bounds, mail.until()),
                        mail.user().equals(user) ? mail.rules().get(rule.key()) : null,
                        mail.seconds(),
                        covered.apply(mail));
                ledger.of(user).stream()
                        .filter(mail -> mail.rules().containsKey(rule.key()))
                        .reduce((first, last) -> last)
                        .ifPresentOrElse(
                                mail -> all.told.add(new Told(
                                        user, rule, mail.seconds(), after.apply(mail), periodsSince(mail, now))),
                                () -> periods.values().stream()
                                        .filter(mail -> runs.size(
                                                        rule,
                                                        period(bounds, mail.since()),
                                                        period(bounds, mail.until()))
                                                >= ALIKE)
                                        .reduce((first, last) -> last)
                                        .map(after)
                                        .ifPresent(all.untold::add));
            }
        });
        return all;
    }
}
