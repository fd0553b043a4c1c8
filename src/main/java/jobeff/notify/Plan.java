package jobeff.notify;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import jobeff.analysis.Answer;
import jobeff.analysis.SiteDefaults;
import jobeff.analysis.rules.Notice;
import jobeff.analysis.rules.Notices;
import jobeff.analysis.rules.RuleTotals;
import jobeff.model.Mailing;
import jobeff.model.Run;
import jobeff.model.Warning;
import jobeff.model.WarningCode;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;

/** What would be done about each notice. Users come in the order of their waste. */
public record Plan(List<Planned> rows, List<SiteDefaults.SiteDefault> defaults, List<Run> idleNow) {
    /** A weekly cron does not start at the same second, and clocks change. */
    private static final long SLACK_SECONDS = 2 * 3600;

    /** What is done about a notice. */
    public enum Action {
        SEND,
        QUIET_PERIOD,
        EXCLUDED,
        NO_ADDRESS,
        OVER_CAP;

        public String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** One user and rule. */
    public record Planned(
            Notice notice, Action action, @Nullable String address) {}

    public static Plan of(RuleTotals totals, @Nullable RuleTotals later, Mailing mailing, Ledger ledger, Instant now) {

        Map<String, List<Planned>> byUser = new LinkedHashMap<>();
        for (Notice notice : Notices.of(totals, later)) {
            Planned row = new Planned(notice, action(notice, mailing, ledger, now), mailing.addressOf(notice.user()));
            byUser.computeIfAbsent(notice.user(), user -> new ArrayList<>()).add(row);
        }
        List<List<Planned>> users = new ArrayList<>(byUser.values());
        users.sort(Comparator.comparingDouble(own -> -own.stream()
                .filter(row -> row.action == Action.SEND)
                .mapToDouble(row -> row.notice.weightedHours())
                .sum()));
        List<Planned> rows = new ArrayList<>();
        int mails = 0;
        for (List<Planned> own : users) {
            mails += own.stream().anyMatch(row -> row.action == Action.SEND) ? 1 : 0;
            for (Planned row : own) {
                boolean over = row.action == Action.SEND && mails > mailing.mostMails();
                rows.add(over ? new Planned(row.notice, Action.OVER_CAP, row.address) : row);
            }
        }
        return new Plan(rows, totals.defaults(), totals.idleNow());
    }

    private static Action action(Notice notice, Mailing mailing, Ledger ledger, Instant now) {
        double quiet = Math.max(mailing.quietDays() * 86_400 - SLACK_SECONDS, mailing.quietDays() * 43_200);
        boolean recent = ledger.of(notice.user()).stream()
                .anyMatch(mail -> mail.rules().containsKey(notice.rule().key())
                        && now.getEpochSecond()
                                        - (mail.sentSeconds() <= now.getEpochSecond()
                                                ? mail.sentSeconds()
                                                : mail.seconds())
                                < quiet);
        return notice.excluded()
                ? Action.EXCLUDED
                : notice.told() || recent
                        ? Action.QUIET_PERIOD
                        : mailing.addressOf(notice.user()) == null ? Action.NO_ADDRESS : Action.SEND;
    }

    /** The notices of each mail, by its user. */
    public Map<String, List<Notice>> mails() {
        return rows.stream()
                .filter(row -> row.action == Action.SEND)
                .map(Planned::notice)
                .collect(Collectors.groupingBy(Notice::user, LinkedHashMap::new, Collectors.toList()));
    }

    /** For staff, who alone can change them. */
    List<String> defaultsInWords() {
        return defaults.stream()
                .map(usual -> switch (usual.setting().what()) {
                            case TIME_LIMIT -> "The time limit " + Human.duration(usual.value());
                            case MEMORY -> "The memory request " + Human.shortBytes(usual.value());
                            case MEMORY_PER_CPU ->
                                "The memory request " + Human.shortBytes(usual.value()) + " for each CPU";
                        }
                        + " seems to be the site's default"
                        + (usual.setting().partition() == null
                                ? ""
                                : " on " + usual.setting().partition()) + " (" + usual.users() + " of "
                        + usual.allUsers() + " users have it), so no one is told of it.")
                .toList();
    }

    /** The first warning that keeps any mail from being sent, if there is one. A run that is too new to have its name wasted nothing. */
    public static @Nullable Warning obstacle(Answer<?> answer) {
        return answer.warnings().stream()
                .filter(warning ->
                        warning.code().loss() != WarningCode.Loss.NONE && warning.code() != WarningCode.EARLY_RECORD)
                .findFirst()
                .orElse(null);
    }
}
