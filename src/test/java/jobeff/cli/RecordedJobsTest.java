package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job's own record, alone and beside accounting. Accounting has one busy CPU and 1 GiB for an hour. */
class RecordedJobsTest {
    private static final MadeUpJob JOB = aJob().id(1207).submit(Log.START);

    @TempDir
    Path directory;

    private static MadeUpRecord record(String node) {
        return new MadeUpRecord(1207, node, Log.START);
    }

    private String[] files(Object... texts) throws IOException {
        for (int place = 0; place < texts.length; place++) {
            Files.writeString(directory.resolve(place + ".txt"), texts[place].toString());
        }
        return new String[] {"--custom-logs", directory.toString(), "--format", "json"};
    }

    private List<JsonNode> rows(Object... texts) throws IOException {
        return new Jobeff().run(files(texts)).rows();
    }

    private static void assertUse(JsonNode row, String source, double cpuSeconds, long mib) {
        assertThat(row.path("mem_source").asText()).isEqualTo(source);
        assertThat(row.path("cpu_seconds").asDouble()).isEqualTo(cpuSeconds);
        assertThat(row.path("mem_peak_bytes").asLong()).isEqualTo(mib << 20);
    }

    @Test
    void aRecordThatCoversTheRunWinsAndAnExportCarriesIt() throws IOException {
        String[] source = files(record("n1").phase(3600, 0.95, 60), new Log().job(JOB));
        String export = new Jobeff().run("export", source[0], source[1]).out();

        assertThat(new Jobeff().run(source).rows())
                .singleElement()
                .satisfies(row -> assertUse(row, "record", 3420, 60));
        assertUse(Jobeff.report(export).rows().get(0), "record", 3420, 60);
        assertThat(export).contains("\"timeline\":\"15000 950 62914560 -1;");
    }

    @Test
    void aRecordAloneIsARunThatAnExportKeeps() {
        String text = record("n1")
                .line("cpus 4")
                .phase(600, 2, 300)
                .line("end 600000 0")
                .toString();

        for (String input : List.of(
                text,
                text.replace("\n", "\r\n") + "sample 6100",
                Jobeff.on(text, "export").out())) {
            JsonNode row = Jobeff.report(input).rows().get(0);
            assertUse(row, "record", 1200, 300);
            assertThat(row.path("cpu_efficiency").asDouble()).isEqualTo(0.5);
        }
    }

    @Test
    void nodesAddUpButTwoViewsOfOneNodeDoNot() throws IOException {
        List<JsonNode> rows = rows(
                new Log().job(JOB.nodes(2).cpus(2)),
                record("n1").phase(3600, 1, 100),
                record("n1").phase(3590, 1, 100),
                record("n2").phase(3600, 0.5, 200));

        assertThat(rows).singleElement().satisfies(row -> assertUse(row, "record", 5400, 300));
    }

    @Test
    void commandsOneAfterAnotherAddTheirTimeButNotTheirMemory() throws IOException {
        List<JsonNode> rows = rows(
                new Log().job(JOB),
                record("n1").line("scope command").phase(1800, 1, 100),
                new MadeUpRecord(1207, "n1", Log.START + 1800)
                        .line("scope command")
                        .phase(1800, 1, 200));

        assertUse(rows.get(0), "record", 3600, 200);
    }

    @Test
    void aRecordOfSomeNodesOrPartOfTheTimeNeverLowersAFigure() throws IOException {
        JsonNode someNodes = rows(new Log().job(JOB.nodes(2)), record("n1").phase(3600, 1, 60))
                .get(0);
        JsonNode partOfTheTime =
                rows(new Log().job(JOB), record("n1").phase(600, 1, 3000)).get(0);

        assertThat(someNodes.path("mem_peak_bytes").asLong()).isEqualTo(1024L << 20);
        assertUse(partOfTheTime, "record", 3600, 3000);
        assertThat(partOfTheTime.path("notes").toString()).contains("record-partial", "memory-lower-bound");
    }

    @Test
    void theCurveOfOneNodeIsNotDrawnAsThatOfAJobOnTwo() throws IOException {
        Path accounting = Files.writeString(
                directory.resolve("sacct.txt"), new Log().job(JOB.nodes(2)).toString());
        Path own = Files.writeString(
                directory.resolve("n1.rec"), record("n1").phase(3600, 1, 60).toString());
        String[] card = {"job", "1207", "--custom-logs", accounting.toString(), "--custom-logs", own.toString()};

        assertThat(new Jobeff().terminal(80).run(card).out()).containsPattern("Memory.*█+·+");
        assertThat(new Jobeff().run(card).out()).contains("on the recorded nodes");
    }

    @Test
    void aRealRecordOfFormatOneStillOpens() {
        JsonNode run = new Jobeff()
                .run("report", "--custom-logs", "testdata/record-format-1/spike.rec", "--format", "json")
                .rows()
                .get(0);
        assertThat(run.path("cpu_seconds").asDouble()).isCloseTo(6.001, withinPercentage(2));
        assertThat(run.path("mem_peak_bytes").asDouble()).isCloseTo(369881088.0, withinPercentage(10));
    }

    @Test
    void oneBusyThreadIsNeverDrawnAsMuchMoreThanOneCore() {
        Reply card = new Jobeff().run("job", "testdata/record-format-1/spike.rec", "--format", "json");
        double most = card.section("timeline").stream()
                .mapToDouble(point -> point.path("cpus_busy").asDouble())
                .max()
                .orElseThrow();
        assertThat(most).isBetween(0.9, 1.1);
    }

    @Test
    void anIdAloneIsNoProof() throws IOException {
        List<JsonNode> rows = rows(
                new Log().job(JOB.cluster("here")),
                new MadeUpRecord(1207, "n1", Log.START - 86_400).phase(3600, 1, 60),
                record("n1").line("cluster there").phase(3600, 1, 70),
                record("n1").line("task 3").phase(3600, 1, 80));

        assertThat(rows)
                .extracting(row -> row.path("mem_peak_bytes").asLong() >> 20)
                .containsExactlyInAnyOrder(1024L, 60L, 70L, 80L);
    }

    @Test
    void eachAttemptHasItsOwnRecord() throws IOException {
        List<JsonNode> rows = rows(
                new Log().job(JOB.state("REQUEUED")).job(JOB.submit(Log.START + 3610)),
                record("n1").phase(3600, 1, 60),
                new MadeUpRecord(1207, "n1", Log.START + 3610).phase(3600, 1, 90));

        assertThat(rows)
                .extracting(row -> row.path("mem_peak_bytes").asLong() >> 20)
                .containsExactly(60L, 90L);
    }

    @Test
    void adviceGoesByTheMostThatThePeakCanHaveBeen() throws IOException {
        String[] source = files(
                new Log().job(JOB),
                record("n1").phase(1800, 1, 60).spike(1500, 3000).phase(1800, 1, 60));

        assertThat(new Jobeff().run(source).rows().get(0).path("notes").toString())
                .contains("record-unsure-peak");
        assertThat(new Jobeff()
                                .run(Jobeff.with(new String[] {"advise", "--same-inputs"}, source))
                                .rows()
                                .get(0)
                                .path("advised_mem_bytes")
                                .asLong()
                        >> 20)
                .isBetween(3000L, 5000L);
    }

    @Test
    void gpuUseIsKnownOnlyIfEveryGpuWasRecorded() throws IOException {
        MadeUpRecord both = record("n1").line("gpu a 1000").line("gpu b 1000").phase(3600, 1, 60, 80, 0);

        assertThat(rows(new Log().job(JOB.gpus(2)), both)
                        .get(0)
                        .path("gpu_efficiency")
                        .asDouble())
                .isEqualTo(0.4);
        assertThat(rows(new Log().job(JOB.gpus(3)), both)
                        .get(0)
                        .path("gpu_efficiency")
                        .isNull())
                .isTrue();
    }

    @Test
    void aLaterVersionIsRefusedByName() {
        assertThat(Jobeff.report("jobeff-record 2\n").err()).contains("version '2'", "later release");
    }

    @Test
    void liveCommandsFindTheUsersOwnRecordsAndLeaveOutOthers() throws IOException {
        Path sacct = Files.writeString(directory.resolve("sacct"), """
            #!/bin/bash
            IFS= read -rd '' text <"$0.txt"
            header=${text%%$'\\n'*}
            [[ $1 != --helpformat ]] || exec echo "${header//|/ }"
            text=${text//$'\\n'/|$'\\n'}
            printf %s "${text//|/$'\\037'}"
            """);
        sacct.toFile().setExecutable(true);
        Files.writeString(
                directory.resolve("sacct.txt"), new Log().job(JOB.user("alice")).toString());
        Path folder = Files.createDirectories(directory.resolve("jobeff/records/1"));
        for (long start : List.of(Log.START, Log.START - 86_400)) {
            Files.writeString(
                    folder.resolve("1207.-." + start + ".n1.55.rec"),
                    new MadeUpRecord(1207, "n1", start)
                            .line("user alice")
                            .phase(3600, 1, 60)
                            .toString());
        }
        Jobeff live = new Jobeff()
                .variable("PATH", directory)
                .variable("XDG_STATE_HOME", directory)
                .at("2026-06-02T00:00:00Z");

        for (String[] question : List.of(new String[] {"job", "1207"}, new String[] {"report", "--days", "7"})) {
            assertThat(live.run(Jobeff.with(question, "--format", "json")).rows())
                    .singleElement()
                    .satisfies(row -> assertUse(row, "record", 3600, 60));
        }
    }

    @Test
    void aCommandsRecordNeedsNoIdAndIsNotCalledACrash() throws IOException {
        Path file = Files.writeString(
                directory.resolve("make.rec"),
                "jobeff-record 1\nname make\nscope command\nstart_millis 1798594122006\nsample 20000 1000 4096 4096 4096 0 0\nend 20000 -\n");

        assertThat(new Jobeff().run("job", file.toString()).out())
                .contains("make")
                .doesNotContain("next to nothing", "put 'jobeff record'");
        assertThat(new Jobeff()
                        .run("job", file.toString(), "--format", "json")
                        .rows()
                        .get(0)
                        .path("effective_cpus")
                        .asDouble())
                .isEqualTo(0.05);
    }
}
