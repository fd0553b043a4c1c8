package jobeff.analysis.diagnosis;

/** Something that a run's use over time shows. Times are seconds from the run's start, and costs are resource-seconds. */
public sealed interface Episode {
    Symptom symptom();

    double cost();

    /**
     * A long stretch on one core, with no work, or without the GPUs.
     *
     * @param first whether the run began with it
     * @param last whether it lasted to the run's end, or until now
     */
    record Phase(Symptom symptom, long from, long to, boolean first, boolean last, double cost) implements Episode {
        public long seconds() {
            return to - from;
        }
    }

    /** {@code limitAt} is when memory reaches the allocation, if it goes on at this rate. */
    record Growth(double bytesPerSecond, long limitAt) implements Episode {
        @Override
        public Symptom symptom() {
            return Symptom.GROWING_MEMORY;
        }

        @Override
        public double cost() {
            return 0;
        }
    }

    /** {@code use} is the share of the time for which the GPUs were busy, once they had work. */
    record SlowFeed(double use, double cost) implements Episode {
        @Override
        public Symptom symptom() {
            return Symptom.GPU_WAITS_FOR_CORE;
        }
    }

    /** Some of several GPUs never worked. */
    record UnusedGpus(int unused, int held, double cost) implements Episode {
        @Override
        public Symptom symptom() {
            return Symptom.UNUSED_GPU;
        }
    }
}
