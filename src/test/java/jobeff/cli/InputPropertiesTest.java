package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class InputPropertiesTest {
    private static final List<String> ROWS = Jobeff.text("slurm-26.05/rich-exact.usv")
            .replace("new\nline", "new line")
            .lines()
            .toList();
    private static final List<String> SAMPLES = List.of(
            String.join("\n", ROWS.subList(0, 40)),
            String.join("\n", ROWS.subList(0, 40)).replace("\u001f", ";"),
            Jobeff.text("slurm-26.05/default.txt"),
            Jobeff.text("slurm-26.05/sacct-duplicates.json.gz")
                    .replaceAll("\\s+", "")
                    .substring(0, 20_000),
            Jobeff.text("htcondor-23.9.6/history.raw.gz").substring(0, 9000),
            Jobeff.text("htcondor-23.9.6/history.jsonl.gz").substring(0, 9000),
            new Jobeff().run("export", "--demo", "--user", "alice").out());

    @Property(tries = 25, seed = "1")
    void orderRepeatsAndFileBoundariesChangeNoTotal(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<String> rows = new ArrayList<>(ROWS.subList(1, ROWS.size()));
        random.ints(60, 1, ROWS.size()).mapToObj(ROWS::get).forEach(rows::add);
        Collections.shuffle(rows, random);
        Path directory = Files.createTempDirectory("jobeff-test");
        try {
            for (int from = 0, to; from < rows.size(); from = to) {
                to = Math.min(rows.size(), from + 1 + random.nextInt(120));
                Files.writeString(
                        directory.resolve("part" + from),
                        ROWS.get(0) + "\n" + String.join("\n", rows.subList(from, to)) + "\n");
            }
            assertThat(new Jobeff()
                            .run("--custom-logs", directory.toString(), "--format", "json")
                            .json()
                            .get("totals"))
                    .isEqualTo(Jobeff.file("slurm-26.05/rich-exact.usv").json().get("totals"));
        } finally {
            org.apache.commons.io.file.PathUtils.deleteDirectory(directory);
        }
    }

    @Property(tries = 1000, seed = "2")
    void mutatedInputGivesAnAnswerOrAMessageAndNeverATraceOrAHang(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(SAMPLES.get(random.nextInt(SAMPLES.size())));
        List<String> splinters = List.of(
                "",
                "\n",
                "\r",
                "|",
                "\u001f",
                ";",
                "\"",
                "[",
                "]",
                "{",
                "}",
                ",",
                ":",
                "-",
                "+",
                ".",
                "_",
                "=",
                " ",
                "0",
                "9",
                "99999999999",
                "null",
                "\0",
                "é");
        for (int edits = 1 + random.nextInt(8); edits > 0; edits--) {
            int at = random.nextInt(text.length());
            text.replace(
                    at,
                    at + (random.nextInt(10) == 0 ? random.nextInt(60) : random.nextInt(2)),
                    splinters.get(random.nextInt(splinters.size())));
        }
        String[] command = List.of(
                        "report -s all --steps",
                        "summary --format html",
                        "advise",
                        "waste --by day --format json",
                        "queue",
                        "job 1,2,8,18",
                        "export")
                .get(random.nextInt(7))
                .split(" ");
        Reply answer = org.junit.jupiter.api.Assertions.assertTimeoutPreemptively(
                Duration.ofMinutes(1), () -> Jobeff.on(text.toString(), command));
        assertThat(answer.err()).doesNotContain("\tat ", "this is a bug");
        assertThat(answer.status()).isIn(0, 1);
    }
}
