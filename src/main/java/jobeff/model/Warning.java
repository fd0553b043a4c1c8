package jobeff.model;

/** Something the reader should know about an answer. */
public record Warning(WarningCode code, String message) {
    /** Whether records or figures are missing because of it. */
    public boolean incomplete() {
        return code.loss().incomplete();
    }
}
