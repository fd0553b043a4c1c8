package jobeff.source.record;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Timeline;
import jobeff.model.Times;
import jobeff.source.text.Notation;

/** What one recorder measured on one node. */
record NodeRecord(Map<String, String> facts, List<Long> gpuCapacities, List<long[]> samples) {
    // The places of a sample's cells.
    static final int OFFSET = 0;
    private static final int CPU = 1;
    private static final int MEMORY = 2;
    private static final int PEAK = 3;
    private static final int MOST_PEAK = 4;
    private static final int READ = 5;
    private static final int WRITTEN = 6;
    static final int FIRST_GPU = 7;

    /** CPU time comes in ticks of 10 ms, so over a much shorter stretch one busy core could look like two. */
    private static final long SHORTEST_POINT_MILLIS = 500;

    long number(String key) {
        return Notation.count(facts.getOrDefault(key, ""));
    }

    Job job(RecordDialect dialect, Set<Field> wanted) {
        String[] ending = facts.getOrDefault("end", "").split(" ", -1);
        long millis = Math.max(Notation.count(ending[0]), largest(OFFSET));
        long status = ending.length > 1 ? Notation.count(ending[1]) : UNKNOWN;
        long start = number("start_millis") / 1000;
        long seconds = Math.max(1, Math.round(millis / 1000.0));
        Timeline timeline = timeline();
        long peak = Math.max(largest(MEMORY), largest(PEAK));
        long mostPeak = Math.max(peak, largest(MOST_PEAK));
        Resources held = new Resources(1, number("cpus"), gpuCapacities.size(), number("mem_limit_bytes"), UNKNOWN);
        return Job.of(id(dialect))
                .set(Field.STARTED, true)
                .outcome(new Outcome(state(status), status, UNKNOWN))
                .times(new Times(UNKNOWN, start, start + seconds, seconds, UNKNOWN))
                .requested(held)
                .allocated(held)
                .set(Field.REQUESTED_NODES, number("nodes"))
                .set(Field.CLUSTER, facts.get("cluster"))
                .set(Field.USER, facts.get("user"))
                .set(Field.NAME, facts.get("name"))
                .set(Field.NODE_LIST, facts.get("node"))
                .set(Field.ONE_COMMAND, !wholeJob())
                .measured(new Measured(
                        MemorySource.RECORD,
                        largest(CPU),
                        peak,
                        mostPeak,
                        gpuMillionths(timeline),
                        timeline.points().stream()
                                .mapToLong(Timeline.Moment::gpuMemoryBytes)
                                .max()
                                .orElse(UNKNOWN),
                        sum(gpuCapacities)))
                .set(Field.MEASURED_READ_BYTES, largest(READ))
                .set(Field.MEASURED_WRITTEN_BYTES, largest(WRITTEN))
                .set(
                        Field.TIMELINE,
                        wanted.contains(Field.TIMELINE) ? shortened(timeline).text() : null)
                .job();
    }

    private boolean wholeJob() {
        return "job".equals(facts.get("scope"));
    }

    private static JobState state(long status) {
        if (!known(status)) {
            return JobState.UNSTATED;
        }
        return status == 0 ? JobState.COMPLETED : JobState.FAILED;
    }

    private JobId id(RecordDialect dialect) {
        long job = number("job");
        long task = number("task");
        if (!known(job) || job >= JobId.ENGINE_NUMBERS) {
            // With no scheduler, the moment of its start is all that tells a run from the next.
            return new JobId(dialect, JobId.Form.PLAIN, number("start_millis"), 0, null);
        }
        if (!known(task)) {
            return JobId.plain(dialect, job);
        }
        boolean condor = "htcondor".equals(facts.get("scheduler"));
        return new JobId(
                dialect, condor ? JobId.Form.PROCESS : JobId.Form.TASK, job, task, job + (condor ? "." : "_") + task);
    }

    private long largest(int cell) {
        return samples.stream().mapToLong(sample -> sample[cell]).max().orElse(UNKNOWN);
    }

    /** Unknown if any part is. */
    private static long sum(List<Long> parts) {
        return !parts.isEmpty() && parts.stream().allMatch(Amount::known)
                ? parts.stream().mapToLong(Long::longValue).sum()
                : UNKNOWN;
    }

    private Timeline timeline() {
        List<Timeline.Moment> points = new ArrayList<>();
        long offset = 0;
        // A job's counter has run since before the first sample.
        long cpu = wholeJob() ? UNKNOWN : 0;
        long memory = UNKNOWN;
        long gpuMemory = UNKNOWN;
        long peak = samples.get(0)[PEAK];
        long[] last = samples.get(samples.size() - 1);
        for (long[] sample : samples) {
            // A spike between samples shows only as a rise of the peak.
            memory = Math.max(memory, Math.max(sample[MEMORY], sample[PEAK] > peak ? sample[PEAK] : UNKNOWN));
            peak = Math.max(peak, sample[PEAK]);
            gpuMemory = Math.max(gpuMemory, sum(ofEachGpu(sample, 1)));
            boolean farEnough =
                    Math.min(sample[OFFSET] - offset, last[OFFSET] - sample[OFFSET]) >= SHORTEST_POINT_MILLIS;
            if (farEnough || (sample == last && sample[OFFSET] > offset)) {
                double busy = known(cpu) && sample[CPU] >= cpu
                        ? (double) (sample[CPU] - cpu) / (double) (sample[OFFSET] - offset)
                        : Double.NaN;
                List<Double> use = ofEachGpu(sample, 0).stream()
                        .map(percent -> known(percent) ? Math.min(1, percent / 100.0) : Double.NaN)
                        .toList();
                points.add(new Timeline.Moment(sample[OFFSET], busy, Amount.positive(memory), gpuMemory, use));
                memory = UNKNOWN;
                gpuMemory = UNKNOWN;
                cpu = sample[CPU];
                offset = sample[OFFSET];
            } else if (!known(cpu)) {
                cpu = sample[CPU];
                offset = sample[OFFSET];
            }
        }
        return new Timeline(points);
    }

    private List<Long> ofEachGpu(long[] sample, int part) {
        return IntStream.range(0, gpuCapacities.size())
                .map(gpu -> FIRST_GPU + 2 * gpu + part)
                .mapToObj(cell -> cell < sample.length ? sample[cell] : UNKNOWN)
                .toList();
    }

    /** Unknown unless every GPU answered for most of the time. */
    private static long gpuMillionths(Timeline timeline) {
        double busy = 0;
        long millis = 0;
        for (int place = 0; place < timeline.points().size(); place++) {
            Timeline.Moment point = timeline.points().get(place);
            if (!Double.isNaN(point.meanGpuUse())) {
                long length = point.offsetMillis() - timeline.startOf(place);
                busy += point.meanGpuUse() * (double) length;
                millis += length;
            }
        }
        return 2 * millis > timeline.lengthMillis() ? Math.round(1e6 * busy / (double) millis) : UNKNOWN;
    }

    private static Timeline shortened(Timeline timeline) {
        return timeline.points().size() <= Timeline.MOST_POINTS
                ? timeline
                : timeline.resampled(0, timeline.lengthMillis(), Timeline.MOST_POINTS);
    }
}
