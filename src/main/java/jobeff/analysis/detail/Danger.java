package jobeff.analysis.detail;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Run;

/** What threatens a job that still runs. */
public enum Danger {
    NO_WORK,
    MEMORY,
    TIME;

    private static final double NEAR_MEMORY = 0.9;
    private static final double NEAR_TIME = 0.85;

    public static List<Danger> of(Run run) {
        if (run.state() != JobState.RUNNING || run.has(Note.RUNAWAY)) {
            return List.of();
        } else if (run.didNoWork()) {
            return List.of(NO_WORK);
        }
        return Stream.of(MEMORY, TIME)
                .filter(danger -> danger == TIME
                        ? requireNonNullElse(run.timeEfficiency(), 0.0) >= NEAR_TIME
                        : requireNonNullElse(run.memoryEfficiency(), 0.0) >= NEAR_MEMORY
                                && !run.has(Note.MEMORY_UPPER_BOUND))
                .toList();
    }
}
