package jobeff.notify;

import java.util.List;
import jobeff.analysis.Answer;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.view.RowChoices;
import jobeff.view.TableView;

/** The tables of {@code jobeff notify}. */
public final class NotifyView {
    public static final Catalogue<Plan.Planned> PREVIEW = new Catalogue<>(List.of(
            Column.of(
                    "user",
                    "User",
                    Kind.TEXT,
                    "Who has the habit",
                    row -> row.notice().user()),
            Column.of(
                    "rule",
                    "Rule",
                    Kind.TEXT,
                    "The rule that found it",
                    row -> row.notice().rule().key()),
            Column.of(
                    "action",
                    "Action",
                    Kind.TEXT,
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
                    Kind.TEXT,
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
                    row -> row.notice().workloads().get(0).name()),
            Column.of("address", "Address", Kind.TEXT, "Where the mail goes", Plan.Planned::address)));

    public static final Catalogue<FollowUp> FOLLOW_UP = new Catalogue<>(List.of(
            Column.of("user", "User", Kind.TEXT, "Who was told", FollowUp::user),
            Column.of("rule", "Rule", Kind.TEXT, "Of what", row -> row.rule().key()),
            Column.of("told", "Told", Kind.TIME, "When, most recently", FollowUp::told),
            Column.of(
                    "share_before",
                    "Before",
                    Kind.RATIO,
                    "The bad share of all their runs in that mail's period",
                    row -> row.before().share()),
            Column.of(
                    "share_since",
                    "Since",
                    Kind.RATIO,
                    "The same after the period of their last mail",
                    row -> row.since().share()),
            Column.of(
                    "saved",
                    "Saved",
                    Kind.NUMBER,
                    "The amount at the old rate for each hour run, less the real one",
                    FollowUp::saved),
            Column.of(
                    "unit",
                    "Unit",
                    Kind.TEXT,
                    "That of `saved`",
                    row -> row.rule().unit().words()),
            Column.of(
                    "outcome",
                    "Outcome",
                    Kind.TEXT,
                    "improved or worse (by five points), unchanged, or no runs that could tell",
                    FollowUp::outcome)));

    private NotifyView() {}

    public static Content preview(Answer<?> answer, Plan plan, RowChoices choices) {
        return TableView.of(
                answer,
                PREVIEW,
                plan.rows(),
                choices,
                (plan.rows().isEmpty()
                        ? "No rule found anything worth a mail."
                        : "Nothing was sent. --send would send "
                                + Human.count(plan.mails().size(), "mail") + "; --show USER prints one."),
                "address",
                "cost",
                "runs");
    }

    public static Content followUp(Answer<?> answer, List<FollowUp> rows, RowChoices choices) {
        return TableView.of(
                answer,
                FOLLOW_UP,
                rows,
                choices,
                rows.isEmpty()
                        ? "No one has been told yet."
                        : "These are changes, and no proof that the mail caused them.");
    }
}
