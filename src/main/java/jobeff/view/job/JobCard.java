package jobeff.view.job;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import jobeff.analysis.Energy;
import jobeff.analysis.StepRows;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.column.Bounds;
import jobeff.column.RunColumns;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.JobId;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Resource;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.Times;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Table;
import jobeff.report.Tone;
import org.jspecify.annotations.Nullable;

/** One run as a card, under seff's labels. */
public final class JobCard {
    private static final int STEPS_SHOWN = 50;

    private final Run run;
    private final List<Block.Item> items = new ArrayList<>();

    private JobCard(Run run) {
        this.run = run;
    }

    /** {@code attempts} is how many the job has. */
    static List<Block> of(Run run, int attempts, boolean allSteps, ZoneId zone, List<Block> output) {
        JobCard card = new JobCard(run);
        card.identity(attempts);
        card.life(zone);
        if (run.job().started()) {
            card.use();
            card.gpusDiskAndEnergy();
        } else {
            card.request();
        }
        List<Block> blocks = new ArrayList<>(List.of(Block.Lines.of(OutcomeSentences.of(run, zone))));
        blocks.addAll(output);
        blocks.add(new Block.Card(card.items));
        blocks.addAll(TimelinePart.of(run));
        List<Run> steps = StepRows.ofOne(run)
                .subList(
                        0,
                        allSteps
                                ? run.steps().size()
                                : Math.min(STEPS_SHOWN, run.steps().size()));
        if (!steps.isEmpty()) {
            blocks.add(new Block.Grid(
                    Table.of(
                            "steps",
                            RunColumns.CATALOGUE.pick(
                                    "step",
                                    "name",
                                    "state",
                                    "exit_code",
                                    "elapsed_seconds",
                                    "cpus",
                                    "cpu_seconds",
                                    "cpu_efficiency",
                                    "mem_peak_bytes"),
                            steps),
                    List.of("exit_code", "cpus", "cpu_seconds")));
        }
        if (steps.size() < run.steps().size()) {
            blocks.add(Block.Lines.of("... and " + Human.count(run.steps().size() - steps.size(), "more step")
                    + "; --expand lists them."));
        }
        if (!steps.isEmpty() && run.recorded() && !run.has(Note.RECORD_PARTIAL)) {
            blocks.add(Block.Lines.of("The steps' figures are the scheduler's, not the record's."));
        }
        blocks.addAll(InsideJob.of(run, allSteps));
        return allSteps ? blocks : ScreenCard.ofRun(run, attempts, zone, blocks);
    }

    public static List<String> notes(Run run) {
        List<String> notes = new ArrayList<>();
        if (run.recorded() && !run.has(Note.RECORD_PARTIAL)) {
            notes.add("Measured by 'jobeff record', so memory is without page cache.");
        }
        run.notes().list().stream()
                .filter(note -> !saidOtherwise(note, run))
                .forEach(note -> notes.add(sentence(note, run)));
        return notes;
    }

    /** The card's opening tells of a kill and of a requeue after it, and a kill's own note that the peak is not exact. */
    private static boolean saidOtherwise(Note note, Run run) {
        return (note == Note.RETRIED && !run.succeeded())
                || ((note == Note.TOO_SHORT || note == Note.MEMORY_OVER_ALLOCATION) && run.outOfMemory())
                || (note == Note.STEP_OUT_OF_MEMORY
                        && Diagnosis.of(run).ending().exhausted() == Resource.MEMORY);
    }

    private static String sentence(Note note, Run run) {
        if (note == Note.MEMORY_LOWER_BOUND && run.outOfMemory()) {
            return "Memory is a lower bound: the job needed more than it had"
                    + (run.recorded() ? "." : ", and its last peak may not have been sampled.");
        }
        if (note == Note.TOO_SHORT && run.used().memorySource() == MemorySource.RECORD) {
            return "The run was so short that the scheduler's GPU peak may be too low.";
        }
        return run.id().dialect().wording().sentence(note);
    }

    private void add(String label, @Nullable Object value) {
        if (value != null) {
            items.add(Block.Item.of(label, value.toString()));
        }
    }

    private void identity(int attempts) {
        add("Job ID", run.id().label());
        boolean other = known(run.job().rawId())
                && run.id().form() != JobId.Form.PLAIN
                && run.id().form() != JobId.Form.RANGE;
        add("Raw Job ID", other ? run.job().rawId() : null);
        add("Attempt", attempts > 1 ? run.attempt() + " of " + attempts : null);
        add("Name", run.text(Field.NAME));
        add(
                "Task of workflow",
                Objects.equals(Workload.title(run), run.text(Field.NAME)) || run.text(Field.WORKFLOW_STEP) != null
                        ? null
                        : Workload.title(run));
        add(
                "Node of DAG",
                run.text(Field.DAG_NODE) == null ? null : run.text(Field.DAG_NODE) + " of " + run.amount(Field.DAG_ID));
        add("Cluster", run.text(Field.CLUSTER));
        String group = run.text(Field.GROUP);
        add(
                "User/Group",
                run.text(Field.USER) == null ? null : run.text(Field.USER) + (group == null ? "" : "/" + group));
        add("Account", run.text(Field.ACCOUNT));
        add("Partition", run.text(Field.PARTITION));
    }

    private void life(ZoneId zone) {
        long signal = run.job().outcome().signal();
        // Slurm reports 125 for a memory kill, which is no signal.
        String exit = signal > 0 && signal < 125
                ? " (signal " + signal + ")"
                : run.exitCode() != null && run.job().started() ? " (exit code " + run.exitCode() + ")" : "";
        String state = requireNonNullElse(run.state().shown(), "unknown");
        items.add(Block.Item.of(
                        "State",
                        state
                                + exit
                                + (run.jobs() > 1
                                        ? (run.has(Note.TASKS_LOWER_BOUND) ? ", at least " : ", ")
                                                + Human.count(run.jobs(), "task")
                                        : "")
                                + (run.job().started() || !run.state().finished() ? "" : ", never started"))
                .toned(Tone.ofState(state)));
        add("Hold reason", run.text(Field.HOLD_REASON));
        Times times = run.job().times();
        add("Submitted", known(times.submit()) ? Human.time(times.submit(), zone) : null);
        add("Started", known(times.start()) ? Human.time(times.start(), zone) : null);
        add("Ended", known(run.end()) ? Human.time(run.end(), zone) : null);
        add("Wait time", run.waitSeconds() == null ? null : Human.duration(run.waitSeconds()));
        add(
                "Starts",
                run.amount(Field.STARTS) > 1
                        ? run.amount(Field.STARTS)
                                + (known(run.amount(Field.EVICTED_SECONDS))
                                        ? " (" + Human.duration(run.amount(Field.EVICTED_SECONDS))
                                                + " spent on those that did not count)"
                                        : "")
                        : null);
    }

    private void request() {
        Resources asked = run.job().requested();
        add("Nodes requested", Amount.orNull(asked.nodes()));
        add("Cores requested", Amount.orNull(asked.cpus()));
        add("Memory requested", known(asked.memoryBytes()) ? Human.bytes(asked.memoryBytes()) : null);
        add("GPUs requested", asked.gpus() > 0 ? asked.gpus() : null);
        add("Time limit", limit());
    }

    private @Nullable String limit() {
        long limit = run.job().times().limit();
        return limit == Times.UNLIMITED ? "unlimited" : known(limit) ? Human.duration(limit) : null;
    }

    private void use() {
        Resources given = run.job().allocated();
        add(
                "Nodes",
                given.nodes() > 0
                        ? given.nodes()
                                + (run.text(Field.NODE_LIST) == null ? "" : " (" + run.text(Field.NODE_LIST) + ")")
                        : null);
        add(
                "Cores",
                known(given.cpus())
                        ? given.cpus()
                                + (run.has(Note.MORE_CPUS_THAN_REQUESTED)
                                        ? " (asked for " + run.job().requested().cpus() + ")"
                                        : "")
                        : null);
        add(
                "Cores per node",
                given.nodes() > 0 && given.cpus() > 0
                        ? given.cpus() % given.nodes() == 0
                                ? Long.toString(given.cpus() / given.nodes())
                                : Human.fixed((double) given.cpus() / given.nodes(), 1)
                        : null);
        String cpuMark = Bounds.cpu(run);
        add(
                "CPU Utilized",
                run.used().cpuSeconds() == null
                        ? "unknown"
                        : cpuMark + Human.duration(run.used().cpuSeconds()));
        efficiency(
                "CPU Efficiency",
                cpuMark,
                run.cpuEfficiency(),
                Human.duration(run.held().coreSeconds()) + " core-walltime");
        InsideJob.mainSpread(run)
                .ifPresent(spread -> add(
                        "CPU time of a task",
                        Human.duration(spread.leastSeconds()) + " to " + Human.duration(spread.mostSeconds())
                                + ", mean " + Human.duration(spread.meanSeconds()) + " (step "
                                + spread.step().step() + ")"));
        add("Job Wall-clock time", Human.duration(run.elapsedSeconds()));
        add(
                "Time limit",
                run.timeEfficiency() == null
                        ? limit()
                        : limit() + " (" + Human.percent(run.timeEfficiency()) + " used)");
        Long peak = run.used().peakBytes();
        add("Memory Utilized", peak == null ? "unknown" : Bounds.memory(run) + Human.bytes(peak));
        efficiency(
                "Memory Efficiency",
                Bounds.memory(run),
                run.memoryEfficiency(),
                !known(given.memoryBytes())
                        ? run.has(Note.MEMORY_NOT_SCHEDULED) ? "memory that is not scheduled" : "an unknown allocation"
                        : Human.bytes(given.memoryBytes())
                                + (given.nodes() > 1
                                        ? " (" + Human.bytes(given.memoryBytes() / given.nodes()) + "/node)"
                                        : ""));
        imbalance();
    }

    private void gpusDiskAndEnergy() {
        Resources given = run.job().allocated();
        if (given.gpus() > 0 || run.has(Note.GPU_SLICE)) {
            add("GPUs", given.gpus() > 0 ? given.gpus() + InsideJob.gpuNames(run) : "a slice");
            efficiency(
                    "GPU Efficiency",
                    "",
                    run.used().gpuEfficiency(),
                    run.held().gpuSeconds() == null
                            ? "a slice"
                            : Human.duration(run.held().gpuSeconds()) + " GPU-walltime");
            add(
                    "GPU peak utilization",
                    run.used().gpuPeak() == null
                            ? null
                            : run.used().gpuPeak() == 0
                                    ? "no GPU use was recorded"
                                    : Human.percent(run.used().gpuPeak()) + " (a peak, not an average)");
            add(
                    "GPU memory peak",
                    run.used().gpuMemoryBytes() == null
                            ? null
                            : Human.bytes(run.used().gpuMemoryBytes()));
        }

        add(
                "Disk Utilized",
                !known(run.amount(Field.DISK_USED_BYTES))
                        ? null
                        : Human.bytes(run.amount(Field.DISK_USED_BYTES))
                                + (known(run.amount(Field.DISK_REQUESTED_BYTES))
                                        ? " of " + Human.bytes(run.amount(Field.DISK_REQUESTED_BYTES))
                                        : ""));
        Long read = run.ofSteps(Field.READ_BYTES);
        Long written = run.ofSteps(Field.WRITTEN_BYTES);
        add("Read", read == null ? null : Human.bytes(read));
        add("Written", written == null ? null : Human.bytes(written));
        Long joules = run.measuredJoules();
        add(
                "Measured energy",
                joules == null
                        ? null
                        : Human.number(joules / 3.6e6)
                                + " kWh for the whole of its nodes, other jobs on them included");
        Energy energy = Energy.of(RunRow.of(run));
        add("Energy", energy == null ? null : "about " + Human.number(energy.kwh()) + " kWh, estimated");
    }

    /** For the step with the most memory. */
    private void imbalance() {
        run.steps().stream()
                .max(Comparator.comparingLong(step -> step.usage().memoryBytes()))
                .filter(step -> step.tasks() > 1 && run.has(Note.MEMORY_SUMS_TASKS))
                .ifPresent(step -> add(
                        "Largest task",
                        Human.bytes(step.usage().largestTaskBytes()) + ", "
                                + Human.percent((double) step.usage().largestTaskBytes()
                                                * step.tasks()
                                                / step.usage().memoryBytes()
                                        - 1)
                                + " above the mean of " + step.tasks()));
    }

    private void efficiency(String label, String mark, @Nullable Double fraction, String whole) {
        String share = fraction == null ? "unknown," : mark + Human.fixed(fraction * 100, 2) + "%";
        items.add(Block.Item.of(label, share + " of " + whole).toned(Tone.ofEfficiency(fraction, run.site())));
    }
}
