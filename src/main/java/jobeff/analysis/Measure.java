package jobeff.analysis;

import java.util.Locale;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.RunRow;

/** The figures of a run whose distribution a summary gives. */
public enum Measure {
    WAIT_SECONDS,
    ELAPSED_SECONDS,
    TIME_EFFICIENCY,
    CPU_EFFICIENCY,
    MEM_EFFICIENCY,
    CORE_SECONDS,
    MEM_GIB_SECONDS,
    GPU_SECONDS,
    NODE_SECONDS;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** NaN where it is unknown. */
    public double of(RunRow run) {
        return switch (this) {
            case WAIT_SECONDS -> run.waitSeconds();
            case ELAPSED_SECONDS -> run.get(Figure.ELAPSED);
            case TIME_EFFICIENCY -> run.ratio(Figure.ELAPSED, Figure.LIMIT);
            case CPU_EFFICIENCY -> run.ratio(Figure.CPU_SECONDS, Figure.CORE_SECONDS);
            case MEM_EFFICIENCY -> run.ratio(Figure.PEAK_BYTES, Figure.MEMORY_BYTES);
            case CORE_SECONDS -> run.get(Figure.CORE_SECONDS);
            case MEM_GIB_SECONDS -> run.get(Figure.GIB_SECONDS);
            case GPU_SECONDS -> run.get(Figure.GPU_SECONDS);
            case NODE_SECONDS -> run.get(Figure.NODE_SECONDS);
        };
    }

    /** Whether its values can be added up. */
    public boolean amount() {
        return this != TIME_EFFICIENCY && this != CPU_EFFICIENCY && this != MEM_EFFICIENCY;
    }
}
