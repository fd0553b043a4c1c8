package jobeff.analysis.queue;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jobeff.model.Site;
import jobeff.model.Threshold;

/** A verdict on the whole queue, with its reasons, the gravest first. */
public record Health(Level level, List<String> reasons) {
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

    /** A queue that was only partly seen is not known to be well. */
    public Health partlySeen() {
        return new Health(
                level == Level.OK ? Level.WARNING : level,
                Stream.concat(reasons.stream(), Stream.of("part of the queue could not be read"))
                        .toList());
    }

    public static Health of(Load load, Site site) {
        List<String> critical = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        Double efficiency = load.cpuEfficiency();
        if (efficiency != null) {
            double grave = site.threshold(Threshold.QUEUE_EFFICIENCY_CRITICAL_PERCENT);
            double limit =
                    efficiency * 100 < grave ? grave : site.threshold(Threshold.QUEUE_EFFICIENCY_WARNING_PERCENT);
            if (efficiency * 100 < limit) {
                (limit == grave ? critical : warnings)
                        .add("CPU efficiency is "
                                + plain(Math.min(Math.rint(efficiency * 1000), Math.ceil(limit * 10) - 1) / 10)
                                + "%, under " + plain(limit) + "%");
            }
        }
        long held = load.jobs(QueueStatus.HELD);
        boolean manyHeld = held > site.threshold(Threshold.QUEUE_HELD_CRITICAL);
        double heldLimit = site.threshold(manyHeld ? Threshold.QUEUE_HELD_CRITICAL : Threshold.QUEUE_HELD_WARNING);
        if (held > heldLimit) {
            (manyHeld ? critical : warnings).add(held + " jobs are held, over " + plain(heldLimit));
        }
        Double memory = load.memoryRatio();
        if (memory != null && memory > site.threshold(Threshold.QUEUE_MEMORY_WARNING_RATIO)) {
            warnings.add("running jobs use " + plain(Math.ceil(memory * 100) / 100)
                    + " times the memory that they asked for");
        }
        Double wait = load.meanWait();
        if (wait != null && wait >= site.threshold(Threshold.QUEUE_WAIT_CRITICAL_SECONDS)) {
            critical.add("running jobs waited " + plain(Math.floor(wait / 360) / 10) + " hours on average");
        }
        Level level = !critical.isEmpty() ? Level.CRITICAL : !warnings.isEmpty() ? Level.WARNING : Level.OK;
        return new Health(
                level, Stream.concat(critical.stream(), warnings.stream()).toList());
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
