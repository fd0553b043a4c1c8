package jobeff.cli.compat;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.Step;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;

/** A run in the lines of seff 26.05. Scripts parse them, so an unknown is a plain 0, and a last line tells of it. */
record SeffLines(Run run) {
    private static @Nullable String doubt(Note note) {
        return switch (note) {
            case CPU_NOT_RECORDED -> "CPU use is unknown, not 0";
            case MEMORY_NOT_RECORDED -> "memory use is unknown, not 0";
            case CPU_LOWER_BOUND -> "CPU time is a lower bound";
            case MEMORY_LOWER_BOUND -> "memory is a lower bound";
            case MEMORY_UPPER_BOUND -> "memory is an upper bound";
            case TASK_MEMORY_MISSING -> "memory is an estimate";
            case CONCURRENT_STEPS -> "memory adds up steps that ran together, unlike seff";
            case RESIZED -> "the figures cover the whole resized job, unlike seff";
            case JOBSTATS -> "use is from Jobstats, unlike seff";
            case RECORD_PARTIAL -> "the job's own record covers only a part";
            case MEMORY_NOT_SCHEDULED -> "memory is not scheduled, so none was held";
            default -> null;
        };
    }

    private Resources held() {
        return run.job().started() ? run.job().allocated() : run.job().requested();
    }

    private long cpuSeconds() {
        return Math.round(requireNonNullElse(run.used().cpuSeconds(), 0.0));
    }

    private String text(Field field) {
        return requireNonNullElse(run.text(field), "");
    }

    private String state() {
        return run.state() == JobState.HELD
                ? "PENDING"
                : requireNonNullElse(run.state().shown(), "UNKNOWN");
    }

    List<String> lines(boolean raw) {
        long cpus = Math.max(0, held().cpus());
        long nodes = Math.max(1, held().nodes());
        List<String> lines = new ArrayList<>(raw ? numbers() : List.of());
        lines.add("Job ID: "
                + (known(run.job().rawId())
                        ? Long.toString(run.job().rawId())
                        : run.id().label()));
        if (run.id().inArray()) {
            lines.add("Array Job ID: " + run.id().label());
        }
        lines.add("Cluster: " + text(Field.CLUSTER));
        lines.add("User/Group: " + text(Field.USER) + "/" + text(Field.GROUP));
        lines.add("State: " + state()
                + (run.state().finished() ? " (exit code " + Math.max(0, run.amount(Field.EXIT_CODE)) + ")" : ""));
        lines.addAll(cpus == 1 ? List.of("Cores: 1") : List.of("Nodes: " + nodes, "Cores per node: " + cpus / nodes));
        if (state().equals("PENDING")) {
            lines.add("Efficiency not available for jobs in the PENDING state.");
            return lines;
        }
        long core = Math.round(requireNonNullElse(run.held().coreSeconds(), 0.0));
        double memory = (double) Math.max(0, held().memoryBytes());
        double peak = (double) requireNonNullElse(run.used().peakBytes(), 0L);
        boolean perCpu = run.job().flag(Field.MEM_PER_CPU) && cpus > 0;
        lines.addAll(List.of(
                "CPU Utilized: " + Human.duration(cpuSeconds()),
                "CPU Efficiency: " + percent((double) cpuSeconds(), (double) core) + " of " + Human.duration(core)
                        + " core-walltime",
                "Job Wall-clock time: " + Human.duration(Math.max(0, run.job().elapsed())),
                "Memory Utilized: " + size(peak),
                "Memory Efficiency: " + percent(peak, memory) + " of " + size(memory) + " ("
                        + size(memory / (perCpu ? cpus : nodes)) + (perCpu ? "/core)" : "/node)")));
        if (!run.state().finished()) {
            lines.add(
                    "WARNING: Efficiency statistics can only be obtained after the job has ended as seff tool is based on the accounting database data.");
        }
        List<String> doubts = doubts();
        if (!doubts.isEmpty()) {
            lines.add("Note: " + String.join("; ", doubts) + ". See 'jobeff job "
                    + run.id().label() + "'.");
        }
        return lines;
    }

    private List<String> doubts() {
        List<String> doubts = new ArrayList<>();
        if (run.recorded() && !run.has(Note.RECORD_PARTIAL)) {
            doubts.add("use is from the job's own record, unlike seff");
        }
        Stream.of(Note.values())
                .filter(run::has)
                .map(SeffLines::doubt)
                .filter(Objects::nonNull)
                .forEach(doubts::add);
        Step script = Step.scriptOf(run.steps());
        if (run.has(Note.CPU_FROM_TRES) && cpuSeconds() != Math.round(run.job().cpuMillis() / 1000.0)) {
            doubts.add("CPU time includes killed processes, unlike seff");
        }
        if (run.steps().stream().anyMatch(step -> step.beside(script))) {
            doubts.add("memory adds up steps on different nodes, unlike seff");
        }
        if (!run.job().started()) {
            doubts.add("the job never started, and the memory is what it asked for");
        } else if (!run.state().finished()) {
            doubts.add(
                    run.used().cpuSeconds() == null
                            ? "its use so far is unknown, not 0"
                            : "these are its figures so far");
        } else if (!run.has(Note.MEMORY_NOT_SCHEDULED)
                && (!known(held().cpus()) || !known(held().memoryBytes()) || run.elapsedSeconds() == null)) {
            doubts.add("what it held is partly unknown, not 0");
        }
        return doubts;
    }

    private List<String> numbers() {
        boolean perCpu = run.job().flag(Field.MEM_PER_CPU);
        return List.of(
                "Slurm data: JobID ArrayJobID User Group State Clustername Ncpus Nnodes Ntasks Reqmem PerNode Cput Walltime Mem ExitStatus",
                Stream.of(
                                Amount.or(run.job().rawId(), run.id().number()),
                                run.id().inArray() ? run.id().label() : "",
                                text(Field.USER),
                                text(Field.GROUP),
                                state(),
                                text(Field.CLUSTER),
                                Math.max(0, held().cpus()),
                                Math.max(0, held().nodes()),
                                Math.max(0, run.used().tasks()),
                                Math.max(0, held().memoryBytes()) / Amount.KIB,
                                perCpu ? 0 : 1,
                                cpuSeconds(),
                                Math.max(0, run.job().elapsed()),
                                requireNonNullElse(run.used().peakBytes(), 0L) / Amount.KIB,
                                Math.max(0, run.amount(Field.EXIT_CODE)))
                        .map(Object::toString)
                        .collect(Collectors.joining(" ", "Slurm data: ", "")),
                "");
    }

    private static String percent(double part, double whole) {
        return twoPlaces(whole == 0 ? 0 : part / whole * 100) + "%";
    }

    /** seff's "MB" is MiB. */
    private static String size(double bytes) {
        int power = bytes == 0 ? 2 : Math.max(0, Math.getExponent(bytes) / 10);
        return twoPlaces(bytes / Math.pow(1024, power)) + " "
                + " KMGTPE".substring(power, power + 1).strip() + "B";
    }

    /** As C rounds, from the exact binary value. */
    private static String twoPlaces(double value) {
        return new BigDecimal(value).setScale(2, RoundingMode.HALF_EVEN).toPlainString();
    }
}
