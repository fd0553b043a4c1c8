package jobeff.model;

import org.jspecify.annotations.Nullable;

/** Where memory is asked for by the CPU, a step gets only the share of its own CPUs. */
public final class StepShares {
    /** A shorter step may have ended between two samples. */
    private static final long SAMPLED_SECONDS = 60;

    private static final double ROOM = 1.2;

    private StepShares() {}

    /** The step that ran out of memory, if it had fewer CPUs than the job on each node, and so perhaps only a share. */
    public static @Nullable Step killedOnShare(Run run) {
        Resources held = run.job().allocated();
        return run.steps().stream()
                .filter(step -> step.numbered() && step.state() == JobState.OUT_OF_MEMORY && step.cpus() > 0)
                .filter(step -> step.cpus() * Math.max(1, held.nodes()) < held.cpus() * Math.max(1, step.nodes()))
                .findFirst()
                .orElse(null);
    }

    /** The memory on each node that gives enough to every step with fewer CPUs than the job; 0 if there is no such step. */
    public static long nodeBytesNeeded(Run run) {
        Resources held = run.job().allocated();
        double jobCpus = (double) held.cpus() / Math.max(1, held.nodes());
        double needed = 0;
        for (Step step : run.steps()) {
            long nodes = Math.max(1, step.nodes());
            double stepCpus = (double) step.cpus() / nodes;
            if (step.numbered() && stepCpus > 0 && stepCpus < jobCpus) {
                boolean sampled = step.times().elapsed() >= SAMPLED_SECONDS
                        && step.usage().memoryBytes() > 0;
                long peak = sampled
                        ? step.usage().memoryBytes() / nodes
                        : run.used().nodePeakBytes();
                needed = Math.max(needed, (double) peak * ROOM * jobCpus / stepCpus);
            }
        }
        return (long) needed;
    }
}
