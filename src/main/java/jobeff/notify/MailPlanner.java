package jobeff.notify;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Selection;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.rules.Notice;
import jobeff.analysis.rules.RuleTotals;
import jobeff.engine.Engine;
import jobeff.model.Field;
import jobeff.model.Mailing;
import jobeff.model.Run;
import jobeff.model.Window;
import jobeff.source.Diagnostics;

/** From a period's runs to a plan, and from that to mails. */
public record MailPlanner(Engine engine, Mailing mailing, Ledger ledger, Wording wording) {
    public MailPlanner(Engine engine, Mailing mailing, Ledger ledger) {
        this(engine, mailing, ledger, new Wording(mailing.texts()));
    }

    public static Predicate<Run> excluded(Mailing mailing) {
        return run -> mailing.excludedUsers().contains(requireNonNullElse(run.text(Field.USER), ""))
                || mailing.excludedAccounts().stream()
                        .anyMatch(account -> account.equalsIgnoreCase(run.text(Field.ACCOUNT)));
    }

    public Answer<Plan> plan() {
        Analysis<RuleTotals, RuleTotals> analysis = RuleTotals.analysis(ledger.covering(), excluded(mailing));
        Answer<RuleTotals> answer = engine.answer(analysis);
        Instant until = answer.window().until();
        Instant now = answer.now();
        RuleTotals later = until == null || !until.isBefore(now)
                ? null
                : engine.about(
                                answer.selection().withWindow(new Window(until, now.plusSeconds(1))),
                                Set.of(),
                                new Diagnostics())
                        .answer(analysis)
                        .result();
        return answer.with(Plan.of(answer.result().notices(later), mailing, ledger, now));
    }

    /** Its window is that of the runs where none was asked for, and never reaches past now. */
    public Mail.MailContext context(Answer<?> answer) {
        Window span = answer.statistics().span();
        Instant now = answer.now().plusSeconds(1);
        Instant until = requireNonNullElse(answer.window().until(), requireNonNullElse(span.until(), now));
        return new Mail.MailContext(
                wording,
                requireNonNullElse(answer.site().clusterName(), "the cluster"),
                requireNonNullElse(mailing.replyTo(), requireNonNullElse(mailing.from(), "the cluster's support")),
                new Window(
                        requireNonNullElse(answer.window().since(), requireNonNullElse(span.since(), now)),
                        until.isAfter(now) ? now : until),
                answer.zone());
    }

    /** By user. Advice is worked out only for these, and on their runs up to now. */
    public Map<String, Mail> mailsByUser(Answer<?> answer, Map<String, List<Notice>> mails) {
        Map<String, Mail> mailsByUser = new LinkedHashMap<>();
        if (!mails.isEmpty()) {
            Map<Field, Set<String>> texts =
                    new HashMap<>(engine.request().selection().texts());
            texts.put(Field.USER, mails.keySet());
            Window window = answer.window().open()
                    ? Window.OPEN
                    : new Window(answer.window().since(), answer.now().plusSeconds(1));
            List<Recommendation> advice = engine.about(Selection.of(window, texts), Set.of(), new Diagnostics())
                    .answer(WorkloadRuns.advice(
                            Dimension.WORKLOAD, answer.zone(), new Policy(Policy.USUAL_RISK, false, engine::limits)))
                    .result()
                    .rows();
            mails.forEach((user, notices) -> mailsByUser.put(
                    user,
                    Mail.of(
                            notices,
                            advice.stream()
                                    .filter(one -> user.equals(one.shape().user()))
                                    .toList(),
                            context(answer))));
        }
        return mailsByUser;
    }
}
