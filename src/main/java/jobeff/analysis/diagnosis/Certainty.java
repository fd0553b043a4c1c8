package jobeff.analysis.diagnosis;

/** How far a run's figure, and any symptom that rests on it, can be trusted. */
public enum Certainty {
    UNKNOWN,
    /** Part of the use was not recorded. */
    LOWER_BOUND,
    /** Part of the use was not recorded, and is taken to be like the rest. */
    ESTIMATE,
    /** Good enough to size a request or to point something out, but not to blame anyone. */
    ROUGH,
    MEASURED;

    public boolean usable() {
        return this == ROUGH || this == MEASURED;
    }
}
