package jobeff.analysis.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.Timeline.Moment;

/** Finds the episodes of one timeline. An unknown figure is NaN and fails every test, so it is neither work nor idleness. */
final class CurveReading {
    /** A phase takes at least this long, and this much of the run. */
    private static final double PHASE_SECONDS = 300;

    private static final double PHASE_SHARE = 0.2;

    /** Anything for less of the run than this is noise: it neither ends a phase nor counts as work. */
    private static final double BRIEF_SHARE = 0.02;

    private static final double WORK_SECONDS = 60;

    /** The share of a phase's time that must look like it. */
    private static final double MOSTLY = 0.9;

    // One stretch is noisier than a whole run, so these are wider than the limits for an average.
    private static final double IDLE_CORES = 0.1;
    private static final double WORKING_CORES = 0.5;
    private static final double FULL_CORE = 0.85;
    private static final double ONE_CORE = 1.3;
    private static final double SEVERAL_CORES = 1.7;
    private static final double IDLE_GPU = 0.03;
    private static final double WORKING_GPU = 0.1;

    /** A program that drives a GPU well also keeps one core busy, so only use below this counts as waiting. */
    private static final double WAITING_GPU = 0.4;

    private final Run run;
    private final Resources held;
    private final Stretches whole;
    private final double brief;
    private final List<Episode> episodes = new ArrayList<>();

    CurveReading(Run run, Stretches whole) {
        this.run = run;
        this.whole = whole;
        held = run.job().allocated();
        brief = BRIEF_SHARE * whole.to();
    }

    Curve curve() {
        Stretches parallel = whole.where(use -> use.cpusBusy() >= SEVERAL_CORES);
        boolean wasParallel = isWork(parallel);
        if (wasParallel && held.cpus() > 1 && held.gpus() <= 0) {
            serialPhase();
        }
        Optional<Episode.Phase> idle = idlePhase();
        idle.ifPresent(episodes::add);
        boolean gpusWorked = held.gpus() > 0 && isWork(whole.where(CurveReading::gpuWorks));
        if (gpusWorked) {
            gpus(
                    idle.map(Episode.Phase::first).orElse(false),
                    idle.map(Episode.Phase::last).orElse(false));
        }
        Optional.ofNullable(MemoryGrowth.of(run, whole)).ifPresent(episodes::add);
        return new Curve(wasParallel ? parallel.mean(Moment::cpusBusy) : 0, gpusWorked, List.copyOf(episodes));
    }

    private boolean isWork(Stretches some) {
        return some.seconds() >= Math.max(WORK_SECONDS, brief);
    }

    private List<Stretches> phases(Predicate<Moment> test) {
        return whole.spells(test, brief).stream()
                .filter(spell -> spell.seconds() >= Math.max(PHASE_SECONDS, PHASE_SHARE * whole.to()))
                .filter(spell -> spell.share(test) >= MOSTLY)
                .toList();
    }

    /** Bursts of work can be brief and still add up, so the mean must fit too. */
    private Optional<Stretches> longestCpuPhase(Predicate<Moment> test, double mostCpus) {
        return phases(test).stream()
                .filter(spell -> spell.mean(Moment::cpusBusy) <= mostCpus)
                .max(Comparator.comparingDouble(Stretches::seconds));
    }

    private Episode.Phase phase(Symptom symptom, Stretches spell, double unused) {
        return new Episode.Phase(
                symptom,
                Math.round(spell.from()),
                Math.round(spell.to()),
                spell.from() <= brief,
                spell.to() >= whole.to() - brief,
                Math.max(0, unused) * spell.seconds());
    }

    private Episode.Phase cpuPhase(Symptom symptom, Stretches spell) {
        return phase(symptom, spell, (double) held.cpus() - spell.mean(Moment::cpusBusy));
    }

    private void serialPhase() {
        longestCpuPhase(use -> use.cpusBusy() >= IDLE_CORES && use.cpusBusy() <= ONE_CORE, ONE_CORE)
                .filter(spell -> spell.mean(Moment::cpusBusy) >= WORKING_CORES)
                .ifPresent(spell -> episodes.add(cpuPhase(Symptom.SERIAL_PHASE, spell)));
    }

    /** A run that never works has no phases, and its averages tell its story. */
    private Optional<Episode.Phase> idlePhase() {
        if (!isWork(whole.where(use -> use.cpusBusy() >= WORKING_CORES || gpuWorks(use)))) {
            return Optional.empty();
        }
        return longestCpuPhase(use -> use.cpusBusy() < IDLE_CORES && (held.gpus() <= 0 || gpusIdle(use)), IDLE_CORES)
                .map(spell -> cpuPhase(Symptom.IDLE_PHASE, spell));
    }

    /** Where the whole job is idle at its start or end, that says more than that its GPUs are. */
    private void gpus(boolean idleAtStart, boolean idleAtEnd) {
        int count = whole.all().stream()
                .mapToInt(one -> one.use().gpuUse().size())
                .max()
                .orElse(0);
        int used = count - (int) IntStream.range(0, count).filter(this::unused).count();
        if (used == 0) {
            return;
        }
        if (used < count) {
            episodes.add(new Episode.UnusedGpus(count - used, count, (count - used) * whole.to()));
        }
        for (Stretches spell : phases(CurveReading::gpusIdle)) {
            if (spell.from() <= brief && !idleAtStart) {
                episodes.add(phase(Symptom.LATE_GPU, spell, used));
            } else if (spell.to() >= whole.to() - brief && !idleAtEnd) {
                episodes.add(phase(Symptom.EARLY_GPU, spell, used));
            }
        }
        slowFeed(used, count);
    }

    private boolean unused(int gpu) {
        Stretches known = whole.where(use -> !Double.isNaN(useOf(use, gpu)));
        return known.seconds() >= MOSTLY * whole.to()
                && known.mean(use -> useOf(use, gpu)) < IDLE_GPU
                && known.where(use -> useOf(use, gpu) >= WORKING_GPU).seconds() < WORK_SECONDS;
    }

    private void slowFeed(int used, int count) {
        Stretches working = whole.where(use -> !Double.isNaN(use.meanGpuUse()) && !gpusIdle(use));
        double use = working.mean(Moment::meanGpuUse) * count / used;
        if (working.seconds() >= Math.max(PHASE_SECONDS, PHASE_SHARE * whole.to())
                && use <= WAITING_GPU
                && working.share(one -> one.cpusBusy() >= FULL_CORE && one.cpusBusy() <= ONE_CORE) >= MOSTLY) {
            episodes.add(new Episode.SlowFeed(use, (1 - use) * used * working.seconds()));
        }
    }

    private static double useOf(Moment use, int gpu) {
        return gpu < use.gpuUse().size() ? use.gpuUse().get(gpu) : Double.NaN;
    }

    private static boolean gpuWorks(Moment use) {
        return use.gpuUse().stream().anyMatch(share -> share >= WORKING_GPU);
    }

    private static boolean gpusIdle(Moment use) {
        return !use.gpuUse().isEmpty() && use.gpuUse().stream().allMatch(share -> share < IDLE_GPU);
    }
}
