package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A history tells the next run of a recurring job from the same run in another time zone. */
class HistoryZonesTest {
    private static final String BERLIN = "Europe/Berlin";
    private static final long HOUR = 3600;

    @TempDir
    Path directory;

    /** How a file spells its times. Local ones are Berlin's. */
    enum Spelling {
        EPOCH,
        OFFSET,
        LOCAL;

        String of(long time) {
            var berlin = Instant.ofEpochSecond(time).atZone(ZoneId.of(BERLIN));
            return switch (this) {
                case EPOCH -> Long.toString(time);
                case OFFSET -> berlin.format(DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ssxx", Locale.ROOT));
                case LOCAL -> berlin.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
            };
        }
    }

    /** Every run takes ten minutes, so only its id and its times tell it from another. */
    record Start(int id, long time) {}

    record Import(Spelling spelling, List<Start> runs) {
        String text() {
            return runs.stream()
                    .map(run -> run.id + "|ann|COMPLETED|" + spelling.of(run.time - 60) + "|" + spelling.of(run.time)
                            + "|" + spelling.of(run.time + 600) + "|00:10:00|1|00:05:00\n")
                    .collect(Collectors.joining("", "JobID|User|State|Submit|Start|End|Elapsed|NCPUS|TotalCPU\n", ""));
        }
    }

    private static void sync(Path history, Import file, String zone) {
        assertThat(Jobeff.on(file.text(), "sync", "--history", history.toString(), "--timezone", zone)
                        .status())
                .isZero();
    }

    private static List<String> runs(String... source) {
        return new Jobeff()
                        .run(Jobeff.with(new String[] {"report", "--format", "json", "--timezone", "UTC"}, source))
                        .rows()
                        .stream()
                        .map(HistoryZonesTest::inShort)
                        .sorted()
                        .toList();
    }

    private static String inShort(JsonNode row) {
        JsonNode start = row.path("start");
        return row.path("job_id").asText() + " "
                + (start.isTextual() ? OffsetDateTime.parse(start.asText()).toInstant() : null);
    }

    private void holdsExactly(List<Start> expected) {
        assertThat(runs("--history", directory.toString()))
                .containsExactlyInAnyOrderElementsOf(expected.stream()
                        .map(run -> run.id + " " + Instant.ofEpochSecond(run.time))
                        .toList());
    }

    @Provide
    Arbitrary<List<Import>> imports() {
        Arbitrary<Start> recurring = Combinators.combine(
                        Arbitraries.integers().between(500, 501),
                        Arbitraries.integers().between(0, 60))
                .as((id, hour) -> new Start(id, Log.START + hour * HOUR));
        Arbitrary<Start> single =
                Arbitraries.integers().between(0, 40).map(index -> new Start(600 + index, Log.START + index * 5000L));
        return Combinators.combine(
                        Arbitraries.of(Spelling.class),
                        Arbitraries.oneOf(recurring, single).list().ofMinSize(1).ofMaxSize(12))
                .as(Import::new)
                .list()
                .ofMinSize(2)
                .ofMaxSize(5);
    }

    @Property(tries = 40)
    void anySequenceOfSyncsKeepsEveryRunOfTheSameInputReadAsText(@ForAll("imports") List<Import> imports)
            throws IOException {
        Path scratch = Files.createTempDirectory("jobeff-syncs");
        try {
            Path texts = Files.createDirectory(scratch.resolve("texts"));
            for (int index = 0; index < imports.size(); index++) {
                sync(scratch.resolve("history"), imports.get(index), BERLIN);
                Files.writeString(
                        texts.resolve(index + ".txt"), imports.get(index).text());
            }
            List<String> asText = new Jobeff()
                            .run("report", "--format", "json", "--timezone", BERLIN, "--custom-logs", texts.toString())
                            .rows()
                            .stream()
                            .map(HistoryZonesTest::inShort)
                            .toList();

            assertThat(runs("--history", scratch.resolve("history").toString()))
                    .containsExactlyInAnyOrderElementsOf(asText)
                    .hasSize((int) imports.stream()
                            .flatMap(file -> file.runs.stream())
                            .distinct()
                            .count());
        } finally {
            FileUtils.deleteDirectory(scratch.toFile());
        }
    }

    /** Five jobs that all recur, and nothing else: just what another zone would look like. */
    private static List<Start> round(int hour) {
        return IntStream.range(0, 5)
                .mapToObj(job -> new Start(500 + job, Log.START + hour * HOUR + job * 70L))
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void everyRoundOfRecurringJobsIsKept(Spelling spelling) {
        Stream.of(0, 6, 23, 25).forEach(hour -> sync(directory, new Import(spelling, round(hour)), BERLIN));
        holdsExactly(
                Stream.of(0, 6, 23, 25).flatMap(hour -> round(hour).stream()).toList());
    }

    /** Jobs of their own around the start of summer time, and one that recurs every hour. */
    private static List<Start> days() {
        long first = Instant.parse("2026-03-27T03:00:00Z").getEpochSecond();
        return Stream.concat(
                        IntStream.range(0, 20).mapToObj(job -> new Start(600 + job, first + job * 15_011L)),
                        IntStream.range(0, 30).mapToObj(hour -> new Start(500, first + hour * HOUR)))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "LOCAL, UTC, LOCAL, Europe/Berlin",
        "LOCAL, Pacific/Auckland, LOCAL, Europe/Berlin",
        "LOCAL, UTC, EPOCH, UTC",
        "EPOCH, UTC, LOCAL, UTC",
        "OFFSET, UTC, LOCAL, Asia/Kathmandu"
    })
    void theRightTimesWinOverThoseOfAWrongZone(Spelling first, String firstZone, Spelling second, String secondZone) {
        sync(directory, new Import(first, days()), firstZone);
        sync(directory, new Import(second, days()), secondZone);
        holdsExactly(days());
    }

    @Test
    void timesThatAnExactReadingConfirmedStay() {
        sync(directory, new Import(Spelling.LOCAL, days()), BERLIN);
        sync(directory, new Import(Spelling.EPOCH, days()), BERLIN);
        sync(directory, new Import(Spelling.LOCAL, days()), "UTC");
        holdsExactly(days());
    }

    @ParameterizedTest
    @CsvSource({"openpbs-23.06.06/qstat-fxt.txt.gz", "gridengine-8.1.9/qacct-j.txt.gz", "slurm-26.05/rich.psv"})
    void aCaptureWithLocalTimesIsCorrected(String capture) {
        for (String zone : List.of("Asia/Kathmandu", "UTC")) {
            new Jobeff()
                    .run(
                            "sync",
                            "--history",
                            directory.toString(),
                            "--custom-logs",
                            "testdata/" + capture,
                            "--timezone",
                            zone);
        }
        assertThat(runs("--history", directory.toString()))
                .isNotEmpty()
                .isEqualTo(runs("--custom-logs", "testdata/" + capture));
    }

    @Test
    void aHistoryThatRecordedNoZonesIsCorrectedToo() throws IOException {
        FileUtils.copyDirectory(new File("testdata/release-1.2.0/history"), directory.toFile());
        String history = directory.toString();
        String capture = "testdata/slurm-26.05/rich.psv";
        int before = runs("--history", history).size();
        new Jobeff().run("sync", "--history", history, "--custom-logs", capture, "--timezone", BERLIN);

        assertThat(runs("--history", history))
                .hasSize(before)
                .containsAll(new Jobeff()
                                .run("report", "--format", "json", "--custom-logs", capture, "--timezone", BERLIN)
                                .rows()
                                .stream()
                                .map(HistoryZonesTest::inShort)
                                .toList());
    }
}
