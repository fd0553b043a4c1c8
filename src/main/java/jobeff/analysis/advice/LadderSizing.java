package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import jobeff.model.Amount;
import jobeff.model.Resource;
import org.jspecify.annotations.Nullable;

/** Sizes the first attempt of a workflow's step: tight where a retry follows, and otherwise as a single request that covers every task seen. */
final class LadderSizing implements Sizing {
    /** The file is not edited by hand, so a small cut is worth having. A kill for time loses the most work. */
    private static final double WORTH = 0.95;

    private static final double WORTH_FOR_TIME = 0.5;
    private static final double TOLERATED_SLOWDOWN = 1.05;
    /** Commands compute with their request, as in -Xmx${task.memory.toGiga()}g and task.cpus - 1. */
    private static final long LEAST_BYTES = Amount.GIB;

    private static final long LEAST_CPUS = 2;

    private final Question question;
    private final Sample current;
    private final SingleRequest single;
    private final LadderSteps steps;
    private final List<Sample> runs;
    private final Map<Resource, FirstAttempt> needs = new EnumMap<>(Resource.class);
    private final double busy;

    /** {@code runs} are all attempts, in the order of their submission. */
    LadderSizing(SingleRequest single, LadderSteps steps, List<Sample> runs) {
        this.single = single;
        this.steps = steps;
        this.runs = runs;
        question = single.question();
        current = question.current();
        busy = busy(runs);
    }

    /** The CPUs that tasks keep busy for nine tenths of their time; not a number where that is not known. */
    private static double busy(List<Sample> runs) {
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

    private FirstAttempt needs(Resource resource) {
        return needs.computeIfAbsent(
                resource,
                absent -> new FirstAttempt(resource, runs, question.example().site()));
    }

    /** Whether the engine's file can hold the resource, and the tasks have shown what they need of it. */
    private boolean shown(Resource resource) {
        return switch (resource) {
            case CPUS -> !Double.isNaN(busy) && !question.scales(Resource.MEMORY) && !question.scales(Resource.TIME);
            case MEMORY, TIME -> needs(resource).measured() && current.asked(resource) < Long.MAX_VALUE;
            case DISK -> false;
        };
    }

    private boolean unrecorded(Resource resource) {
        return shown(resource) && (resource == Resource.CPUS ? question.shape().cpus() : current.asked(resource)) <= 0;
    }

    private boolean tight(Resource resource) {
        return reliesOnRetry() && shown(resource) && (resource != Resource.CPUS || fewerCpusAreSafe());
    }

    /** A peak above the request means that memory is counted for each CPU, as in a trace from Grid Engine. */
    private boolean fewerCpusAreSafe() {
        if (known(current.nodeBytes()) && current.nodePeakBytes() > 1.1 * current.nodeBytes()) {
            return false;
        }
        long most = steps.allowed(Resource.TIME);
        return steps.cpusComeBack()
                || !known(most)
                || 2
                                * longestRun()
                                * SingleRequest.stretch(busy, question.shape().cpus(), enoughCpus())
                        <= most;
    }

    private long longestRun() {
        return runs.stream().mapToLong(Sample::elapsed).max().orElse(0);
    }

    private long enoughCpus() {
        return question.cpusFor(busy, 1 / TOLERATED_SLOWDOWN);
    }

    @Override
    public boolean canSize(Resource resource) {
        return unrecorded(resource) || tight(resource) || single.canSize(resource);
    }

    @Override
    public boolean reliesOnRetry() {
        return steps.fallback().retried();
    }

    @Override
    public @Nullable Verdict afterKills(Resource resource, double stretch) {
        long least = afterFailedCut(resource);
        Verdict raise = raise(resource, stretch);
        boolean tooSmall = least > current.asked(resource) && (raise == null || raise.value() < least);
        return tooSmall ? Verdict.raise(Reason.KILLED, least) : raise;
    }

    /** Twice a cut with which a task failed, or the pipeline's own request. */
    private long afterFailedCut(Resource resource) {
        long failed = resource == Resource.MEMORY || resource == Resource.CPUS
                ? steps.attempts().largestFailedCut(resource)
                : UNKNOWN;
        return known(failed) ? Math.min(2 * failed, steps.attempts().ownFirst(resource)) : UNKNOWN;
    }

    private @Nullable Verdict raise(Resource resource, double stretch) {
        if (!shown(resource) || unrecorded(resource)) {
            return single.afterKills(resource, stretch);
        }
        long best = killed(resource) ? best(resource, stretch) : UNKNOWN;
        if (best > current.asked(resource)) {
            return Verdict.raise(Reason.KILLED, question.roundUp(resource, (double)
                    (reliesOnRetry() ? best : enoughForAll(resource, best))));
        }
        Verdict raise = reliesOnRetry() ? null : single.afterKills(resource, stretch);
        return raise == null ? null : coveringAll(resource, raise);
    }

    /** With no retry, one value must do for all tasks, and it replaces any scaling of the step's own. */
    private long enoughForAll(Resource resource, long best) {
        long largestAsked = runs.stream()
                .mapToLong(run -> run.asked(resource))
                .filter(asked -> asked < Long.MAX_VALUE)
                .max()
                .orElse(UNKNOWN);
        long covering = resource == Resource.TIME
                ? best
                : needs(resource).covering(needs(resource).largest(), 1);
        return Math.max(best, Math.max(covering, largestAsked));
    }

    @Override
    public Verdict size(Resource resource, double stretch) {
        Verdict verdict = fitted(resource, stretch);
        long floor = Math.max(
                afterFailedCut(resource),
                switch (resource) {
                    case CPUS -> LEAST_CPUS;
                    case MEMORY -> LEAST_BYTES;
                    case TIME, DISK -> 0;
                });
        if (verdict.reason() == Reason.SIZED && resource == Resource.MEMORY) {
            return Verdict.write(Reason.SIZED, Math.max(floor, verdict.value()));
        }
        if (!verdict.lowers() || verdict.value() >= floor) {
            return verdict;
        }
        if (floor <= WORTH * current.asked(resource)) {
            return Verdict.lower(floor);
        }
        return Verdict.leave(known(afterFailedCut(resource)) ? Reason.TOO_UNCERTAIN : Reason.FLOOR);
    }

    private Verdict fitted(Resource resource, double stretch) {
        if (unrecorded(resource)) {
            return Verdict.write(Reason.SIZED, resource == Resource.CPUS ? enoughCpus() : withNoRequest(resource));
        }
        if (!tight(resource)) {
            return coveringAll(resource, single.size(resource, stretch));
        }
        if (resource == Resource.CPUS) {
            return enoughCpus() < question.shape().cpus()
                    ? Verdict.lower(enoughCpus())
                    : Verdict.right(question.shape().cpus());
        }
        long asked = current.asked(resource);
        long tight = question.roundUp(resource, (double) (best(resource, stretch) + unmeasured(resource)));
        if (tight <= asked * (resource == Resource.TIME ? WORTH_FOR_TIME : WORTH)) {
            return Verdict.lower(tight);
        }
        boolean outgrown = stretch > 1 && needs(resource).largest() * stretch > asked;
        return outgrown
                ? Verdict.raise(Reason.SLOWER_ON_FEWER_CPUS, steps.longer(asked, stretch))
                : Verdict.right(asked);
    }

    private long withNoRequest(Resource resource) {
        return needs(resource)
                .covering(
                        needs(resource).largest() * (resource == Resource.MEMORY ? 1.25 : 1) + unmeasured(resource), 1);
    }

    /** A first attempt's time limit has minutes to spare in any case. */
    private long unmeasured(Resource resource) {
        return resource == Resource.MEMORY ? question.overhead(resource) : 0;
    }

    private Verdict coveringAll(Resource resource, Verdict verdict) {
        if (resource == Resource.CPUS
                || !shown(resource)
                || verdict.change() == null
                || verdict.value() >= needs(resource).largest() + unmeasured(resource)) {
            return verdict;
        }
        return Verdict.leave(killed(resource) ? Reason.SOME_KILLED : Reason.TOO_UNCERTAIN);
    }

    private boolean killed(Resource resource) {
        return runs.stream()
                .anyMatch(run -> run.killedFor() == resource && run.asked(resource) >= current.asked(resource));
    }

    private long best(Resource resource, double stretch) {
        long asked = current.asked(resource);
        return resource == Resource.TIME
                ? needs(resource).seconds(asked, stretch)
                : needs(resource)
                        .bytes(
                                asked,
                                steps.from(resource, asked).stream().skip(1).toList());
    }

    @Override
    public double stretch(long cpus) {
        return tight(Resource.CPUS)
                ? SingleRequest.stretch(busy, question.shape().cpus(), cpus)
                : single.stretch(cpus);
    }
}
