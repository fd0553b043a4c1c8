package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.column.AdviceColumns;
import jobeff.column.Column;
import jobeff.column.NodeColumns;
import jobeff.column.QueueColumns;
import jobeff.column.RunColumns;
import jobeff.column.SummaryColumns;
import jobeff.column.TotalColumns;
import jobeff.column.UsageColumns;
import jobeff.model.Note;
import jobeff.model.WarningCode;
import jobeff.notify.NotifyView;
import jobeff.view.advise.AdviseView;
import org.junit.jupiter.api.Test;

/** docs/columns.md is generated from the catalogues. Run with -Dupdate.docs to write it again. */
class ColumnDocumentationTest {
    private static String table(String title, List<? extends Column<?>> columns) {
        return "\n## " + title + "\n\n| Key | Unit | Meaning |\n|---|---|---|\n"
                + columns.stream()
                        .map(column ->
                                "| `" + column.key() + "` | " + column.kind().unit() + " | " + column.help()
                                        + (column.aliases().isEmpty()
                                                ? ""
                                                : " (also `" + String.join("`, `", column.aliases()) + "`)")
                                        + " |\n")
                        .collect(Collectors.joining());
    }

    @Test
    void theDocsListEveryColumnAndNote() throws IOException {
        List<Column<Groups.Group>> group = TotalColumns.ofGroups(List.of()).all();
        String expected =
                "# Columns and notes\n\nGenerated from the code: `mvn test -Dupdate.docs` writes it again. `jobeff COMMAND --list-columns` prints the same.\n"
                        + "[figures.md](figures.md) has the rules behind the figures.\n"
                        + table("A run (`report`, `job`)", RunColumns.CATALOGUE.all())
                        + "\n## Notes on a run\n\n| Code | Meaning |\n|---|---|\n"
                        + Stream.of(Note.values())
                                .map(note -> "| `" + note.code() + "` | " + note.sentence() + " |\n")
                                .collect(Collectors.joining())
                        + "\n## Warnings\n\nAn incomplete answer fails under `--strict`.\n\n| Code | Incomplete | Meaning |\n|---|---|---|\n"
                        + Stream.of(WarningCode.values())
                                .map(code -> "| `" + code.key() + "` | "
                                        + (code.loss().incomplete() ? "yes" : "no") + " | " + code.meaning() + " |\n")
                                .collect(Collectors.joining())
                        + table("Totals", TotalColumns.overall(0))
                        + table("Last in all totals and groups", TotalColumns.ADDED.all())
                        + table(
                                "A group (`waste`): its `--by` keys, the totals up to `energy_cost`, and",
                                group.stream()
                                        .filter(column -> column.key().equals("waste_share"))
                                        .toList())
                        + table(
                                "What `--compare` fills in; groups also get `presence`: new, vanished or both",
                                TotalColumns.PREVIOUS.all())
                        + table("A node (`nodes`)", NodeColumns.CATALOGUE.all())
                        + table("A user and rule (`notify`)", NotifyView.PREVIEW.all())
                        + table("The same (`notify --follow-up`)", NotifyView.FOLLOW_UP.all())
                        + table("What `summary` adds to the totals", TotalColumns.SUMMARY)
                        + table("A measure (`summary`)", SummaryColumns.CATALOGUE.all())
                        + table("`counts` (`summary`)", SummaryColumns.COUNTS)
                        + table(
                                "A workload (`advise`)",
                                AdviseView.catalogue(Dimension.WORKLOAD).all())
                        + table(
                                "What `advise` adds to the totals",
                                AdviceColumns.totals().all())
                        + table(
                                "A run (`advise --replay`)",
                                AdviceColumns.replay().all())
                        + table(
                                "A user (`queue`); the totals add `jobs`, `status` and `reasons`",
                                QueueColumns.CATALOGUE.all())
                        + table("Usage", UsageColumns.ofGroups(List.of()).all())
                        + table(
                                "A budget (`usage --budgets`)",
                                UsageColumns.budgets().all());
        Path page = Path.of("docs/columns.md");
        if (System.getProperty("update.docs") != null) {
            Files.writeString(page, expected);
        }
        assertThat(Files.readString(page)).isEqualTo(expected);
    }

    @Test
    void theReadmeShowsRealOutput() throws IOException {
        Matcher sample = Pattern.compile("```console\n\\$ bin/jobeff (.*)\n([^`]*)```")
                .matcher(Files.readString(Path.of("README.md")));
        int samples = 0;
        for (; sample.find(); samples++) {
            assertThat(new Jobeff()
                            .terminal(100)
                            .variable("NO_COLOR", "1")
                            .run(sample.group(1).replace("'", "").split(" "))
                            .out())
                    .isEqualTo(sample.group(2));
        }
        assertThat(samples).isPositive();
    }
}
