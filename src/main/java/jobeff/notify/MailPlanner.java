package jobeff.notify;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Selection;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.rules.Notice;
import jobeff.analysis.rules.Notices;
import jobeff.analysis.rules.RuleTotals;
import jobeff.engine.Engine;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Mailing;
import jobeff.model.Run;
import jobeff.model.ShellWords;
import jobeff.model.Window;
import jobeff.report.Human;
import jobeff.source.Diagnostics;
import jobeff.source.Query;
import org.jspecify.annotations.Nullable;

/** From a period's runs to a plan, and from that to mails. */
public record MailPlanner(Engine engine, Mailing mailing, Ledger ledger, MailTexts wording) {
    private static final int EVIDENCE_DAYS_BEFORE = 28;

    public MailPlanner(Engine engine, Mailing mailing, Ledger ledger) {
        this(engine, mailing, ledger, new MailTexts(mailing.texts()));
    }

    public static Predicate<Run> excluded(Mailing mailing) {
        return run -> mailing.excludedUsers().contains(requireNonNullElse(run.text(Field.USER), ""))
                || mailing.excludedAccounts().stream()
                        .anyMatch(account -> account.equalsIgnoreCase(run.text(Field.ACCOUNT)));
    }

    /** With {@code withRunning}, jobs that run now and do no work count too. */
    public Answer<Plan> plan(boolean withRunning) {
        Predicate<Run> told = ledger.covering();
        Instant now = engine.request().now();
        boolean live = engine.request().source().live();
        // A saved file may show a job as running that ended long ago.
        Predicate<Run> runsNow = run -> withRunning
                && run.state() == JobState.RUNNING
                && run.job().times().endOrReach() >= now.getEpochSecond() - 86_400;
        Function<Predicate<Run>, Analysis<RuleTotals, RuleTotals>> over = wanted -> RuleTotals.analysis(
                run -> !wanted.test(run) ? -1 : told.test(run) ? Notices.TOLD : Notices.UNTOLD, excluded(mailing));
        Answer<RuleTotals> answer = engine.answer(
                over.apply(run -> run.counted() || (!live && runsNow.test(run))), WorkloadRuns.SCRIPT_FIELDS);
        Instant until = answer.window().until();
        RuleTotals later = until == null || !until.isBefore(now)
                ? null
                : about(
                        answer.selection().withWindow(new Window(until, now.plusSeconds(1))),
                        Set.of(),
                        over.apply(Run::counted));
        if (live && withRunning) {
            answer.result().merge(running(answer.selection().withWindow(Window.OPEN), over.apply(runsNow)));
        }
        return answer.with(Plan.of(answer.result(), later, mailing, ledger, now));
    }

    /** The queue is an extra, and a scheduler that will not show it costs no other mail. */
    private RuleTotals running(Selection selection, Analysis<RuleTotals, RuleTotals> analysis) {
        try {
            return about(selection, Set.of(Query.Need.QUEUE, Query.Need.RUNNING_USE), analysis);
        } catch (Failure unseen) {
            return analysis.tallies().get();
        }
    }

    private <R> R about(Selection selection, Set<Query.Need> needs, Analysis<?, R> analysis) {
        return engine.about(selection, needs, new Diagnostics())
                .answer(analysis)
                .result();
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

    /** By user. Advice is worked out only for these, on their runs from some weeks before the period up to now. */
    public Map<String, Mail> mails(Answer<Plan> answer, Map<String, List<Notice>> notices) {
        Map<String, Mail> mails = new LinkedHashMap<>();
        if (!notices.isEmpty()) {
            Map<Field, Set<String>> texts =
                    new HashMap<>(engine.request().selection().texts());
            texts.put(Field.USER, notices.keySet());
            Instant since = answer.window().since();
            LocalDate firstDay = since == null
                    ? null
                    : LocalDate.ofInstant(since, answer.zone()).minusDays(EVIDENCE_DAYS_BEFORE);
            Window window = answer.window().open()
                    ? Window.OPEN
                    : new Window(
                            firstDay == null
                                    ? null
                                    : firstDay.atStartOfDay(answer.zone()).toInstant(),
                            answer.now().plusSeconds(1));
            Remedies remedies = about(
                    Selection.of(window, texts),
                    Set.of(),
                    Remedies.analysis(
                            notices.values().stream().flatMap(List::stream).toList(), answer.window(), engine::limits));
            notices.forEach((user, own) -> mails.put(
                    user,
                    new MailWriter(
                                    context(answer),
                                    remedies,
                                    answer.result().idleNow(),
                                    own,
                                    adviseCommand(user, texts, firstDay))
                            .write()));
        }
        return mails;
    }

    /** The command that selects the same runs as the mail's advice did, and so gives the same figures. */
    private static String adviseCommand(String user, Map<Field, Set<String>> texts, @Nullable LocalDate firstDay) {
        StringBuilder command = new StringBuilder("jobeff advise -u " + ShellWords.quoted(user));
        for (Field field : List.of(Field.ACCOUNT, Field.PARTITION, Field.QOS, Field.CLUSTER)) {
            if (texts.containsKey(field)) {
                command.append(" --")
                        .append(field.key())
                        .append(' ')
                        .append(ShellWords.quoted(String.join(",", texts.get(field))));
            }
        }
        return Human.printable(command + (firstDay == null ? "" : " --since " + firstDay));
    }
}
