package jobeff.cli.option;

import static jobeff.cli.option.Options.Listed.USUAL;

import jobeff.model.Failure;
import org.jspecify.annotations.Nullable;

/** Keeps the runs or groups that waste. */
public final class WasteOptions extends Options {
    private final Option<Double> below;
    private final Option<Double> minWaste;

    public WasteOptions(String rows) {
        below = value(USUAL, "--below", "PERCENT", Double.class, "Only " + rows + " under this CPU efficiency.");
        minWaste = value(
                USUAL, "--min-waste", "HOURS", Double.class, "Only " + rows + " that wasted this many core-hours.");
    }

    public boolean given() {
        return below.given() || minWaste.given();
    }

    public @Nullable Double belowFraction() {
        Double percent = below.get();
        if (percent != null && !(percent > 0)) {
            throw Failure.usage("--below takes a percentage above 0");
        }
        return percent == null ? null : percent / 100;
    }

    public @Nullable Double leastCoreSeconds() {
        Double hours = minWaste.get();
        if (hours != null && !(hours >= 0)) {
            throw Failure.usage("--min-waste takes a number of core-hours");
        }
        return hours == null ? null : hours * 3600;
    }
}
