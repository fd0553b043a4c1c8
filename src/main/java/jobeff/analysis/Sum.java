package jobeff.analysis;

/** The amounts that {@link Totals} adds up. */
public enum Sum {
    CPU_SECONDS(Adding.MILLIS),
    CORE_SECONDS,
    NODE_SECONDS,
    GPU_SECONDS,
    MEMORY_GIB_SECONDS,
    BILLING_SECONDS,
    ELAPSED_SECONDS,
    MEASURED_CORE_SECONDS(Adding.SUBSET),
    CPU_WASTE(Adding.MILLIS),
    UNCERTAIN_WASTE(Adding.MILLIS),
    MEASURED_MEMORY(Adding.SUBSET),
    MEMORY_WASTE,
    UNCERTAIN_MEMORY_WASTE,
    UNUSED_MEMORY,
    NEEDED_MEMORY,
    REQUESTED_MEMORY,
    GPU_WASTE,
    AVERAGED_GPU_SECONDS,
    BUSY_GPU_SECONDS,
    SAMPLED_GPU_SECONDS,
    WEIGHTED_CPU_WASTE,
    WEIGHTED_MEMORY_WASTE,
    WEIGHTED_GPU_WASTE,
    WEIGHTED_WASTE,
    LOST_CORE_SECONDS,
    LIMIT_SECONDS,
    LIMITED_SECONDS,
    CHARGED_CORE_SECONDS,
    CHARGED_GPU_SECONDS,
    FAILED_RUNS(Adding.SUBSET),
    /** The runs whose memory peak and allocation are both known, and their core time. */
    MEMORY_RUNS(Adding.SUBSET),
    MEMORY_RUNS_CORE_SECONDS(Adding.SUBSET),
    /** The runs whose CPU use is known. */
    CPU_RUNS(Adding.SUBSET),
    BILL(Adding.ESTIMATE),
    WASTED_BILL(Adding.ESTIMATE),
    UNPRICED_RUNS(Adding.SUBSET),
    KWH(Adding.ESTIMATE),
    CPU_KWH(Adding.ESTIMATE),
    GPU_KWH(Adding.ESTIMATE),
    MEMORY_KWH(Adding.ESTIMATE),
    OVERHEAD_KWH(Adding.ESTIMATE),
    GRAMS(Adding.ESTIMATE),
    COST(Adding.ESTIMATE),
    FAILED_KWH(Adding.ESTIMATE),
    FAILED_GRAMS(Adding.ESTIMATE),
    FAILED_COST(Adding.ESTIMATE),
    UNNEEDED_KWH(Adding.ESTIMATE),
    UNNEEDED_GRAMS(Adding.ESTIMATE),
    UNNEEDED_COST(Adding.ESTIMATE),
    ENERGY_RUNS(Adding.ESTIMATE),
    FULL_USE_RUNS(Adding.ESTIMATE),
    ONE_GPU_RUNS(Adding.ESTIMATE);

    /** How a sum is kept, and what it is when no run could add to it. */
    enum Adding {
        /** Zero where there are no runs, and otherwise unknown. */
        PLAIN,
        /** The same, and added as whole milliseconds, which is exact. */
        MILLIS,
        /** It covers only some runs by its nature, and so is zero. */
        SUBSET,
        /** It needs settings, and so is unknown. */
        ESTIMATE
    }

    private final Adding adding;

    boolean money() {
        return this == COST || this == FAILED_COST || this == UNNEEDED_COST;
    }

    Sum() {
        this(Adding.PLAIN);
    }

    Sum(Adding adding) {
        this.adding = adding;
    }

    Adding adding() {
        return adding;
    }
}
