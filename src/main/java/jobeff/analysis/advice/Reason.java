package jobeff.analysis.advice;

/** Why a request is changed, or left as it is. docs/advice.md has the meanings of the codes. */
public enum Reason {
    UNUSED("lower"),
    KILLED("raise"),
    NEAR_LIMIT("raise"),
    RIGHT("right"),
    /** A request for each CPU would shrink with the CPUs, so the total is written out. */
    SAME_TOTAL("keep"),
    SLOWER_ON_FEWER_CPUS("longer"),
    TOO_UNCERTAIN("too-uncertain"),
    TOO_FEW("too-few"),
    NOT_RECORDED("not-recorded"),
    LOWER_BOUND("lower-bound"),
    ESTIMATE("estimate"),
    TOO_SHORT("too-short"),
    PAGE_CACHE("page-cache"),
    WHOLE_NODE("whole-node"),
    SMALLEST("smallest"),
    /** A pipeline's commands compute with their request, and break on a very small one. */
    FLOOR("floor"),
    /** A safety net has given the latest run more, and that attempt will show how much is needed. */
    RETRIED("retried"),
    /** A run that was given less was killed, and has not been run again, so what it needs is unknown. */
    KILLED_WITH_LESS("killed-with-less"),
    FOR_MEMORY("for-memory"),
    TASKS("tasks"),
    NO_REQUEST("no-request"),
    PARTITION_LIMIT("partition-limit"),
    UNKNOWN_RULE("unknown-rule"),
    EXCEEDED("exceeded"),
    SOME_KILLED("some-killed"),
    NO_WORK("no-work"),
    DID_NOTHING("did-nothing"),
    FEEDS_GPU("feeds-gpu"),
    PHASES("phases"),
    GROWING("growing"),
    UNTRACKED("untracked"),
    NO_LINE("no-line"),
    /** The request is not recorded, so the value is only what would have been enough. */
    SIZED("sized"),
    SCALES("scales");

    private final String code;

    Reason(String code) {
        this.code = code;
    }

    public String code() {
        return code;
    }

    /** Whether the request may well be too large or too small, although it stays. */
    boolean doubtsRequest() {
        return switch (this) {
            case TOO_UNCERTAIN,
                    RETRIED,
                    KILLED_WITH_LESS,
                    TOO_SHORT,
                    PARTITION_LIMIT,
                    SOME_KILLED,
                    EXCEEDED,
                    TASKS,
                    FOR_MEMORY,
                    SMALLEST,
                    PAGE_CACHE,
                    DID_NOTHING,
                    PHASES,
                    GROWING,
                    FEEDS_GPU -> true;
            default -> false;
        };
    }
}
