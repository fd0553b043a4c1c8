package jobeff.analysis;

import java.util.Locale;
import java.util.function.Function;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** The figures of a run whose distribution a summary gives. */
public enum Measure {
    WAIT_SECONDS(Run::waitSeconds, true),
    ELAPSED_SECONDS(Run::elapsedSeconds, true),
    TIME_EFFICIENCY(Run::timeEfficiency, false),
    CPU_EFFICIENCY(Run::cpuEfficiency, false),
    MEM_EFFICIENCY(Run::memoryEfficiency, false),
    CORE_SECONDS(run -> run.held().coreSeconds(), true),
    MEM_GIB_SECONDS(run -> run.held().memoryGibSeconds(), true),
    GPU_SECONDS(run -> run.held().gpuSeconds(), true),
    NODE_SECONDS(run -> run.held().nodeSeconds(), true);

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<Run, @Nullable Number> value;

    private final boolean amount;

    Measure(Function<Run, @Nullable Number> value, boolean amount) {
        this.value = value;
        this.amount = amount;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public @Nullable Number of(Run run) {
        return value.apply(run);
    }

    /** Whether its values can be added up. */
    public boolean amount() {
        return amount;
    }
}
