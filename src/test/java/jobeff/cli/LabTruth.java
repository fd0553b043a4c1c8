package jobeff.cli;

import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What the processes of each job on the PBS or Grid Engine lab measured of themselves. */
record LabTruth(Map<String, List<String[]>> jobs) {
    static LabTruth of(String capture, Function<String[], String> id, String... except) {
        Map<String, List<String[]>> jobs = Jobeff.text(capture + "/truth.tsv")
                .lines()
                .skip(1)
                .map(line -> line.split("\t"))
                .collect(Collectors.groupingBy(id));
        jobs.keySet().removeAll(Set.of(except));
        return new LabTruth(jobs);
    }

    /** The processes of the {@code concurrent} jobs ran at the same time, so their peaks add up. */
    void check(Reply report, Set<String> concurrent, double cpuTolerance, double memoryTolerance) {
        jobs.forEach((id, lines) -> {
            DoubleSummaryStatistics peaks = lines.stream()
                    .mapToDouble(line -> Double.parseDouble(line[6]) * 1024)
                    .summaryStatistics();
            assertThat(number(report.job(id), "cpu_seconds"))
                    .as(id)
                    .isCloseTo(
                            lines.stream()
                                    .mapToDouble(line -> Double.parseDouble(line[4]))
                                    .sum(),
                            within(cpuTolerance));
            assertThat(number(report.job(id), "mem_peak_bytes"))
                    .as(id)
                    .isCloseTo(concurrent.contains(id) ? peaks.getSum() : peaks.getMax(), within(memoryTolerance));
        });
    }
}
