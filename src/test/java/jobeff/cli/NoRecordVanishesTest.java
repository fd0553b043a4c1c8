package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever befalls a record, it ends as a run or as a counted warning, and costs none of the others. */
class NoRecordVanishesTest {
    /** One record of each format, with 777 for its job's number. */
    private static final Map<String, Supplier<String>> FORMATS = Map.of(
            "sacct", () -> "777|ann|COMPLETED|01:00:00|4|00:30:00\n",
            "PBS log", () -> Jobeff.text("records/torque-vmem-request.txt").replace("5001", "777"),
            "qstat", () -> Jobeff.text("records/torque-mem-no-unit.txt").replace("7302", "777"),
            "Grid Engine", () -> firstLine("sge-colon-in-name.txt").replace(":51:", ":777:"),
            "Grid Engine JSON",
                    () -> firstLine("ocs-memory-kill.jsonl").replace("\"job_number\":1,", "\"job_number\":777,"),
            "qacct",
                    () -> "==========\nqname all.q\n"
                            + Jobeff.text("gridengine-8.1.9/qacct-j.txt.gz")
                                    .split("=+\nqname.*\n")[1]
                                    .replaceFirst("jobnumber +\\d+", "jobnumber 777"),
            "HTCondor",
                    () ->
                            "ClusterId = 777\nProcId = 0\nOwner = \"ann\"\nJobStatus = 4\nExitCode = 0\nRemoteWallClockTime = 60.0\n\n");

    private static String firstLine(String file) {
        return Jobeff.text("records/" + file).lines().findFirst().orElseThrow() + "\n";
    }

    static Stream<Arguments> inputs() {
        return FORMATS.keySet().stream()
                .sorted()
                .flatMap(format -> LongStream.range(0, 6).mapToObj(seed -> Arguments.of(format, seed)));
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void everyRecordIsARunOrAWarning(String format, long seed) {
        Random random = new Random(seed);
        String record = FORMATS.get(format).get();
        StringBuilder text =
                new StringBuilder(format.equals("sacct") ? "JobID|User|State|Elapsed|NCPUS|TotalCPU\n" : "");
        List<String> whole = new ArrayList<>();
        for (int job = 1001; job <= 1060; job++) {
            String own = record.replace("777", Integer.toString(job));
            int named = own.indexOf(Integer.toString(job)) + 5;
            boolean cut = job > 1003 && random.nextInt(4) == 0;
            text.append(
                    cut
                            ? own.substring(
                                            0,
                                            named + random.nextInt(own.strip().length() - named))
                                    + (format.equals("HTCondor") ? "\n\n" : "\n")
                            : own);
            whole.addAll(cut ? List.of() : List.of(Integer.toString(job)));
        }
        Reply report = Jobeff.report(text.toString(), "--state", "all");

        assertThat(report.column("job_id")).map(id -> id.split("\\.")[0]).containsAll(whole);
        assertThat(report.rows().size() + report.total("skipped_records")).isEqualTo(60);
    }
}
