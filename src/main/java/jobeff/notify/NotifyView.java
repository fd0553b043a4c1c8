package jobeff.notify;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.SiteDefaults;
import jobeff.analysis.rules.LaterRuns;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.report.Table;
import jobeff.view.RowChoices;
import jobeff.view.TableView;

/** The tables of {@code jobeff notify}. */
public final class NotifyView {
    public static final Catalogue<Plan.Planned> PREVIEW = new Catalogue<>(List.of(
            Column.of(
                    "user",
                    "User",
                    Kind.TEXT,
                    "Who breaks the rule",
                    row -> row.notice().user()),
            Column.of(
                    "rule",
                    "Rule",
                    Kind.STATE,
                    "The rule that found it",
                    row -> row.notice().rule().key()),
            Column.of(
                    "action",
                    "Action",
                    Kind.STATE,
                    "send, quiet-period, excluded, no-address or over-cap",
                    row -> row.action().key()),
            Column.of(
                    "runs",
                    "Runs",
                    Kind.COUNT,
                    "Runs that show it",
                    row -> row.notice().extent().runs()),
            Column.of(
                    "share",
                    "Share",
                    Kind.RATIO,
                    "The bad share of the workloads that show it",
                    row -> row.notice().extent().share()),
            Column.of(
                    "amount",
                    "Amount",
                    Kind.NUMBER,
                    "How much, in `unit`",
                    row -> row.notice().extent().amount()),
            Column.of(
                    "unit",
                    "Unit",
                    Kind.STATE,
                    "core-hours, GiB-hours, GPU-hours or runs",
                    row -> row.notice().rule().unit().words()),
            Column.of(
                    "cost",
                    "Cost",
                    Kind.NUMBER,
                    "That amount at the site's prices",
                    row -> row.notice().cost()),
            Column.of(
                    "workload",
                    "Worst workload",
                    Kind.TEXT,
                    "The one with the largest amount",
                    row -> row.notice().worstWorkload()),
            Column.of("address", "Address", Kind.STATE, "Where the mail goes", Plan.Planned::address)));

    public static final Catalogue<FollowUp.Told> FOLLOW_UP = new Catalogue<>(List.of(
            Column.of("user", "User", Kind.TEXT, "Who was told", FollowUp.Told::user),
            Column.of("rule", "Rule", Kind.STATE, "Of what", row -> row.rule().key()),
            Column.of("told", "Told", Kind.TIME, "When, most recently", FollowUp.Told::time),
            Column.of(
                    "share_before",
                    "Before",
                    Kind.RATIO,
                    "The bad share of all their runs in that mail's period",
                    row -> row.runs().before().share()),
            Column.of(
                    "share_since",
                    "Since",
                    Kind.RATIO,
                    "The same after that period",
                    row -> row.runs().since().share()),
            Column.of(
                    "saved",
                    "Saved",
                    Kind.NUMBER,
                    "The amount at the old rate for each hour run, less the real one",
                    FollowUp.Told::saved),
            Column.of(
                    "unit",
                    "Unit",
                    Kind.TEXT,
                    "That of `saved`",
                    row -> row.rule().unit().words()),
            Column.of(
                    "outcome",
                    "Outcome",
                    Kind.STATE,
                    "improved, less waste, other work, unchanged, worse or no runs",
                    row -> row.runs().trend().words())));

    private NotifyView() {}

    public static Content preview(Answer<?> answer, Plan plan, RowChoices choices) {
        return TableView.of(
                answer,
                PREVIEW,
                plan.rows(),
                choices,
                defaults(plan),
                Stream.concat(
                                Stream.of(
                                        (plan.rows().isEmpty()
                                                ? "No rule found anything worth a mail."
                                                : "Nothing was sent. --send would send "
                                                        + Human.count(
                                                                plan.mails().size(), "mail")
                                                        + "; --show USER prints one.")),
                                plan.defaultsInWords().stream())
                        .toList(),
                "address",
                "cost",
                "runs",
                "share");
    }

    private static Table<SiteDefaults.SiteDefault> defaults(Plan plan) {
        return Table.of(
                "site_defaults",
                List.<Column<SiteDefaults.SiteDefault>>of(
                        Column.of(
                                "cluster",
                                "Cluster",
                                Kind.TEXT,
                                "",
                                usual -> usual.setting().cluster()),
                        Column.of(
                                "partition",
                                "Partition",
                                Kind.TEXT,
                                "",
                                usual -> usual.setting().partition()),
                        Column.of(
                                "request",
                                "Request",
                                Kind.TEXT,
                                "",
                                usual -> usual.setting().what().name().toLowerCase(Locale.ROOT)),
                        Column.of("value", "Seconds or bytes", Kind.COUNT, "", SiteDefaults.SiteDefault::value),
                        Column.of("users", "Users", Kind.COUNT, "", SiteDefaults.SiteDefault::users),
                        Column.of("all_users", "Of", Kind.COUNT, "", SiteDefaults.SiteDefault::allUsers)),
                plan.defaults());
    }

    /** Those who were mailed, or those who were not. Each counts once for each rule. */
    private record Cohort(String name, List<LaterRuns> all) {
        long count(LaterRuns.Trend trend) {
            return all.stream().filter(one -> one.trend() == trend).count();
        }

        long judged() {
            return all.size() - count(LaterRuns.Trend.NO_RUNS);
        }

        String inWords() {
            return name + ": "
                    + (judged() == 0
                            ? "none has run jobs since."
                            : count(LaterRuns.Trend.IMPROVED) + " of " + judged() + " improved, and "
                                    + count(LaterRuns.Trend.LESS_WASTE) + " wasted less with no smaller request.");
        }
    }

    public static Content followUp(Answer<FollowUp> answer, RowChoices choices) {
        List<FollowUp.Told> rows = answer.result().told();
        List<Cohort> cohorts = List.of(
                new Cohort("With a mail", rows.stream().map(FollowUp.Told::runs).toList()),
                new Cohort("With like waste and no mail", answer.result().untold()));
        Table<Cohort> comparison = Table.of(
                "comparison",
                List.<Column<Cohort>>of(
                        Column.of("group", "Group", Kind.TEXT, "", Cohort::name),
                        Column.of("judged", "Judged", Kind.COUNT, "", Cohort::judged),
                        Column.of(
                                "improved",
                                "Improved",
                                Kind.COUNT,
                                "",
                                cohort -> cohort.count(LaterRuns.Trend.IMPROVED)),
                        Column.of(
                                "less_waste",
                                "Less waste",
                                Kind.COUNT,
                                "",
                                cohort -> cohort.count(LaterRuns.Trend.LESS_WASTE))),
                cohorts);
        return TableView.of(
                answer,
                FOLLOW_UP,
                rows,
                choices,
                comparison,
                rows.isEmpty()
                        ? List.of("No one has been told yet.")
                        : List.of(
                                cohorts.get(0).inWords(),
                                cohorts.get(1).inWords(),
                                "Improved means a new, smaller request for the workloads that wasted, and less waste. Only the difference between the two groups can be due to the mail."),
                "told",
                "unit",
                "saved");
    }
}
