package jobeff.analysis.queue;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jobeff.model.Site;
import jobeff.model.Threshold;

/** A verdict on the whole queue, with its reasons, the gravest first. */
public record Health(List<Breach> reasons) {
    /** With a monitoring plugin's exit codes. */
    public enum Level {
        OK(0),
        WARNING(1),
        CRITICAL(2);

        private final int code;

        Level(int code) {
            this.code = code;
        }

        public int code() {
            return code;
        }
    }

    /** What is checked. */
    public enum Check {
        CPU_EFFICIENCY_PERCENT,
        HELD_JOBS,
        MEMORY_RATIO,
        MEAN_WAIT_SECONDS,
        PARTLY_SEEN
    }

    /** A value on the wrong side of its threshold. */
    public record Breach(Check check, Level level, double value, double threshold) {}

    public Level level() {
        return reasons.isEmpty() ? Level.OK : reasons.get(0).level;
    }

    /** A queue that was only partly seen is not known to be well. */
    public Health partlySeen() {
        return new Health(Stream.concat(reasons.stream(), Stream.of(new Breach(Check.PARTLY_SEEN, Level.WARNING, 0, 0)))
                .toList());
    }

    static Health of(Load load, Site site) {
        List<Breach> reasons = new ArrayList<>();
        double percent = requireNonNullElse(load.cpuEfficiency(), Double.NaN) * 100;
        boolean poor = percent < site.threshold(Threshold.QUEUE_EFFICIENCY_CRITICAL_PERCENT);
        double least = site.threshold(
                poor ? Threshold.QUEUE_EFFICIENCY_CRITICAL_PERCENT : Threshold.QUEUE_EFFICIENCY_WARNING_PERCENT);
        if (percent < least) {
            reasons.add(
                    new Breach(Check.CPU_EFFICIENCY_PERCENT, poor ? Level.CRITICAL : Level.WARNING, percent, least));
        }
        double held = (double) load.jobs(QueueStatus.HELD);
        boolean many = held > site.threshold(Threshold.QUEUE_HELD_CRITICAL);
        double most = site.threshold(many ? Threshold.QUEUE_HELD_CRITICAL : Threshold.QUEUE_HELD_WARNING);
        if (held > most) {
            reasons.add(new Breach(Check.HELD_JOBS, many ? Level.CRITICAL : Level.WARNING, held, most));
        }
        Double memory = load.memoryRatio();
        double mostMemory = site.threshold(Threshold.QUEUE_MEMORY_WARNING_RATIO);
        if (memory != null && memory > mostMemory) {
            reasons.add(new Breach(Check.MEMORY_RATIO, Level.WARNING, memory, mostMemory));
        }
        Double wait = load.meanWait();
        double longest = site.threshold(Threshold.QUEUE_WAIT_CRITICAL_SECONDS);
        if (wait != null && wait >= longest) {
            reasons.add(new Breach(Check.MEAN_WAIT_SECONDS, Level.CRITICAL, wait, longest));
        }
        reasons.sort(Comparator.comparingInt(reason -> -reason.level.code));
        return new Health(List.copyOf(reasons));
    }
}
