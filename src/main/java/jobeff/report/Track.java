package jobeff.report;

import static jobeff.model.Amount.known;

import java.util.List;
import jobeff.model.Resources;
import jobeff.model.Timeline;

/** One resource of a {@link Timeline}, as it is drawn. */
public enum Track {
    CPU("CPU"),
    MEMORY("Memory"),
    GPU("GPU");

    private static final String EIGHTHS = "▁▂▃▄▅▆▇█";

    /** Below this share, use is drawn as none. One busy core of 256 is above it. */
    private static final double NEXT_TO_NONE = 0.003;

    private final String label;

    Track(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** Those that are known at some time. */
    public static List<Track> knownIn(Timeline timeline) {
        return List.of(values()).stream()
                .filter(track -> timeline.points().stream().anyMatch(point -> !Double.isNaN(track.use(point))))
                .toList();
    }

    /** Cores, bytes, or the mean share of the GPUs; NaN where it is not known. */
    public double use(Timeline.Moment point) {
        return switch (this) {
            case CPU -> point.cpusBusy();
            case MEMORY -> known(point.memoryBytes()) ? (double) point.memoryBytes() : Double.NaN;
            case GPU -> point.meanGpuUse();
        };
    }

    /** The height of each of {@code width} even stretches, from 0 to 1; NaN where it is not known. */
    public double[] heights(Timeline timeline, Resources held, int width) {
        double top = top(timeline, held);
        return timeline.resampled(0, timeline.lengthMillis(), width).points().stream()
                .mapToDouble(point -> Math.min(1, use(point) / Math.max(top, Double.MIN_NORMAL)))
                .toArray();
    }

    /** A line of {@code width} cells. A full cell is all that was held, "_" is no use, and a gap is unknown. */
    public String sparkline(Timeline timeline, Resources held, int width) {
        StringBuilder line = new StringBuilder();
        for (double height : heights(timeline, held, width)) {
            line.append(cell(height));
        }
        return line.toString();
    }

    private static char cell(double height) {
        if (Double.isNaN(height)) {
            return ' ';
        }
        return height < NEXT_TO_NONE ? '_' : EIGHTHS.charAt((int) Math.max(1, Math.round(8 * height)) - 1);
    }

    /** What the full height stands for, in words. */
    public String scale(Timeline timeline, Resources held) {
        double top = top(timeline, held);
        boolean peak = allocation(held) <= 0;
        return switch (this) {
            case CPU -> peak ? "peak " + words(top) : Human.count(held.cpus(), "core");
            case MEMORY -> (peak ? "peak " : "") + words(top);
            case GPU ->
                Human.count(
                        timeline.points().stream()
                                .mapToInt(point -> point.gpuUse().size())
                                .max()
                                .orElse(0),
                        "GPU");
        };
    }

    /** An amount of use, in words. */
    public String words(double use) {
        return switch (this) {
            case CPU -> Human.number(use) + " cores";
            case MEMORY -> Human.shortBytes(Math.round(use));
            case GPU -> Human.percent(use);
        };
    }

    private long allocation(Resources held) {
        return switch (this) {
            case CPU -> held.cpus();
            case MEMORY -> held.memoryBytes();
            case GPU -> 1;
        };
    }

    /** A command that ran with no scheduler held nothing, so its own peak is the top. */
    private double top(Timeline timeline, Resources held) {
        if (allocation(held) > 0) {
            return (double) allocation(held);
        }
        return timeline.points().stream()
                .mapToDouble(this::use)
                .filter(use -> !Double.isNaN(use))
                .max()
                .orElse(0);
    }
}
