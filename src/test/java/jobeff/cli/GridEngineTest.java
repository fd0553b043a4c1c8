package jobeff.cli;

import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GridEngineTest {
    private static final String ACCOUNTING = "gridengine-8.1.9/accounting";

    @TempDir
    Path directory;

    @Test
    void jobsMatchTheirTruth() {
        Reply report = Jobeff.file(ACCOUNTING, "report");
        // Reruns have a line for each attempt, and 39 had not ended.
        LabTruth truth = LabTruth.of(
                "gridengine-8.1.9", line -> line[0] + (line[1].equals("0") ? "" : "." + line[1]), "7", "8", "39");
        truth.check(report, Set.of("15", "22", "23"), 0.3, 22 * Jobeff.MIB);
        assertThat(truth.jobs()).hasSizeGreaterThan(20);
        assertThat(Stream.of("3", "4", "5", "6", "27", "30")
                        .map(id -> report.job(id).path("state").asText()))
                .containsExactly("TIMEOUT", "TIMEOUT", "TIMEOUT", "CANCELLED", "FAILED", "OUT_OF_MEMORY");
        assertThat(Reply.texts(report.job("6"), "notes")).contains("state-inferred", "memory-upper-bound");
        assertThat(Stream.of("14", "16", "22").map(id -> number(report.job(id), "mem_allocated_bytes")))
                .containsExactly(1e9, Jobeff.GIB, 2 * Jobeff.GIB);
        assertThat(Jobeff.file(ACCOUNTING, "job", "24.3").column("job_id")).containsExactly("24.3");
        assertThat(Jobeff.file(ACCOUNTING, "advise", "29").column("advised_mem_bytes"))
                .containsExactly("null");
    }

    @Test
    void qacctGivesTheFilesRuns() {
        String[] report = {
            "report",
            "-o",
            "job_id,user,account,name,state,attempt,start,end,core_seconds,gpus,mem_allocated_bytes,time_limit_seconds,notes"
        };

        assertThat(Jobeff.file("gridengine-8.1.9/qacct-j.txt.gz", report).rows())
                .isEqualTo(Jobeff.file(ACCOUNTING, report).rows());
    }

    @Test
    void reservedUsageDoesNotLookEfficient() {
        assertThat(number(Jobeff.file(ACCOUNTING + "-reserved-usage", "report").job("43"), "cpu_efficiency"))
                .isCloseTo(2.0 / 40, within(0.005));
    }

    @Test
    void settingsNameTheResourcesThatAreForTheWholeJob() throws IOException {
        Path settings = Files.writeString(
                directory.resolve("site.yaml"),
                "gridengine: {memory_resources: [mem_job], per_job_resources: [mem_job, gpu]}");
        Reply report = Jobeff.file(ACCOUNTING, "report", "--config", settings.toString());

        assertThat(number(report.job("18"), "mem_allocated_bytes")).isEqualTo(Jobeff.GIB);
        assertThat(number(report.job("25"), "gpus")).isEqualTo(1);
        assertThat(number(Jobeff.file(ACCOUNTING, "report").job("25"), "gpus")).isEqualTo(2);
    }

    @Test
    void fewerSlotsKeepTheMemoryThatTheJobNeeds() throws IOException {
        String log = IntStream.range(0, 40)
                .mapToObj(run -> {
                    long start = (Log.START + run * 7200L) * 1000;
                    return "q:n:g:ann:fit:" + (run + 1) + ":sge:0:" + start + ":" + start + ":" + (start + 3_600_000)
                            + ":0:0:3600:3500:1:9" + ":0".repeat(14)
                            + ":NONE:d:threads:8:0:3501:0:0:-l h_rt=4000,m_mem_free=1G -pe threads 8:0:NONE:99000000000:0:0:NONE:NONE:7000000000\n";
                })
                .collect(Collectors.joining());
        Path script = Files.writeString(
                directory.resolve("fit"), "#!/bin/bash\n#$ -pe threads 8\n#$ -l h_rt=4000,m_mem_free=1G\n./fit\n");

        assertThat(Jobeff.on(log, "advise", "--script", script.toString(), "--write")
                        .status())
                .isZero();
        assertThat(script).content().contains("-pe threads 1\n", "m_mem_free=8G\n");
        assertThat(Jobeff.on(log, "advise").out()).contains("#$ -pe threads 1\n#$ -l m_mem_free=8G\n");
    }
}
