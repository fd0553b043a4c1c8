package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A history's columns are a cache: whatever state they are in, every command answers as it does from the text. */
class HistoryColumnsTest {
    private static final long DAY = 86_400;
    private static final long TAIL = Log.START + 15 * DAY;
    private static final String NOW = "2026-06-25T00:00:00Z";
    private static final String REQUEUED = "900";
    private static final List<String> COMMANDS = List.of(
            "waste --by user",
            "waste --by account,month",
            "waste --by state,week",
            "waste --by day",
            "waste --by name",
            "waste --by workload",
            "summary",
            "usage --by account",
            "nodes",
            "report --sort job_id");
    private static final List<List<String>> CHOICES = List.of(
            List.of("-a", "--user u1", "-a --account a0", "-a --state FAILED"),
            List.of("--since 2026-06-01 --until 2026-06-24", "--since 2026-06-05T13:00 --until 2026-06-20"),
            List.of("--timezone UTC", "--timezone Asia/Kathmandu"));

    @TempDir
    Path directory;

    enum Cache {
        FRESH,
        MISSING,
        DAMAGED,
        /** Written under other prices than the question's. */
        STALE
    }

    /** Those jobs of twenty days whose end passes the test. One node fails its jobs, and one job has an attempt on either side of the tail's start. */
    private static String log(LongPredicate ends) {
        Random random = new Random(5);
        Log log = new Log();
        for (int job = 0; job < 240; job++) {
            long submit = Log.START + job * 7200L;
            int wait = random.nextInt(900);
            MadeUpJob made = aJob().id(100 + job)
                    .submit(submit)
                    .user("u" + job % 3)
                    .account("a" + random.nextInt(2))
                    .name(random.nextBoolean() ? "sort" : "align" + random.nextInt(3))
                    .nodeList("n" + job % 5)
                    .state(job % 5 == 0 || random.nextInt(20) == 0 ? "FAILED" : "COMPLETED")
                    .waitSeconds(wait)
                    .busyCpus(random.nextDouble())
                    .peakMib(1 + random.nextInt(8000));
            log.jobs(ends.test(submit + wait + 3600) ? 1 : 0, made);
        }
        MadeUpJob requeued = aJob().id(REQUEUED).user("u1").account("a0").nodeList("n1");
        log.jobs(
                ends.test(TAIL - 5 * DAY + 3600) ? 1 : 0,
                requeued.submit(TAIL - 5 * DAY).state("REQUEUED"));
        log.jobs(ends.test(TAIL + DAY + 3600) ? 1 : 0, requeued.submit(TAIL + DAY));
        return log.toString();
    }

    private static String[] on(String[] source, String... question) {
        return Jobeff.with(question, source);
    }

    private Path history() {
        return directory.resolve("history");
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text).toString();
    }

    private List<Path> filesIn(String part) throws IOException {
        try (Stream<Path> files = Files.walk(history().resolve(part))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private Jobeff site(double price) throws IOException {
        String settings = "history: " + history() + "\nprices: {currency: EUR, core_hour: " + price + "}\n";
        return new Jobeff()
                .at(NOW)
                .variable("PATH", directory)
                .variable("JOBEFF_CONFIG", file(price + ".yaml", settings));
    }

    /** Returns the site that asks the questions. */
    private Jobeff spoil(Cache cache) throws IOException {
        List<Path> days = filesIn("columns");
        assertThat(days).hasSizeGreaterThan(14);
        for (int day = 0; day < days.size(); day++) {
            if (cache == Cache.MISSING) {
                Files.delete(days.get(day));
            } else if (cache == Cache.DAMAGED && day % 3 > 0) {
                byte[] bytes = Files.readAllBytes(days.get(day));
                bytes[bytes.length / 2] ^= 1;
                Files.write(days.get(day), day % 3 == 1 ? bytes : new byte[] {1});
            }
        }
        return site(cache == Cache.STALE ? 2 : 0.5);
    }

    @ParameterizedTest
    @EnumSource
    void aNamedHistoryAnswersAsTheTextDoes(Cache cache) throws IOException {
        String text = file("log", log(end -> true));
        String[] history = {"--history", history().toString()};
        assertThat(site(0.5).run(on(history, "sync", "--custom-logs", text)).status())
                .isZero();

        assertAlike(spoil(cache), text, history);
    }

    @ParameterizedTest
    @EnumSource
    void theSitesHistoryAndALiveTailAnswerAsTheTextDoes(Cache cache) throws IOException {
        String text = file("log", log(end -> true));
        Path sacct = Path.of(file("sacct", """
            #!/bin/bash
            IFS= read -rd '' text <"$0.recent"
            header=${text%%$'\\n'*}
            [[ $1 != --helpformat ]] || exec echo "${header//|/ }"
            text=${text//$'\\n'/|$'\\n'}
            printf %s "${text//|/$'\\037'}"
            """));
        sacct.toFile().setExecutable(true);
        file("sacct.recent", log(end -> end < TAIL));
        Jobeff before = site(0.5).at(Instant.ofEpochSecond(TAIL).toString());
        assertThat(before.run("sync", "--since", "2026-05-30").status()).isZero();
        // Only the history has the runs before its last two days, the requeued job's first attempt among them.
        file("sacct.recent", log(end -> end >= TAIL - 2 * DAY));

        assertAlike(spoil(cache), text);
    }

    private static void assertAlike(Jobeff site, String text, String... source) {
        Random random = new Random(7);
        List<String> questions = new ArrayList<>(List.of("job 104", "job 339", "report --jobs 104,339"));
        questions.add("job " + REQUEUED);
        for (String command : COMMANDS) {
            questions.add(command + " -a --since 2026-06-01 --until 2026-06-21");
            questions.add(command + " "
                    + CHOICES.stream()
                            .map(some -> some.get(random.nextInt(some.size())))
                            .collect(Collectors.joining(" ")));
        }
        questions.add("report --user u1 --sort job_id --since 2026-06-01 --until 2026-06-24");
        for (String question : questions) {
            String[] words = (question + " --format json").split(" ");
            Reply expected = site.run(Jobeff.with(words, "--custom-logs", text));
            assertThat(expected.rows()).as(question).isNotEmpty();
            assertThat(figures(site.run(Jobeff.with(words, source))))
                    .as(question)
                    .usingComparator((one, other) ->
                            ((JsonNode) one).equals(HistoryColumnsTest::compareValues, (JsonNode) other) ? 0 : 1)
                    .isEqualTo(figures(expected));
        }
        assertThat(site.run(on(source, "nodes", "-a", "--since", "2026-06-01", "--format", "json"))
                        .column("node"))
                .hasSize(5)
                .startsWith("n0");
    }

    /** The warnings name the source. */
    private static Object figures(Reply reply) {
        return ((ObjectNode) reply.json()).without("warnings");
    }

    /** Sums in another order may differ in their last digit. */
    private static int compareValues(JsonNode one, JsonNode other) {
        boolean close = one.isNumber()
                && other.isNumber()
                && Math.abs(one.asDouble() - other.asDouble()) <= 1e-9 * Math.abs(one.asDouble());
        return close || one.equals(other) ? 0 : 1;
    }

    @Test
    void theNextSyncGivesAnOldHistoryItsColumnsInPlaceOfItsSummaries() throws IOException {
        FileUtils.copyDirectory(new File("testdata/history-format-1"), history().toFile());
        Path summaries = Files.createDirectories(history().resolve("summaries"));
        Files.writeString(summaries.resolve("2026-06-01"), "old");
        String[] history = {"--history", history().toString()};
        List<String> commands = List.of("waste", "nodes", "usage");
        List<String> before = commands.stream()
                .map(command -> new Jobeff().run(on(history, command)).out())
                .toList();

        new Jobeff().run(on(history, "sync", "--custom-logs", file("empty", "")));

        assertThat(summaries).doesNotExist();
        for (Path day : filesIn("runs")) {
            // Only the columns can answer now.
            FileTime written = Files.getLastModifiedTime(day);
            Files.setLastModifiedTime(Files.write(day, new byte[(int) Files.size(day)]), written);
        }
        assertThat(commands)
                .map(command -> new Jobeff().run(on(history, command)).out())
                .isEqualTo(before);
        assertThat(before.get(0)).contains("alice");
        assertThat(new Jobeff().run(on(history, "sync", "--check")).out()).contains("Damaged");
    }
}
