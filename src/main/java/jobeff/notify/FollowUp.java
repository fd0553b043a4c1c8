package jobeff.notify;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jobeff.analysis.rules.Extent;
import jobeff.analysis.rules.Rule;
import jobeff.analysis.rules.RuleTotals;
import jobeff.model.Field;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** A user's figure for a rule in their last mail about it, and over their runs since. */
public record FollowUp(String user, Rule rule, long told, Extent before, Extent since) {
    /** Where the earliest of the users' last mails ended; null if no one was told. */
    public static @Nullable Instant start(Ledger ledger) {
        return ledger.users().stream()
                .flatMap(user -> Stream.ofNullable(lastEnd(ledger, user)))
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private static @Nullable Instant lastEnd(Ledger ledger, String user) {
        return ledger.of(user).stream()
                .map(mail -> Instant.parse(mail.until()))
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    /** The runs that say nothing of what came after a user's last mail. */
    public static Predicate<Run> earlier(Ledger ledger) {
        Map<String, Long> ends = new HashMap<>();
        ledger.users()
                .forEach(user -> Optional.ofNullable(lastEnd(ledger, user))
                        .ifPresent(end -> ends.put(user, end.getEpochSecond())));
        return run -> run.end() < ends.getOrDefault(run.text(Field.USER), Long.MAX_VALUE);
    }

    public static List<FollowUp> of(Ledger ledger, RuleTotals totals, Predicate<String> selected) {
        BiFunction<String, Rule, Extent> since = totals.untold();
        List<FollowUp> rows = new ArrayList<>();
        for (String user : ledger.users().stream().filter(selected).toList()) {
            for (Rule rule : Rule.values()) {
                ledger.of(user).stream()
                        .filter(mail -> mail.rules().containsKey(rule.key()))
                        .reduce((first, last) -> last)
                        .ifPresent(mail -> rows.add(new FollowUp(
                                user,
                                rule,
                                mail.seconds(),
                                requireNonNull(mail.rules().get(rule.key())),
                                since.apply(user, rule))));
            }
        }
        return rows;
    }

    /** What the runs since would have come to at the old rate for each hour that they ran, less what they did. */
    public @Nullable Double saved() {
        return since.hours() > 0 && before.hours() > 0
                ? before.amount() / before.hours() * since.hours() - since.amount()
                : null;
    }

    public String outcome() {
        double change = requireNonNullElse(since.share(), 0.0) - requireNonNullElse(before.share(), 0.0);
        return since.equals(Extent.NOTHING)
                ? "no runs"
                : change <= -0.05 ? "improved" : change >= 0.05 ? "worse" : "unchanged";
    }
}
