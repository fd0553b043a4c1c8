package jobeff.column;

import jobeff.model.Note;
import jobeff.model.Run;

/** The signs that mark a run's figures as bounds or estimates. */
public final class Bounds {
    private Bounds() {}

    public static String cpu(Run run) {
        return run.has(Note.CPU_LOWER_BOUND) ? "≥" : "";
    }

    public static String memory(Run run) {
        boolean lower = run.has(Note.MEMORY_LOWER_BOUND);
        boolean upper = run.has(Note.MEMORY_UPPER_BOUND);
        return run.has(Note.TASK_MEMORY_MISSING) || (lower && upper) ? "~" : lower ? "≥" : upper ? "≤" : "";
    }

    /** For what is left when such a figure is taken away. */
    static String opposite(String mark) {
        return mark.equals("≥") ? "≤" : mark.equals("≤") ? "≥" : mark;
    }
}
