package jobeff.analysis.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import jobeff.analysis.diagnosis.Stretches.Piece;
import jobeff.model.Amount;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** Finds memory that rises steadily to the end of a run, fast enough to matter. */
final class MemoryGrowth {
    /** The first third of a run is left out, since most programs grow while they load their data. */
    private static final double WATCHED = 2.0 / 3;

    private static final int PARTS = 8;

    /** Each part must add this much of the mean rise, so one jump, or a curve that levels off, is no growth. */
    private static final double STEADY = 0.5;

    private static final double LEAST_RISE = 0.1;

    /** A run that has ended matters only if one this many times as long would reach the limit. */
    private static final double HORIZON = 3;

    private MemoryGrowth() {}

    static Episode.@Nullable Growth of(Run run, Stretches whole) {
        long limit = run.job().allocated().memoryBytes();
        List<Piece> medians = medians(whole);
        if (limit <= 0 || medians.size() < PARTS) {
            return null;
        }
        Piece first = medians.get(0);
        Piece last = medians.get(PARTS - 1);
        double rise = bytes(last) - bytes(first);
        if (rise < LEAST_RISE * bytes(last) || rise <= 0 || !steady(medians, rise / (PARTS - 1))) {
            return null;
        }
        double rate = rise / (last.to() - first.to());
        double limitAt = last.to() + ((double) limit - bytes(last)) / rate;
        return limitAt <= horizon(run, whole.to()) ? new Episode.Growth(rate, Math.round(limitAt)) : null;
    }

    private static double horizon(Run run, double seconds) {
        long timeLimit = run.job().times().limit();
        if (timeLimit <= 0) {
            return HORIZON * seconds;
        }
        return run.state().finished() ? HORIZON * seconds : (double) timeLimit;
    }

    private static boolean steady(List<Piece> medians, double meanRise) {
        for (int part = 1; part < PARTS; part++) {
            if (bytes(medians.get(part)) - bytes(medians.get(part - 1)) < STEADY * meanRise) {
                return false;
            }
        }
        return true;
    }

    /** One for each part that has a known point. A median is not moved by a spike. */
    private static List<Piece> medians(Stretches whole) {
        Stretches known = whole.where(use -> Amount.known(use.memoryBytes()));
        double length = WATCHED * whole.to() / PARTS;
        List<Piece> medians = new ArrayList<>();
        for (int back = PARTS; back > 0; back--) {
            List<Piece> sorted =
                    known.between(whole.to() - back * length, whole.to() - (back - 1) * length).all().stream()
                            .sorted(Comparator.comparingDouble(MemoryGrowth::bytes))
                            .toList();
            if (!sorted.isEmpty()) {
                medians.add(sorted.get(sorted.size() / 2));
            }
        }
        return medians;
    }

    private static double bytes(Piece stretch) {
        return (double) stretch.use().memoryBytes();
    }
}
