package jobeff.source.slurm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Note;
import jobeff.model.Resizer;
import jobeff.model.Resource;
import jobeff.model.Resources;
import jobeff.model.Retry;
import jobeff.model.Run;
import jobeff.model.ShellWords;
import jobeff.model.StepShares;
import jobeff.model.WaitingIds;
import jobeff.source.Diagnostics;
import jobeff.source.script.ScriptBody;
import org.jspecify.annotations.Nullable;

/** Resizes pending jobs with {@code scontrol update}. */
final class SlurmResizer implements Resizer {
    /** Linux takes at most 128 KiB in one argument. */
    private static final int LONGEST_LIST = 100_000;

    private final Job waiting;
    private final Run ended;
    private final SbatchRetry submission;
    private final boolean scriptKnown;
    private final List<ScriptBody.Literal> literals;
    private final @Nullable String launcher;

    SlurmResizer(Job waiting, Run ended) {
        this.waiting = waiting;
        this.ended = ended;
        submission = new SbatchRetry(Retry.of(waiting));
        String script = submission.submittedScript();
        scriptKnown = script != null;
        literals = script == null ? List.of() : ScriptBody.literals(script);
        launcher = script == null ? null : ScriptBody.launcher(script);
    }

    @Override
    public @Nullable String whyKept(Resource resource, Changes advised) {
        return switch (resource) {
            case CPUS -> whyCpusStay(requireNonNull(advised.cpus()));
            case MEMORY -> whyMemoryStays(requireNonNull(advised.memoryPerNodeBytes()), advised.before(resource));
            case TIME -> null;
            case DISK -> "Slurm does not allocate it";
        };
    }

    private @Nullable String whyCpusStay(long cpus) {
        if (!scriptKnown) {
            return "the script as it was submitted cannot be read here, and it may count on them";
        }
        long asked = waiting.requested().cpus();
        if (!given("cpus-per-task").equals(Long.toString(asked))
                || asked != ended.job().allocated().cpus()) {
            return "they are not just one task's --cpus-per-task";
        }
        // CPUsPerTask leaves TresPerTask as it was. Where the two differ, srun fails on 23.11, 24.05, 25.05 and
        // early 25.11, and MPI's launchers call srun.
        if (launcher != null) {
            return "the script uses " + launcher + ", which can fail once a submitted job's CPUs are changed";
        }
        return above(ScriptBody.Purpose.THREADS, cpus);
    }

    private @Nullable String whyMemoryStays(long bytes, long before) {
        if (!given("mem-per-gpu").isEmpty()) {
            return "it was asked for by the GPU";
        }
        // Steps that share a request for each CPU would each take all of one for the node, and so run in turn.
        if (!perCpu()
                && given("mem").isEmpty()
                && (ended.used().tasks() > 1
                        || ended.job().allocated().nodes() > 1
                        || ended.has(Note.CONCURRENT_STEPS))) {
            return "it is not known whether these jobs of several tasks asked for it by the CPU or by the node";
        }
        if (bytes >= before) {
            return null;
        }
        if (perCpu() && StepShares.nodeBytesNeeded(ended) > bytes) {
            return "it was asked for by the CPU, and a step on few CPUs needs its share";
        }
        return Stream.of(
                        above(ScriptBody.Purpose.HEAP, (long) (bytes / ScriptBody.HEAP_ROOM)),
                        above(ScriptBody.Purpose.STEP_MEMORY, bytes),
                        above(ScriptBody.Purpose.PARALLEL_STEP_MEMORY, 0))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private @Nullable String above(ScriptBody.Purpose purpose, long most) {
        return literals.stream()
                .filter(one -> one.purpose() == purpose && (!known(one.amount()) || one.amount() > most))
                .map(one -> "the script has " + Diagnostics.quote(one.text()))
                .findFirst()
                .orElse(null);
    }

    private String given(String option) {
        return scriptKnown
                ? submission.request().given(option)
                : submission.request().typed(option);
    }

    /** An option on the command line replaces the script's. */
    private boolean perCpu() {
        return submission.request().typed("mem").isEmpty()
                && (!given("mem-per-cpu").isEmpty() || waiting.flag(Field.MEM_PER_CPU));
    }

    /**
     * An owner may lower a running job's time limit, and from 26.05 its memory. But the controller looks at NumCPUs before
     * both, refuses it for a job that is not pending, and then applies no more (22.05 to 26.05). So it is always there.
     */
    @Override
    public List<String> settings(Changes changes) {
        Long cpus = changes.cpus();
        List<String> settings = new ArrayList<>(List.of(
                "NumCPUs=" + requireNonNullElse(cpus, waiting.requested().cpus())));
        if (cpus != null) {
            settings.addAll(List.of("MinCPUsNode=" + cpus, "CPUsPerTask=" + cpus));
        }
        // The site's default may be for each CPU too, and would shrink with them.
        boolean follows = cpus != null
                && changes.totalMemoryBytes() > 0
                && given("mem-per-gpu").isEmpty();
        if (changes.memoryPerNodeBytes() != null || follows) {
            settings.add(memory(changes));
        }
        if (changes.timeSeconds() != null) {
            settings.add("TimeLimit=" + SbatchValues.clock(changes.timeSeconds()));
        }
        return settings;
    }

    private String memory(Changes changes) {
        long total = Changes.mebibytes(changes.totalMemoryBytes());
        if (!perCpu()) {
            return "MinMemoryNode="
                    + Changes.mebibytes(
                            requireNonNullElse(changes.memoryPerNodeBytes(), changes.before(Resource.MEMORY)));
        }
        long shares = requireNonNullElse(changes.cpus(), cpusWithMemory(changes.before()));
        return "MinMemoryCPU=" + (total + shares - 1) / shares;
    }

    /** A job can hold threads that bring no memory, as with --threads-per-core. */
    private long cpusWithMemory(Resources held) {
        long each = SbatchValues.bytes(given("mem-per-cpu"));
        return Math.max(1, each > 0 ? Math.min(held.cpus(), held.memoryBytes() / each) : held.cpus());
    }

    @Override
    public String command(List<JobId> jobs, List<String> settings, @Nullable String cluster) {
        List<String> lists = new ArrayList<>();
        StringBuilder list = new StringBuilder();
        for (String id :
                WaitingIds.of(jobs).stream().flatMap(SlurmResizer::written).toList()) {
            if (list.length() + id.length() > LONGEST_LIST) {
                lists.add(list.toString());
                list.setLength(0);
            }
            list.append(list.isEmpty() ? "" : ",").append(id);
        }
        lists.add(list.toString());
        String program = cluster == null ? "scontrol" : "scontrol -M " + ShellWords.quoted(cluster);
        return lists.stream()
                .map(ids -> program + " update JobId=" + ShellWords.quoted(ids) + " " + ShellWords.line(settings))
                .collect(Collectors.joining("; "));
    }

    private static Stream<String> written(WaitingIds job) {
        if (job.tasks().isEmpty()) {
            return Stream.of(Long.toString(job.number()));
        }
        List<String> spans = List.of(job.taskList().split(",", -1));
        int atOnce = 5000;
        return IntStream.iterate(0, from -> from < spans.size(), from -> from + atOnce)
                .mapToObj(from -> job.number() + "_["
                        + String.join(",", spans.subList(from, Math.min(spans.size(), from + atOnce))) + "]");
    }

    @Override
    public List<String> cautions(Changes changes) {
        Long bytes = changes.memoryPerNodeBytes();
        return !scriptKnown && bytes != null && bytes < changes.before(Resource.MEMORY)
                ? List.of("The script was not read. Leave the memory out if it sets a larger Java heap or srun --mem.")
                : List.of();
    }
}
