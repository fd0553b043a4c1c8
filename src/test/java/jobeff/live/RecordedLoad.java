package jobeff.live;

import static jobeff.cli.Jobeff.MIB;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jobeff.cli.Jobeff;
import jobeff.cli.Reply;

/** What the runs of src/test/lab/measured-load in one job measured of themselves, added up. */
record RecordedLoad(double cpuSeconds, double peakBytes) {
    static final String PROGRAM =
            Shell.PROJECT.resolve("src/test/lab/measured-load").toString();

    static RecordedLoad printed(String output) {
        List<String[]> lines = output.lines().map(line -> line.split(" ", -1)).toList();
        assertThat(lines).as(output).isNotEmpty().allMatch(line -> line.length == 2);
        return new RecordedLoad(
                lines.stream().mapToDouble(line -> Double.parseDouble(line[0])).sum(),
                lines.stream().mapToDouble(line -> Double.parseDouble(line[1])).sum());
    }

    /** The card of a record alone. */
    static Reply read(Path record) {
        return new Jobeff().run("report", "--custom-logs", record.toString(), "--format", "json");
    }

    /** The fifth number of the last sample, which advice goes by. */
    static double mostPeakBytes(Path record) throws Exception {
        return Files.readAllLines(record).stream()
                .filter(line -> line.startsWith("sample "))
                .map(line -> Double.parseDouble(line.split(" ", -1)[5]))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    void check(JsonNode run) {
        checkMemory(run);
        assertThat(number(run, "cpu_seconds")).as("CPU time of %s", run).isCloseTo(cpuSeconds, within(cpuSeconds / 50));
    }

    void checkMemory(JsonNode run) {
        assertThat(run.path("mem_source").asText()).as("%s", run).isEqualTo("record");
        checkPeak(number(run, "mem_peak_bytes"));
    }

    void checkPeak(double bytes) {
        assertThat(bytes / MIB).isCloseTo(peakBytes / MIB, within(Math.max(10, peakBytes / MIB / 10)));
    }

    /** Runs a job in the pool with its files transferred, and one without. */
    static void checkOnHtcondor(Shell shell, Path pool) throws Exception {
        Path root = pool.resolve("root");
        shell.output("cp", "-r", "bin", "libexec", PROGRAM, root.resolve("srv").toString());
        Files.writeString(root.resolve("srv/recorded"), """
                #!/bin/bash
                /srv/bin/jobeff record
                /srv/measured-load hold:40 spike:150 cpu:4
                """).toFile().setExecutable(true, false);
        Files.writeString(root.resolve("srv/recorded.sub"), """
                executable = /srv/recorded
                request_memory = 512
                output = recorded.$(Cluster)
                queue
                """);
        String lab = "src/test/lab/htcondor-lab";
        List<String> clusters = Stream.of("YES", "NO")
                .map(transfer -> shell.output(
                                lab,
                                "run",
                                "ada",
                                "condor_submit",
                                "-terse",
                                "should_transfer_files=" + transfer,
                                "/srv/recorded.sub")
                        .split("\\.", -1)[0])
                .toList();
        Path home = root.resolve("home/ada");
        for (String cluster : clusters) {
            Shell.await(
                    "it has ended",
                    () -> shell.output(lab, "run", "ada", "condor_q", cluster, "-af", "ProcId")
                            .isEmpty());
            String id = cluster + ".0";
            Path record = Path.of(shell.output("find", home.toString(), "-name", "jobeff." + id + ".*.rec")
                    .strip());
            JsonNode run = read(record).job(id);
            printed(Files.readString(home.resolve("recorded." + cluster))).check(run);
            assertThat(run.path("cluster").asText()).isEqualTo("ap1.example.org");
            assertThat(run.path("user").asText()).isEqualTo("ada");
            assertThat(number(run, "mem_allocated_bytes") / MIB).isEqualTo(512);
        }
    }
}
