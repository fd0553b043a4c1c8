package jobeff.analysis.advice;

import jobeff.analysis.diagnosis.Certainty;
import jobeff.analysis.diagnosis.Symptom;

/** How many of some runs succeeded, and how many of those have each doubt about their figures. */
final class RunCounts {
    long succeeded;
    long untracked;
    long tooShort;
    long pageCache;
    long didNothing;
    long feedingGpu;
    long idleOnGpu;
    long memoryBounded;
    long memoryEstimated;

    /** These hold if any run showed it, whether or not it succeeded. */
    boolean noWork;

    boolean severalTasks;
    boolean parallelPhase;
    boolean growingMemory;

    void add(Sample run) {
        noWork |= run.stalled();
        parallelPhase |= run.has(Symptom.PARALLEL_PHASE);
        growingMemory |= run.has(Symptom.GROWING_MEMORY);
        severalTasks |= run.has(Symptom.SEVERAL_TASKS);
        didNothing += run.has(Symptom.DID_NOTHING) ? 1 : 0;
        feedingGpu += run.has(Symptom.FEEDS_GPU) ? 1 : 0;
        if (run.good()) {
            idleOnGpu += run.has(Symptom.IDLE_GPU) && (run.has(Symptom.WAITING) || run.has(Symptom.IDLE_PHASE)) ? 1 : 0;
            succeeded++;
            untracked += run.has(Symptom.UNTRACKED) ? 1 : 0;
            tooShort += run.tooShortToSample() ? 1 : 0;
            pageCache += run.has(Symptom.PAGE_CACHE) ? 1 : 0;
            memoryBounded += run.diagnosis().memoryPeak() == Certainty.LOWER_BOUND ? 1 : 0;
            memoryEstimated += run.diagnosis().memoryPeak() == Certainty.ESTIMATE ? 1 : 0;
        }
    }
}
