package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SummaryAndWasteTest {
    private static final Log LEDGER = new Log()
            .job(aJob().cpus(4).user("a.b c").account("x"))
            .job(aJob().cpus(2).user("bo").account("x").peakMib(8192))
            .job(aJob().cpus(9).user("bo").account("y").state("TIMEOUT").name("fit_7"));

    @Test
    void lostTimeStandsBesideIdleTime() {
        // Of 4 + 2 + 9 core-hours, the timeout had 9.
        for (String command : List.of("waste", "summary")) {
            assertThat(LEDGER.text(command).out()).containsPattern("gave no result: 9(\\.0+)? core-hours \\(60.0%\\)");
        }
        // bo left 1 + 8 core-hours idle, and the other user 3.
        assertThat(LEDGER.text("waste").out().replaceAll(" +", " "))
                .contains("| Idle core-h | Lost core-h |", "% | 9.00 | 9.00 |", "% | 3.00 | 0 |");
        assertThat(new Log().job().text("waste").out()).doesNotContain("Lost");
    }

    @Test
    void statisticsCoverTheRunsThatSucceeded() {
        Reply summary = new Log()
                .job(aJob().waitSeconds(0))
                .job(aJob().waitSeconds(10))
                .job(aJob().waitSeconds(100))
                .job(aJob().waitSeconds(1000).peakMib(0))
                .job(aJob().waitSeconds(99_999).state("FAILED"))
                .json("summary");
        JsonNode wait = summary.only("measure", "wait_seconds");
        Map.of(
                        "count", 4.0, "median", 55.0, "geomean", 100.0, "mean", 277.5, "min", 0.0, "p90", 730.0, "max",
                        1000.0, "total", 1110.0)
                .forEach(
                        (key, expected) -> assertThat(number(wait, key)).as(key).isCloseTo(expected, within(1e-9)));
        JsonNode memory = summary.only("measure", "mem_efficiency");
        assertThat(List.of(number(memory, "count"), number(memory, "unknown"), number(memory, "min")))
                .containsExactly(3.0, 1.0, 0.125);
        assertThat(memory.get("total").isNull()).isTrue();
        assertThat(summary.total("lost_share")).isEqualTo(0.2);
    }

    @Test
    void countsIncludeWaitingTasksAndFailuresComeCostliestFirst() {
        Reply summary = Jobeff.file("slurm-26.05/rich-exact.usv", "summary", "--top", "2");
        assertThat(summary.section("counts"))
                .extracting(row -> row.path("value").asText() + row.path("jobs").asInt())
                .contains("RUNNING3", "PENDING70", "FAILED2", "high2");
        assertThat(summary.section("failures"))
                .extracting(row -> row.path("job_id").asText())
                .containsExactly("4", "14");
    }

    @Test
    void groupsComeWorstFirstWithTheirShare() {
        Reply waste = LEDGER.json("waste");
        assertThat(waste.column("user")).containsExactly("bo", "a.b c");
        assertThat(waste.column("weighted_waste"))
                .containsExactly("" + (9 * 3600 + 7 * 900), "" + (3 * 3600 + 7 * 900));
        assertThat(number(waste.rows().get(0), "waste_share")).isCloseTo(10.75 / 15.5, within(1e-12));
        assertThat(LEDGER.json("waste", "--by", "week,month,day").rows().get(0).toString())
                .startsWith("{\"week\":\"2026-W23\",\"month\":\"2026-06\",\"day\":\"2026-06-01\",\"runs\":3");
    }

    @Test
    void workloadsFoldWhatChangesAndNeverPoolUsers() {
        Log log = new Log()
                .job(aJob().name("fit_1"))
                .job(aJob().name("fit_22"))
                .job(aJob().name("fit_1").user("bo"))
                .job(aJob().name("nf-ALIGN_(s1)"))
                .job(aJob().name("nf-ALIGN_(t_2)"))
                .job(aJob().name("59b3d4de-2b08-4a7c-a78d-3f2c8560439c"))
                .job(aJob().name("x-9fa31bc"))
                .job(aJob().name("x-00ddeeff"))
                .job(aJob().comment("rule_map_reads_wildcards_a/b"));
        assertThat(log.json("waste", "--by", "workload").rows())
                .extracting(row ->
                        row.path("workload").asText() + " " + row.path("user").asText() + " " + row.path("runs"))
                .containsExactlyInAnyOrder(
                        "fit_# ann 2", "fit_# bo 1", "ALIGN ann 2", "# ann 1", "x-# ann 2", "map_reads ann 1");
    }

    @Test
    void graphiteHasTheNamesThatDashboardsUse() {
        long end = Instant.parse("2026-06-02T00:00:00Z").getEpochSecond();
        assertThat(LEDGER.text("waste", "--format", "graphite", "--period", "2026-06-01", "-u", "a.b c")
                        .out())
                .isEqualTo(Stream.of("cpuwaste 10800", "memwaste 6300", "totalwaste 17100", "gpuwaste 0")
                        .map(line -> "waste.x.a_b_c." + line + " " + end + "\n")
                        .collect(Collectors.joining()));
        assertThat(new Log()
                        .job(aJob().user("a.b"))
                        .job(aJob().user("a_b"))
                        .text("waste", "--format", "graphite", "--prefix", "hpc.w")
                        .out()
                        .lines()
                        .map(line -> line.split(" ")[0]))
                .hasSize(8)
                .doesNotHaveDuplicates()
                .allMatch(path -> path.matches("hpc\\.w\\.lab\\.\\w+\\.\\w+"));
    }

    @Test
    void prometheusEscapesLabelsAndOmitsWhatIsUnknown() {
        assertThat(new Log()
                        .job(aJob().name("a\"b\\c\nd").cpus(2))
                        .text("waste", "--by", "name", "--format", "prometheus")
                        .out())
                .contains(
                        "# TYPE jobeff_core_seconds gauge\njobeff_core_seconds{command=\"waste\",name=\"a\\\"b\\\\c\\nd\"} 7200\n")
                .doesNotContain("energy", "NaN");
    }

    @Test
    void aWebPageShowsNamesAsTextAndStaysSmall() {
        Log log = new Log();
        IntStream.range(0, 5000)
                .forEach(index -> log.job(aJob().cpus(4)
                        .name("</script><img src=x>" + "\"".repeat(200) + index)
                        .user("<u" + index)));
        for (String command : List.of("summary", "report", "waste", "advise --top 5000")) {
            String page = log.text(Jobeff.with(command.split(" "), "--format", "html"))
                    .out();
            assertThat(page.length()).as(command).isLessThan(5_000_000);
            assertThat(page.contains("&lt;u1")
                            && !page.replaceAll("title=\"[^\"]*\"", "").contains("<img")
                            && !page.contains("<u1"))
                    .as(command)
                    .isTrue();
            assertThat(command.equals("summary") || page.contains("left out") || page.contains("only the first"))
                    .as(command)
                    .isTrue();
        }
    }

    @Test
    void theQueueChartAloneIsWellFormedSvg() throws Exception {
        String svg = new Jobeff().run("queue", "--demo", "--format", "svg").out();
        org.w3c.dom.Document drawing = javax.xml.parsers.DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)));
        assertThat(drawing.getDocumentElement().getTextContent()).contains("bob, pending: 30", "bob, running: 1");
    }

    @Test
    void aTinyAmountIsNotGivenAsAShareOfAnother() {
        assertThat(new Log().job(aJob().cpus(2).seconds(7)).text("summary").printed())
                .contains("<0.01 core-hours wasted")
                .doesNotContain("<0.01 of <0.01");
    }

    @Test
    void theSummarySaysThatNeededMemoryIsRoundedUp() {
        assertThat(new Log().jobs(3).text("summary").printed()).contains("with each peak rounded up");
    }

    @Test
    void aSummaryShowsGpuHoursOnlyWhereARunHeldAGpu() {
        assertThat(new Jobeff().run("summary", "--demo", "--user", "carol").out())
                .contains("GPU hours");
        assertThat(new Jobeff().run("summary", "--demo", "--user", "bob").out())
                .contains("Core hours")
                .doesNotContain("GPU hours");
    }
}
