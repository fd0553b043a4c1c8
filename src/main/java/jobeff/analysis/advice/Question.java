package jobeff.analysis.advice;

import java.util.List;
import jobeff.analysis.diagnosis.Certainty;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.analysis.workload.WorkflowEngine;
import jobeff.analysis.workload.Workload;
import jobeff.model.Resource;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * What to ask for in place of the request of {@code current}, with all that guards and sizing may go by.
 *
 * @param example any run of the workload, for its site and its source
 * @param own the runs with just this request, and {@code attempts} those of a workflow's step; a replay has neither
 * @param likeRuns what runs with this request and a like name had shown by then
 * @param submission the number of the burst in which {@code current} was submitted
 * @param now the moment at which it is asked
 * @param threadsPerCore 2 where the partition has been seen to round CPUs up to whole cores
 */
record Question(
        Workload workload,
        Run example,
        Policy policy,
        ShapeUse use,
        Sample current,
        List<Sample> own,
        @Nullable TaskAttempts attempts,
        LikeRuns.Seen likeRuns,
        int submission,
        long now,
        int threadsPerCore) {
    /** Up to so many busy cores, a second CPU would shorten a run by less than the allowance for a cut. */
    private static final double ONE_CPU_SUFFICES = 1.1;

    JobShape shape() {
        return current.shape();
    }

    RequestSeries series(Resource resource) {
        return use.series(resource, current);
    }

    RunCounts counts(Resource resource) {
        return resource == Resource.CPUS ? use.counts : series(resource).counts();
    }

    /** How many runs must have succeeded with a request before it is judged. One task of a workflow shows the size of its like. */
    int fewestRuns(Resource resource) {
        return policy.sameInputs() || (workload.engine() != null && resource != Resource.CPUS) ? 1 : Policy.FEWEST_RUNS;
    }

    /** Whether a pipeline works out this request for each task. */
    boolean scales(Resource resource) {
        return attempts != null && attempts.varies(resource);
    }

    /** Whether a plain job that a cut kills will start again with its old request. */
    boolean netted() {
        return use.netted;
    }

    long overhead(Resource resource) {
        WorkflowEngine engine = workload.tunedThrough();
        return engine == null ? 0 : engine.overhead(resource, example);
    }

    long most(Resource resource) {
        return policy.most(resource, example.site(), current.partition());
    }

    long roundUp(Resource resource, double amount) {
        return RoundValues.up(resource, amount, example.site());
    }

    /** So many CPUs for this many busy ones, in whole cores. */
    long cpusFor(double busy, double headroom) {
        return RoundValues.up(busy <= ONE_CPU_SUFFICES ? 1 : (long) Math.ceil(busy * headroom), cpuStep());
    }

    /** The fewest CPUs that can be asked for: a whole core, and one for each GPU where they come with the GPUs. */
    long cpuStep() {
        return shape().gpus() > 1 && example.cpusComeWithGpus()
                ? RoundValues.up(shape().gpus() / shape().nodeCount(), threadsPerCore)
                : threadsPerCore;
    }

    /** Whether a mail could name the runs with this request for leaving most of the resource unused. */
    boolean mostlyUnused(Resource resource) {
        if (Diagnosis.answersKill(current.asked(resource), use.commonlyKilling(resource))) {
            return false;
        }
        return switch (resource) {
            case CPUS -> mostlyIdle();
            case MEMORY -> any(Symptom.UNUSED_MEMORY) && !any(Symptom.NEEDED_MEMORY) && !shape().wholeNode();
            case TIME -> any(Symptom.UNUSED_TIME) && !any(Symptom.NEEDED_TIME);
            case DISK -> false;
        };
    }

    private boolean any(Symptom symptom) {
        return !own.isEmpty() && own.stream().anyMatch(run -> run.has(symptom));
    }

    private boolean mostlyIdle() {
        double held = 0;
        double idle = 0;
        for (Sample run : own) {
            if (run.diagnosis().cpuUse() == Certainty.MEASURED
                    && !Float.isNaN(run.busyCpus())
                    && run.killedFor() != Resource.MEMORY
                    && !run.has(Symptom.NO_WORK)) {
                double cpus = (double) Math.min(run.asked(Resource.CPUS), shape().cpus());
                held += cpus * run.elapsed();
                idle += Math.max(0, cpus - run.busyCpus()) * run.elapsed();
            }
        }
        return idle > 0 && idle >= Diagnosis.mostlyUnused(Resource.CPUS) * held && !shape().wholeNode();
    }
}
