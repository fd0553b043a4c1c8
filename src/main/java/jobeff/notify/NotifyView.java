package jobeff.notify;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import jobeff.analysis.Answer;
import jobeff.analysis.SiteDefaults;
import jobeff.analysis.rules.LaterRuns;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.report.Table;
import jobeff.view.RowChoices;
import jobeff.view.TableView;
import org.jspecify.annotations.Nullable;

/** The tables of {@code jobeff notify}. */
public final class NotifyView {
    public static final Catalogue<Plan.Planned> PREVIEW = new Catalogue<>(List.of(
            Column.text("user", "User", "Who breaks the rule")
                    .of(row -> row.notice().user()),
            Column.state("rule", "Rule", "The rule that found it")
                    .of(row -> row.notice().rule().key()),
            Column.state("action", "Action", "send, quiet-period, excluded, no-address or over-cap")
                    .of(row -> row.action().key()),
            Column.count("runs", "Runs", "Runs that show it")
                    .of(row -> row.notice().extent().runs()),
            Column.ratio("share", "Share", "The bad share of the workloads that show it")
                    .of(row -> row.notice().extent().share()),
            Column.number("amount", "Amount", "How much, in `unit`")
                    .of(row -> row.notice().extent().amount()),
            Column.state("unit", "Unit", "core-hours, GiB-hours, GPU-hours or runs")
                    .of(row -> row.notice().rule().unit().words()),
            Column.number("cost", "Cost", "That amount at the site's prices")
                    .of(row -> row.notice().cost()),
            Column.text("workload", "Worst workload", "The one with the largest amount")
                    .of(row -> row.notice().worstWorkload()),
            Column.state("address", "Address", "Where the mail goes").of(Plan.Planned::address)));

    public static final Catalogue<FollowUp.Told> FOLLOW_UP = new Catalogue<>(List.of(
            Column.text("user", "User", "Who was told").of(FollowUp.Told::user),
            Column.state("rule", "Rule", "Of what").of(row -> row.rule().key()),
            Column.time("told", "Told", "When, most recently").of(FollowUp.Told::time),
            Column.ratio("share_before", "Before", "The bad share of all their runs in that mail's period")
                    .of(row -> row.runs().before().share()),
            Column.ratio("share_since", "Since", "The same after that period")
                    .of(row -> row.runs().since().share()),
            Column.number("saved", "Saved", "Where they waste less: the amount at the old rate, less the real one")
                    .of(FollowUp.Told::saved),
            Column.text("unit", "Unit", "That of `saved`")
                    .of(row -> row.rule().unit().words()),
            Column.state("outcome", "Outcome", "improved, less waste, other work, unchanged, worse, no runs or no data")
                    .of(row -> row.runs().trend().words())));

    private static final String NO_ADDRESS =
            "no-address: in the settings (cluster_info.yaml), set notify.domain to mail"
                    + " USER@domain, or give the user's address under notify.addresses.";

    private NotifyView() {}

    public static Content preview(Answer<?> answer, Plan plan, RowChoices choices) {
        List<String> sentences = new ArrayList<>(plan.defaultsInWords());
        String unsent = "Nothing was sent. "
                + (Plan.obstacle(answer) == null
                        ? "--send would send " + Human.count(plan.mails().size(), "mail")
                        : "--send would refuse, since the answer may be incomplete")
                + "; --show USER prints one.";
        sentences.add(0, plan.rows().isEmpty() ? "No rule found anything worth a mail." : unsent);
        if (plan.rows().stream().anyMatch(row -> row.action() == Plan.Action.NO_ADDRESS)) {
            sentences.add(1, NO_ADDRESS);
        }
        return TableView.of(
                answer, PREVIEW, plan.rows(), choices, defaults(plan), sentences, "address", "cost", "runs", "share");
    }

    private static Table<SiteDefaults.SiteDefault> defaults(Plan plan) {
        List<Column<SiteDefaults.SiteDefault>> columns = List.of(
                Column.text("cluster", "Cluster", "")
                        .of(usual -> usual.setting().cluster()),
                Column.text("partition", "Partition", "")
                        .of(usual -> usual.setting().partition()),
                Column.text("request", "Request", "")
                        .of(usual -> usual.setting().what().name().toLowerCase(Locale.ROOT)),
                Column.count("value", "Seconds or bytes", "").of(SiteDefaults.SiteDefault::value),
                Column.count("users", "Users", "").of(SiteDefaults.SiteDefault::users),
                Column.count("all_users", "Of", "").of(SiteDefaults.SiteDefault::allUsers));
        return Table.of("site_defaults", columns, plan.defaults());
    }

    /** Those who were mailed, or those who were not. Each counts once for each rule. */
    private record Cohort(String name, List<LaterRuns> all) {
        long count(LaterRuns.Trend trend) {
            return all.stream().filter(one -> one.trend() == trend).count();
        }

        long judged() {
            return all.stream().filter(one -> one.trend().hasRuns()).count();
        }

        String inWords() {
            if (all.isEmpty()) {
                return name + ": the input shows no such user.";
            }
            if (judged() == 0) {
                return name + ": the input has no later runs to judge them by.";
            }
            return name + ": " + count(LaterRuns.Trend.IMPROVED) + " of " + judged() + " improved, and "
                    + count(LaterRuns.Trend.LESS_WASTE) + " more wasted less.";
        }
    }

    /** What the input lacks for a full answer. */
    private static List<String> lacking(Answer<FollowUp> answer, @Nullable Instant endOfInput) {
        List<String> sentences = new ArrayList<>();
        long withoutPeriod = answer.result().told().stream()
                .filter(row -> row.runs().lacksPeriod())
                .count();
        if (withoutPeriod > 0) {
            sentences.add("For " + Human.count(withoutPeriod, "row")
                    + ", the input lacks the period that the mail was about, so the outcome goes by all of the user's"
                    + " runs, and cannot be 'improved'. Give that period too.");
        }
        if (endOfInput != null && endOfInput.plus(Duration.ofDays(2)).isBefore(answer.now())) {
            sentences.add("The input ends on " + LocalDate.ofInstant(endOfInput, answer.zone())
                    + ", so the outcomes hold only up to then.");
        }
        return sentences;
    }

    /** {@code endOfInput} is null for a scheduler. */
    public static Content followUp(Answer<FollowUp> answer, @Nullable Instant endOfInput, RowChoices choices) {
        List<FollowUp.Told> rows = answer.result().told();
        List<Cohort> cohorts = List.of(
                new Cohort("With a mail", rows.stream().map(FollowUp.Told::runs).toList()),
                new Cohort("With like waste and no mail", answer.result().untold()));
        List<Column<Cohort>> columns = List.of(
                Column.text("group", "Group", "").of(Cohort::name),
                Column.count("judged", "Judged", "").of(Cohort::judged),
                Column.count("improved", "Improved", "").of(cohort -> cohort.count(LaterRuns.Trend.IMPROVED)),
                Column.count("less_waste", "Less waste", "").of(cohort -> cohort.count(LaterRuns.Trend.LESS_WASTE)));
        Table<Cohort> comparison = Table.of("comparison", columns, cohorts);
        List<String> sentences = rows.isEmpty()
                ? List.of("No one has been told yet.")
                : List.of(
                        cohorts.get(0).inWords(),
                        cohorts.get(1).inWords(),
                        "The shares are of all of a user's runs, but the outcome goes by the three workloads that wasted most.",
                        "Improved means a new, smaller request for the workloads that wasted, and less waste. Only the difference between the two groups can be due to the mail.");
        List<String> all = new ArrayList<>(rows.isEmpty() ? List.of() : lacking(answer, endOfInput));
        all.addAll(sentences);
        return TableView.of(answer, FOLLOW_UP, rows, choices, comparison, all, "told", "unit", "saved");
    }
}
