package jobeff.source.demo;

import static jobeff.model.Amount.UNKNOWN;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import jobeff.model.Amount;
import jobeff.model.Dialect;
import jobeff.model.EntryBuilder;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Step;
import jobeff.model.Times;
import jobeff.source.CoveredWindow;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import jobeff.source.Query;
import org.jspecify.annotations.Nullable;

/** A week of a small, made-up cluster. It is the same on every run, and goes through the same roll-up as real data. */
public final class DemoCluster implements JobSource {
    /** The moment at which the demo is seen. */
    public static final Instant NOW = Instant.parse("2026-03-09T00:00:00Z");

    private static final long HOUR = 3600;
    private static final long WEEK = 168 * HOUR;

    /**
     * A job that one user runs repeatedly.
     *
     * @param busy the CPUs that it keeps busy
     * @param gpuBusy its GPUs' mean utilisation
     * @param failing the share of its runs that exit with an error
     */
    private record DemoWorkload(
            String user,
            String account,
            String name,
            int submissions,
            int tasks,
            int nodes,
            int cpus,
            int gpus,
            int gib,
            int limitHours,
            double hours,
            double busy,
            double peakGib,
            double gpuBusy,
            double failing) {}

    private static final List<DemoWorkload> WORKLOADS = List.of(
            new DemoWorkload("alice", "genomics", "align_sample", 6, 1, 1, 16, 0, 64, 24, 5, 0.98, 5.5, 0, 0),
            new DemoWorkload("alice", "genomics", "assemble", 3, 1, 1, 32, 0, 128, 12, 7, 29, 104, 0, 0),
            new DemoWorkload("bob", "physics", "md_run", 5, 1, 4, 128, 0, 256, 12, 9, 122, 44, 0, 0),
            new DemoWorkload("bob", "physics", "sweep", 2, 30, 1, 1, 0, 8, 4, 0.6, 0.97, 0.9, 0, 0.1),
            new DemoWorkload("carol", "vision", "train", 7, 1, 1, 8, 2, 96, 24, 10, 5.5, 38, 0.87, 0.15),
            new DemoWorkload("carol", "vision", "notebook", 4, 1, 1, 4, 1, 32, 8, 6, 0.06, 2.1, 0, 0),
            new DemoWorkload("dave", "climate", "regrid", 9, 1, 1, 4, 0, 16, 2, 0.8, 3.7, 15.2, 0, 0),
            new DemoWorkload("dave", "climate", "ocean_model", 2, 1, 2, 64, 0, 192, 24, 14, 30, 41, 0, 0),
            new DemoWorkload("erin", "genomics", "nf-QUANT_(sample)", 14, 1, 1, 8, 0, 48, 16, 1.4, 2.6, 9, 0, 0));

    /** By the workload's name and the submission's serial number. */
    private static final Map<String, DemoRecord> RECORDS = Map.of(
            "nf-QUANT_(sample) 14", DemoRecord.SERIAL_TAIL,
            "assemble 3", DemoRecord.LEAK,
            "notebook 4", DemoRecord.LEFT_OPEN,
            "train 20", DemoRecord.STARVED_GPU);

    /** Weeks before the last are only there for a window that asks for them. */
    private static final int WEEKS = 2;

    private final Random random = new Random();

    private final Dialect dialect;

    public DemoCluster(Dialect dialect) {
        this.dialect = dialect;
    }

    private record Submission(DemoWorkload rule, int serial, long time) {}

    private int weeks = 1;

    @Override
    public void read(Query query, EntrySink sink, Diagnostics diagnostics) {
        Instant since = query.window().since();
        weeks = since != null && since.isBefore(NOW.minusSeconds(WEEK)) ? WEEKS : 1;
        for (int back = 0; back < weeks; back++) {
            week(back, sink);
        }
    }

    @Override
    public List<CoveredWindow> spans() {
        return List.of(new CoveredWindow(NOW.getEpochSecond() - weeks * WEEK, NOW.getEpochSecond() + 1, Map.of()));
    }

    private void week(int back, EntrySink sink) {
        random.setSeed(7 + back);
        List<Submission> submissions = new ArrayList<>();
        long now = NOW.getEpochSecond() - back * WEEK - (back == 0 ? 0 : 12 * HOUR);
        for (DemoWorkload rule : WORKLOADS.subList(0, WORKLOADS.size() - back)) {
            for (int serial = 0; serial < rule.submissions; serial++) {
                submissions.add(new Submission(
                        rule,
                        serial + 1,
                        now
                                - WEEK
                                + (long) ((serial + random.nextDouble() * 0.6)
                                        * (WEEK - 18 * HOUR)
                                        / rule.submissions)));
            }
        }
        if (back == 0) {
            for (int rule : new int[] {0, 2, 4, 8}) {
                submissions.add(new Submission(WORKLOADS.get(rule), 20, now - HOUR - rule * 60L));
            }
            submissions.add(new Submission(WORKLOADS.get(3), 20, now - 100));
        }
        submissions.sort(Comparator.comparingLong(Submission::time));
        EntrySink.Batch batch = sink.newBatch();
        long number = 48_100 - 200L * back;
        for (Submission submission : submissions) {
            for (int task = 1; task <= submission.rule.tasks; task++) {
                add(
                        submission,
                        submission.rule.tasks > 1 ? JobId.task(dialect, number, task) : JobId.plain(dialect, number),
                        number + task - 1,
                        batch);
            }
            number += submission.rule.tasks;
        }
        batch.commit();
    }

    private void add(Submission submission, JobId id, long rawId, EntrySink.Batch batch) {
        DemoWorkload rule = submission.rule;
        long now = NOW.getEpochSecond();
        long start = submission.time + 120 + (long) (random.nextDouble() * 2400);
        long limit = rule.limitHours * HOUR;
        long needed = (long) (rule.hours * HOUR * spread(0.2));
        long memory = rule.gib * Amount.GIB;
        long peak = (long) (rule.peakGib * Amount.GIB * spread(0.1));
        boolean fails = random.nextDouble() < rule.failing;
        JobState ending = fails
                ? JobState.FAILED
                : peak > memory ? JobState.OUT_OF_MEMORY : needed > limit ? JobState.TIMEOUT : JobState.COMPLETED;
        long length = ending == JobState.COMPLETED || ending == JobState.TIMEOUT ? Math.min(needed, limit) : needed / 2;
        JobState state = start > now ? JobState.PENDING : start + length > now ? JobState.RUNNING : ending;
        boolean started = state != JobState.PENDING;
        long elapsed = started ? Math.min(length, now - start) : 0;
        Times times = new Times(
                submission.time,
                started ? start : UNKNOWN,
                state.finished() ? start + elapsed : UNKNOWN,
                elapsed,
                limit);
        Outcome outcome = new Outcome(state, fails ? 1 : 0, state == JobState.OUT_OF_MEMORY ? 125 : 0);
        Resources resources = new Resources(rule.nodes, rule.cpus, rule.gpus, memory, rule.cpus);
        DemoRecord record = started ? RECORDS.get(rule.name + " " + submission.serial) : null;
        long cpuMillis = (long) (elapsed * 1000 * rule.busy * (1 - 0.04 * random.nextDouble()));
        Measured gpus = rule.gpus == 0
                ? null
                : new Measured(
                        MemorySource.JOBSTATS,
                        UNKNOWN,
                        UNKNOWN,
                        UNKNOWN,
                        (long) (rule.gpuBusy * 1e6 * spread(0.04)),
                        (long) (rule.gpuBusy * rule.gpus * 36 * Amount.GIB),
                        UNKNOWN);
        Job job = described(id, submission, started ? nodes(rule, rawId, fails) : null)
                .set(Field.JOB_ID_RAW, rawId)
                .outcome(outcome)
                .set(Field.STARTED, started)
                .times(times)
                .requested(resources)
                .allocated(started ? resources : Resources.NONE)
                .set(Field.CPU_MILLIS, cpuMillis)
                .measured(gpus)
                .job();
        batch.add(record == null ? job : record.addedTo(job, Math.min(peak, memory) / Amount.KIB * Amount.KIB));
        if (started) {
            boolean mpi = rule.name.equals("md_run");
            long tasks = mpi ? rule.cpus : 1;
            long bytes = Math.min(peak, memory) / (tasks * Amount.KIB) * Amount.KIB;
            batch.add(Step.of(id, mpi ? "0" : Step.BATCH)
                    .set(Field.CLUSTER, "demo")
                    .set(Field.NAME, mpi ? "md" : Step.BATCH)
                    .outcome(outcome)
                    .times(times)
                    .set(Field.NODES, mpi ? rule.nodes : 1)
                    .set(Field.CPUS, mpi ? rule.cpus : rule.cpus / rule.nodes)
                    .set(Field.TASKS, tasks)
                    .usage(new Step.Usage(cpuMillis, cpuMillis, bytes * tasks, bytes, bytes, UNKNOWN, UNKNOWN))
                    .step());
        }
    }

    private double spread(double deviation) {
        return StrictMath.exp(random.nextGaussian() * deviation);
    }

    /** The sweep's tasks fail on node13, and nowhere else. */
    private static String nodes(DemoWorkload rule, long rawId, boolean fails) {
        return rule.gpus > 0
                ? "gpu01"
                : rule.nodes > 1
                        ? "node[01-0" + rule.nodes + "]"
                        : fails || (rule.tasks > 1 && rawId % 30 == 0) ? "node13" : "node0" + (5 + rawId % 4);
    }

    private static EntryBuilder described(JobId id, Submission submission, @Nullable String nodes) {
        DemoWorkload rule = submission.rule;
        return Job.of(id)
                .set(Field.CLUSTER, "demo")
                .set(Field.USER, rule.user)
                .set(Field.GROUP, rule.account)
                .set(Field.ACCOUNT, rule.account)
                .set(Field.PARTITION, rule.gpus > 0 ? "gpu" : "cpu")
                .set(Field.QOS, "normal")
                .set(Field.NAME, rule.name.replace("sample", "s" + submission.serial))
                .set(Field.WORKDIR, "/scratch/" + rule.user)
                .set(Field.NODE_LIST, nodes);
    }
}
