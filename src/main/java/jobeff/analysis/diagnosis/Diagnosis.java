package jobeff.analysis.diagnosis;

import java.util.List;
import jobeff.model.Resource;
import jobeff.model.Run;

/**
 * How a run ended, what it shows, and how far its figures can be trusted.
 *
 * @param symptoms a bit for each {@link Symptom}
 */
public record Diagnosis(Ending ending, Certainty cpuUse, Certainty memoryPeak, int symptoms) {
    /** After a first kill, a request is raised by this factor. */
    public static final double RAISE = 1.5;

    /** A request is right where runs use this much of it. */
    public static final double WELL_USED = 0.7;

    private static final List<Ending> ENDINGS = List.of(Ending.values());
    private static final List<Certainty> CERTAINTIES = List.of(Certainty.values());
    private static final List<Symptom> DANGERS =
            List.of(Symptom.NO_WORK, Symptom.NEAR_MEMORY_LIMIT, Symptom.NEAR_TIME_LIMIT);

    public static Diagnosis of(Run run) {
        return new Examination(run).diagnosis();
    }

    /** The share of a request that must have gone unused before a mail names it. Advice never calls such a request right. */
    public static double mostlyUnused(Resource resource) {
        return switch (resource) {
            case CPUS -> 0.5;
            case MEMORY, DISK -> 0.7;
            case TIME -> 0.9;
        };
    }

    /** Whether a run reached its time limit with only a fraction of a core recorded as busy, which may be a lower bound. */
    public static boolean timedOutWaiting(Run run) {
        return new Examination(run).timedOutWaiting();
    }

    /** Helper threads alone can add half a core. */
    public static boolean oversubscribed(double busyCpus, long heldCpus) {
        return heldCpus > 0 && busyCpus > 1.25 * heldCpus + 0.5;
    }

    @SuppressWarnings("EnumOrdinal")
    static int bit(Symptom symptom) {
        return 1 << symptom.ordinal();
    }

    public boolean has(Symptom symptom) {
        return (symptoms & bit(symptom)) != 0;
    }

    /** What threatens a job that still runs. */
    public List<Symptom> dangers() {
        return ending == Ending.RUNNING ? DANGERS.stream().filter(this::has).toList() : List.of();
    }

    /** Whether a request has killed runs itself, or is about what its owner was right to move to after a smaller one had. */
    public static boolean answersKill(long asked, long killed) {
        return killed > 0 && killed <= asked && killed * RAISE >= WELL_USED * asked;
    }

    /** All of it in one number, which means the same only to this release. */
    @SuppressWarnings("EnumOrdinal")
    public long packed() {
        return (long) symptoms << 11 | ending.ordinal() << 6 | cpuUse.ordinal() << 3 | memoryPeak.ordinal();
    }

    public static Diagnosis unpacked(long packed) {
        return new Diagnosis(
                ENDINGS.get((int) (packed >> 6 & 31)),
                CERTAINTIES.get((int) (packed >> 3 & 7)),
                CERTAINTIES.get((int) (packed & 7)),
                (int) (packed >> 11));
    }

    /**
     * The factor by which to raise a request that has killed a run. Each round costs a wait in the queue, so memory grows faster
     * once smaller requests have failed too, and is cut later.
     */
    public static double raise(Resource resource, long smallerRequestsKilled) {
        return resource == Resource.MEMORY ? RAISE + 0.5 * Math.min(2, smallerRequestsKilled) : RAISE;
    }
}
