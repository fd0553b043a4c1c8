package jobeff.column;

/** What a column holds, which decides how each format writes it. */
public enum Kind {
    TEXT("text"),
    /** A {@link jobeff.model.JobId}. */
    ID("text"),
    STATE("text"),
    /** A list of texts. */
    LIST("list"),
    /** Epoch seconds. */
    TIME("ISO 8601"),
    COUNT("count"),
    NUMBER("number"),
    /** Seconds, shown as a clock. */
    DURATION("seconds"),
    /** Resource-seconds, shown as hours. */
    HOURS("seconds"),
    BYTES("bytes"),
    RATIO("fraction"),
    /** A ratio in which low is poor. */
    EFFICIENCY("fraction"),
    /** A ratio shown with a bar. */
    SHARE("fraction");

    private final String unit;

    Kind(String unit) {
        this.unit = unit;
    }

    /** In machine formats. */
    public String unit() {
        return unit;
    }

    public boolean numeric() {
        return compareTo(COUNT) >= 0;
    }
}
