package jobeff.notify;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import jobeff.analysis.rules.Notice;
import jobeff.model.Mailing;
import org.jspecify.annotations.Nullable;

/** What would be done about each notice. Users come in the order of their waste. */
public record Plan(List<Planned> rows) {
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

    public static Plan of(List<Notice> notices, Mailing mailing, Ledger ledger, Instant now) {
        List<List<Planned>> users = new ArrayList<>(notices.stream()
                .map(notice ->
                        new Planned(notice, action(notice, mailing, ledger, now), mailing.addressOf(notice.user())))
                .collect(Collectors.groupingBy(row -> row.notice.user(), LinkedHashMap::new, Collectors.toList()))
                .values());
        users.sort(Comparator.comparingDouble(own -> -own.stream()
                .filter(row -> row.action == Action.SEND)
                .mapToDouble(row -> row.notice.weightedHours())
                .sum()));
        List<Planned> rows = new ArrayList<>();
        int mails = 0;
        for (List<Planned> own : users) {
            mails += own.stream().anyMatch(row -> row.action == Action.SEND) ? 1 : 0;
            for (Planned row : own) {
                rows.add(
                        row.action == Action.SEND && mails > mailing.mostMails()
                                ? new Planned(row.notice, Action.OVER_CAP, row.address)
                                : row);
            }
        }
        return new Plan(rows);
    }

    private static Action action(Notice notice, Mailing mailing, Ledger ledger, Instant now) {
        boolean recent = ledger.of(notice.user()).stream()
                .anyMatch(mail -> mail.rules().containsKey(notice.rule().key())
                        && now.getEpochSecond() - mail.seconds() < mailing.quietDays() * 86_400);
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
}
