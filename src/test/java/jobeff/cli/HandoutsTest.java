package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jobeff.model.Field;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every name in the input and the settings holds the word "secret". */
class HandoutsTest {
    @TempDir
    Path directory;

    @BeforeEach
    void writeInput() throws IOException {
        Files.createDirectory(directory.resolve("secret-logs"));
        Files.writeString(directory.resolve("secret-logs/secret-notes"), "not accounting");
        Files.writeString(directory.resolve("secret-logs/day"), """
                JobID|User|Account|Cluster|Partition|QOS|Reservation|NodeList|JobName|State|Start|End|Elapsed|AllocTRES|TotalCPU
                1|secret-u|secret-a|secret-c|secret-p|secret-q|secret-r|secret1|secret-n|COMPLETED|2026-06-01T00:00:00|2026-06-01T10:00:00|10:00:00|cpu=10,mem=1G|10:00:00
                2|secret-u|secret-a|secret-c|secret-x|secret-q|secret-r|secret1|secret-n|FAILED|2026-06-01T00:00:00|2026-06-01T01:00:00|01:00:00|cpu=1,mem=1G|00:10:00
                3|secret-u|secret-a|secret-c|secret-x,secret-p|secret-q||None assigned|secret-n|PENDING|Unknown|Unknown|00:00:00||00:00:00
                """);
        Files.writeString(directory.resolve("secret.yaml"), """
                institution: secret
                partitions:
                  secret-p: {type: CPU, TDP: 10}
                """);
    }

    private Reply run(String... arguments) {
        return new Jobeff()
                .run(Jobeff.with(
                        arguments,
                        "--custom-logs=" + directory.resolve("secret-logs"),
                        "--config=" + directory.resolve("secret.yaml")));
    }

    @Test
    void onlyNumbersAndTextsFromAFixedVocabularyStay() {
        assertThat(Field.all())
                .filteredOn(field -> field.type() == Field.Type.TEXT && field.standIn() == null)
                .containsExactly(Field.TIMELINE, Field.WORKFLOW_ENGINE, Field.STEP);
    }

    @Test
    void anAnonymousPageOrExportHasNoName() {
        for (String format : new String[] {"html", "json", "markdown", "prometheus"}) {
            assertThat(run("summary", "--anonymise", "--staff", "--qos=secret-q", "--format", format)
                            .out())
                    .contains("partition-a")
                    .doesNotContain("secret");
        }
        assertThat(run("export", "--anonymise").out())
                .contains("partition-b,partition-a", "qos-a")
                .doesNotContain("secret");
    }

    @Test
    void theIdsOfAWorkflowsTasksNameNoSampleOrServer() {
        String benchmarks = "snakemake-7.21.0/benchmarks";
        String export = new Jobeff()
                .run("export", "--anonymise", "--custom-logs", "testdata/" + benchmarks)
                .printed();
        assertThat(export).doesNotContain("align", "S1");
        assertThat(Jobeff.report(export).total("runs")).isEqualTo(9);

        String trace = "task_id\thash\tnative_id\tname\tstatus\texit\trealtime\n"
                + "1\tab/123456\t48[2].secret.example.org\tsecret (1)\tCOMPLETED\t0\t5s\n";
        assertThat(Jobeff.on(trace, "export", "--anonymise").out())
                .contains("48[2]")
                .doesNotContain("secret");
    }

    @Test
    void anAnonymousPageKeepsItsPartitionsSettings() {
        Reply named = run("summary", "--format=json");

        assertThat(named.total("energy_kwh")).isPositive();
        assertThat(run("summary", "--anonymise", "--format=json").json().get("totals"))
                .isEqualTo(named.json().get("totals"));
    }

    @Test
    void aUsersPageNamesNoFileOfTheAdministrator() throws IOException {
        run("summary", "--split-by=user", "--output=" + directory.resolve("pages"));

        assertThat(Files.readString(directory.resolve("pages/secret-u.html")))
                .contains("--user=secret-u")
                .doesNotContain(directory.toString(), "secret-logs", "secret.yaml");
    }

    @Test
    void aPageRepeatsNoFilterOfTheAdministrator() throws IOException {
        String output = "--output=" + directory.resolve("pages");
        run("summary", "--split-by=user", "--account=secret-a,unshown", "--partition=secret-p,unshown", output);
        run("summary", "--split-by=account", "--user=secret-u,unshown", output);

        assertThat(directory.resolve("pages/secret-u.html"))
                .content()
                .contains("--user=secret-u")
                .doesNotContain("unshown", "--all-users");
        assertThat(directory.resolve("pages/secret-a.html"))
                .content()
                .contains("--account=secret-a", "--all-users")
                .doesNotContain("unshown");
    }
}
