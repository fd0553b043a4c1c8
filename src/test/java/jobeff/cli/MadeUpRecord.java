package jobeff.cli;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes what {@code jobeff record} would, for a made-up job on one node. */
public final class MadeUpRecord {
    private final StringBuilder text = new StringBuilder("jobeff-record 1\nscheduler slurm\nuser ann\nname work\n");
    private long millis;
    private long cpuMillis;
    private long peakMib;
    private long mostMib;

    /** Of the whole job, from a start in seconds since 1970. */
    public MadeUpRecord(long job, String node, long start) {
        line("job " + job)
                .line("node " + node)
                .line("scope job")
                .line("start_millis " + 1000 * start)
                .line("sample 0 0 0 0 0 0 0");
    }

    /** A later line with a key replaces an earlier one. */
    public MadeUpRecord line(String line) {
        text.append(line).append('\n');
        return this;
    }

    /** Samples every ten seconds. Each GPU holds 1 GiB. */
    public MadeUpRecord phase(long seconds, double busyCpus, long mib, int... gpuPercents) {
        for (long second = 0; second < seconds; second += 10) {
            millis += 10_000;
            cpuMillis += Math.round(10_000 * busyCpus);
            peakMib = Math.max(peakMib, mib);
            line("sample %d %d %d %d %d 4096 0"
                            .formatted(millis, cpuMillis, mib << 20, peakMib << 20, Math.max(peakMib, mostMib) << 20)
                    + IntStream.of(gpuPercents)
                            .mapToObj(percent -> " " + percent + " " + (1 << 30))
                            .collect(Collectors.joining()));
        }
        return this;
    }

    /** What only the kernel's marks show: a peak that was reached, and the most that it can have been. */
    public MadeUpRecord spike(long mib, long atMostMib) {
        peakMib = mib;
        mostMib = atMostMib;
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
