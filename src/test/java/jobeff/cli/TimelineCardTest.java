package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How the card draws a record. Each job takes 400 seconds, so that a cell of the 40 is one sample. */
class TimelineCardTest {
    private static MadeUpRecord record() {
        return new MadeUpRecord(7, "n1", Log.START).line("cpus 8").line("mem_limit_bytes " + (8L << 30));
    }

    private static String threePhases() {
        return record().phase(100, 8, 2048)
                .phase(200, 4, 6144)
                .phase(100, 0, 1024)
                .toString();
    }

    @Test
    void eachResourceIsALineScaledToWhatWasHeld() {
        assertThat(Jobeff.on(threePhases(), "job", "7").out())
                .contains(
                        "Use over time (00:06:40)\n",
                        "CPU    |" + "█".repeat(10) + "▄".repeat(20) + "_".repeat(10) + "| 8 cores\n",
                        "Memory |" + "▂".repeat(10) + "▆".repeat(20) + "▁".repeat(10) + "| 8G\n")
                .doesNotContain("GPU");
    }

    @Test
    void whatIsUnknownIsAGapAndNull() {
        String text = record().line("gpu 0 " + (16L << 30))
                .phase(300, 1, 100, 75)
                .phase(100, 1, 100)
                .toString();
        List<JsonNode> points = Jobeff.report(text, "job", "7").section("timeline");

        assertThat(Jobeff.on(text, "job", "7").out())
                .contains("GPU    |" + "▆".repeat(30) + " ".repeat(10) + "| 1 GPU\n");
        assertThat(points).hasSize(40);
        assertThat(points.get(2).path("offset_seconds").asDouble()).isEqualTo(30);
        assertThat(points.get(2).path("cpus_busy").asDouble()).isEqualTo(1);
        assertThat(points.get(2).path("mem_bytes").asLong()).isEqualTo(100 << 20);
        assertThat(points.get(2).path("gpu_utilization").asDouble()).isEqualTo(0.75);
        assertThat(points.get(2).path("gpu_mem_bytes").asLong()).isEqualTo(1 << 30);
        assertThat(points.get(39).path("gpu_utilization").isNull()).isTrue();
    }

    @Test
    void withNoAllocationTheTopIsThePeak() {
        String text = new MadeUpRecord(7, "n1", Log.START)
                .phase(200, 1, 100)
                .phase(200, 2, 400)
                .toString();

        assertThat(Jobeff.on(text, "job", "7").out())
                .contains("Memory |" + "▂".repeat(20) + "█".repeat(20) + "| peak 400M\n");
    }

    @Test
    void thePageHasAChartWithTheFigures() {
        assertThat(Jobeff.on(threePhases(), "job", "7", "--format", "html").out())
                .contains("aria-label=\"Use over time\"", "From 00:01:40: 4.00 cores", "From 00:05:00: 1G");
    }
}
