package jobeff.analysis.advice;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import jobeff.analysis.Workload;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.MemorySource;
import jobeff.model.PartitionLimits;
import jobeff.model.Run;
import jobeff.model.Times;

/** Advice for a process or rule: a first attempt that is tight where a retry follows, and then the pipeline's own requests. */
final class Tuner {
    /** The file is not edited by hand, so a small cut is worth having. A kill for time loses the most work. */
    private static final double WORTH = 0.95;

    private static final double WORTH_FOR_TIME = 0.5;
    private static final double TOLERATED_SLOWDOWN = 1.05;
    private static final long SMALL_BYTES = 8 * Amount.GIB;
    /** The least for a second attempt, where the old request is not known. */
    private static final long USUAL_BYTES = 2 * Amount.GIB;

    private static final long SMALL_SECONDS = 2 * 3600;
    /** A benchmark leaves out Snakemake itself, which runs in the job too. */
    private static final long SNAKEMAKE_BYTES = 200 * Amount.MIB;
    /** Reasons to leave a request alone that a retry does not answer. */
    private static final Set<Verdict.Decision> BINDING = EnumSet.of(
            Verdict.Decision.WHOLE_NODE,
            Verdict.Decision.FOR_MEMORY,
            Verdict.Decision.TASKS,
            Verdict.Decision.UNTRACKED,
            Verdict.Decision.NO_LINE,
            Verdict.Decision.LOWER_BOUND,
            Verdict.Decision.ESTIMATE,
            Verdict.Decision.NO_WORK,
            Verdict.Decision.EXCEEDED);

    private final List<Sample> runs;
    private final TaskAttempts attempts;
    private final Sample current;
    private final Run latest;
    private final boolean nextflow;
    private final Ladder.Fallback fallback;
    private final PartitionLimits limits;

    record Tuned(Advice advice, Ladder ladder) {}

    /** {@code mayIgnore} tells whether some task of the whole pipeline failed for good, as it may if failures are ignored. */
    Tuner(List<Sample> runs, TaskAttempts attempts, Run latest, Workload workload, Policy policy, boolean mayIgnore) {
        this.runs = runs;
        this.attempts = attempts;
        this.latest = latest;
        current = attempts.firsts().get(attempts.firsts().size() - 1);
        nextflow = workload.workflow() == Changes.Workflow.NEXTFLOW;
        limits = policy.limitsOf(latest.site(), current.partition());
        // Every nf-core pipeline retries a task that was killed.
        boolean own = !attempts.unretried()
                && (!attempts.retries().isEmpty() || workload.name().startsWith("NFCORE_"));
        boolean addable =
                policy.retries() == Policy.Retries.WHERE_POSSIBLE && !(nextflow && (mayIgnore || attempts.unretried()));
        fallback = !nextflow && !takesExpressions(latest)
                ? Ladder.Fallback.PLAIN_VALUES
                : policy.retries() == Policy.Retries.ALWAYS || (own && policy.retries() != Policy.Retries.NEVER)
                        ? Ladder.Fallback.OWN_RETRY
                        : addable ? Ladder.Fallback.ADDED_RETRY : Ladder.Fallback.UNSURE;
    }

    /** The Slurm plugin's comments and extended benchmarks both came after Snakemake 8.0. */
    private static boolean takesExpressions(Run run) {
        return run.text(Field.WORKFLOW_STEP) != null
                ? known(run.job().requested().cpus())
                : requireNonNullElse(run.text(Field.COMMENT), "").startsWith("rule_");
    }

    /** {@code careful} is the advice at the usual risk, as for a job that nothing retries. */
    Tuned tune(Advice careful, int threadsPerCore) {
        boolean scales = attempts.varies(Resource.MEMORY::asked) || attempts.varies(Resource.TIME::asked);
        // A request that follows the input may be for each CPU, and has no steps that could make up for fewer.
        Verdict cpus =
                attempts.varies(Tuner::cpusAsked) || (scales && careful.cpus().decision() == Verdict.Decision.LOWER)
                        ? Verdict.none(Verdict.Decision.SCALES)
                        : scales ? careful.cpus() : cpus(careful.cpus(), threadsPerCore);
        double stretch = cpus.decision() != Verdict.Decision.LOWER
                ? 1
                : fallback.retried()
                        ? ShapeUse.stretch(busy(), current.shape().cpus(), cpus.value())
                        : careful.stretch();
        Advice advice = new Advice(
                cpus,
                judge(Resource.MEMORY, careful.memory(), 1),
                judge(Resource.TIME, careful.time(), stretch),
                careful.disk(),
                stretch);
        if (stretch > 1 && advice.memory().change() == null && known(current.nodeBytes())) {
            advice = new Advice(
                    cpus,
                    Verdict.of(Verdict.Decision.KEEP, current.nodeBytes()),
                    advice.time(),
                    advice.disk(),
                    stretch);
        }
        return new Tuned(advice, ladder(advice));
    }

    private static long cpusAsked(Sample run) {
        return run.requestedCpus() > 0 ? run.requestedCpus() : run.shape().cpus();
    }

    /** The CPUs that tasks keep busy for nine tenths of their time; not a number where that is not known. */
    private double busy() {
        List<Sample> measured = runs.stream()
                .filter(run -> run.good() && !Float.isNaN(run.busyCpus()))
                .sorted(Comparator.comparingDouble(Sample::busyCpus))
                .toList();
        double left = 0.9 * measured.stream().mapToLong(Sample::elapsed).sum();
        for (Sample run : measured) {
            left -= run.elapsed();
            if (left <= 0) {
                return run.busyCpus();
            }
        }
        return Double.NaN;
    }

    private Verdict cpus(Verdict careful, int threadsPerCore) {
        double busy = busy();
        long held = current.shape().cpus();
        if (Double.isNaN(busy)) {
            return careful;
        }
        long enough = RoundValues.up(
                busy <= ShapeUse.ONE_CORE ? 1 : (long) Math.ceil(busy / TOLERATED_SLOWDOWN), threadsPerCore);
        if (held <= 0) {
            return Verdict.of(Verdict.Decision.SIZED, enough);
        }
        // Memory over the request means that it is counted for each CPU, as in a trace from Grid Engine.
        boolean leave = !fallback.retried()
                || BINDING.contains(careful.decision())
                || current.tasks()
                || current.shape().nodes() > 1
                || current.shape().wholeNode()
                || held > RoundValues.up(cpusAsked(current), threadsPerCore)
                || current.nodePeakBytes() > 1.1 * Amount.or(current.nodeBytes(), current.nodePeakBytes())
                || (!nextflow
                        && known(limits.seconds())
                        && current.limit() * ShapeUse.stretch(busy, held, enough) > limits.seconds());
        return leave
                ? careful
                : enough < held ? Verdict.of(Verdict.Decision.LOWER, enough) : Verdict.of(Verdict.Decision.RIGHT, held);
    }

    private Verdict judge(Resource resource, Verdict careful, double stretch) {
        FirstAttempt first = new FirstAttempt(resource, runs, latest.site());
        long asked = resource.asked(current);
        long overhead = resource == Resource.MEMORY && latest.used().memorySource() == MemorySource.SNAKEMAKE
                ? SNAKEMAKE_BYTES
                : 0;
        if (attempts.varies(resource::asked)) {
            return Verdict.none(Verdict.Decision.SCALES);
        }
        if (!first.measured() || BINDING.contains(careful.decision()) || asked == Long.MAX_VALUE) {
            return careful;
        }
        if (asked <= 0) {
            return Verdict.of(
                    Verdict.Decision.SIZED,
                    first.covering(first.largest() * (resource == Resource.MEMORY ? 1.25 : 1) + overhead, 1));
        }
        boolean killed = runs.stream().anyMatch(run -> run.killedFor() == resource && resource.asked(run) >= asked);
        long best =
                resource == Resource.TIME ? first.seconds(asked, stretch) : first.bytes(asked, steps(resource, asked));
        if (killed && best > asked) {
            // With no step to follow, one value must do for all, and it replaces any scaling of the rule's own.
            long wanted = fallback.retried()
                    ? best
                    : Math.max(
                            best,
                            Math.max(
                                    resource == Resource.TIME ? best : first.covering(first.largest(), 1),
                                    largestAsked(resource)));
            long most = Amount.or(most(resource), Long.MAX_VALUE);
            return most > asked
                    ? Verdict.of(
                            Verdict.Decision.RAISE, Math.min(resource.roundUp((double) wanted, latest.site()), most))
                    : Verdict.none(Verdict.Decision.PARTITION_LIMIT);
        } else if (!fallback.retried()) {
            boolean tooFewForSome = careful.change() != null && careful.value() < first.largest() + overhead;
            return !tooFewForSome
                    ? careful
                    : killed
                            ? Verdict.none(Verdict.Decision.SOME_KILLED)
                            : Verdict.none(Verdict.Decision.TOO_UNCERTAIN);
        }
        long tight = resource.roundUp((double) (best + overhead), latest.site());
        return tight <= asked * (resource == Resource.TIME ? WORTH_FOR_TIME : WORTH)
                ? Verdict.of(Verdict.Decision.LOWER, tight)
                : resource == Resource.TIME && first.largest() * stretch > asked && stretch > 1
                        ? Verdict.of(Verdict.Decision.LONGER, longer(asked, stretch))
                        : Verdict.of(Verdict.Decision.RIGHT, asked);
    }

    private long longer(long seconds, double stretch) {
        return Math.max(
                seconds,
                Math.min(
                        Resource.TIME.roundUp(seconds * stretch, latest.site()),
                        Amount.or(limits.seconds(), Long.MAX_VALUE)));
    }

    private long largestAsked(Resource resource) {
        return runs.stream()
                .mapToLong(resource::asked)
                .filter(asked -> asked < Long.MAX_VALUE)
                .max()
                .orElse(UNKNOWN);
    }

    private long most(Resource resource) {
        return resource == Resource.TIME ? limits.seconds() : limits.nodeBytes();
    }

    private List<Long> steps(Resource resource, long least) {
        // A trace for people has 2400M as 2.3 GB.
        return OwnSteps.of(
                        attempts,
                        run -> resource == Resource.MEMORY && run.nodeBytes() > 0 && run.nodeBytes() % Amount.MIB != 0
                                ? RoundValues.up(run.nodeBytes() + run.nodeBytes() / 25, 50 * Amount.MIB)
                                : resource.asked(run))
                .from(least, resource == Resource.TIME ? SMALL_SECONDS : SMALL_BYTES, most(resource));
    }

    private Ladder ladder(Advice advice) {
        long cpus = advice.cpus().decision() == Verdict.Decision.LOWER
                ? advice.cpus().value()
                : advice.cpus().decision() == Verdict.Decision.SCALES
                                || current.tasks()
                                || current.shape().nodes() > 1
                        ? UNKNOWN
                        : cpusAsked(current);
        long bytes = first(Resource.MEMORY, advice.memory());
        // A limit that the pipeline did not have could end a task that used to succeed.
        long seconds = advice.time().decision() == Verdict.Decision.SIZED || current.limit() == Times.UNLIMITED
                ? UNKNOWN
                : first(Resource.TIME, advice.time());
        if (fallback == Ladder.Fallback.PLAIN_VALUES) {
            return new Ladder(
                    plain(cpus, advice.cpus(), Tuner::cpusAsked),
                    plain(bytes, advice.memory(), Resource.MEMORY::asked),
                    plain(seconds, advice.time(), Resource.TIME::asked),
                    fallback);
        }
        List<Long> ownCpus = OwnSteps.of(attempts, Tuner::cpusAsked).seen();
        List<Long> cpuSteps = cpus <= 0 ? List.of() : nextflow && !ownCpus.isEmpty() ? ownCpus : List.of(cpus);
        List<Long> byteSteps = bytes <= 0
                ? List.of()
                : steps(Resource.MEMORY, known(current.nodeBytes()) ? bytes : Math.max(2 * bytes, USUAL_BYTES));
        // Snakemake's threads cannot depend on the attempt, so its retries need the time that fewer threads take.
        List<Long> timeSteps = seconds <= 0
                ? List.of()
                : steps(Resource.TIME, seconds).stream()
                        .map(step -> nextflow || advice.stretch() == 1 ? step : longer(step, advice.stretch()))
                        .toList();
        boolean cut = below(cpus, cpuSteps) || below(bytes, byteSteps) || below(seconds, timeSteps);
        int size = Math.max(cpuSteps.size(), Math.max(byteSteps.size(), timeSteps.size()));
        return new Ladder(
                climb(cut, cpus, cpuSteps, size),
                climb(cut, bytes, byteSteps, size),
                climb(cut, seconds, timeSteps, size),
                fallback);
    }

    private long first(Resource resource, Verdict verdict) {
        return verdict.decision() == Verdict.Decision.SCALES
                        || (resource == Resource.MEMORY && current.shape().wholeNode())
                ? UNKNOWN
                : Amount.or(verdict.value(), resource.asked(current));
    }

    /** A plain value ends a rule's own scaling, so it stands only for a change: this one, or one that the runs show. */
    private List<Long> plain(long value, Verdict verdict, ToLongFunction<Sample> asked) {
        return value > 0
                        && (verdict.change() != null
                                || asked.applyAsLong(attempts.firsts().get(0)) != asked.applyAsLong(current))
                ? List.of(value)
                : List.of();
    }

    private static boolean below(long first, List<Long> steps) {
        return !steps.isEmpty() && first < steps.get(0);
    }

    /** After any cut, the second attempt is the old request in all its parts, which the cluster is known to accept. */
    private static List<Long> climb(boolean cut, long first, List<Long> steps, int size) {
        List<Long> all = new ArrayList<>(cut && !steps.isEmpty() ? List.of(first) : List.of());
        for (int place = 0; place < size && !steps.isEmpty(); place++) {
            all.add(steps.get(Math.min(place, steps.size() - 1)));
        }
        return all;
    }
}
