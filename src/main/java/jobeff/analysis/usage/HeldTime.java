package jobeff.analysis.usage;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import jobeff.analysis.Measure;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.RunRow;
import org.jspecify.annotations.Nullable;

/** Resource-seconds, in fractions of runs. A sum to which no run could add is unknown. */
@SuppressWarnings("EnumOrdinal")
public final class HeldTime {
    private static final int QUANTITIES = Quantity.values().length;
    private final double[] sums = new double[QUANTITIES];

    /** What is added up. */
    public enum Quantity {
        CORES,
        BUSY_CORES,
        UNMEASURED_CORES,
        GIB,
        BUSY_GIB,
        GPUS,
        BUSY_GPUS,
        BILLING,
        COST
    }

    HeldTime() {
        Arrays.fill(sums, Double.NaN);
    }

    /** For a time in which nothing ran. */
    static HeldTime idle() {
        HeldTime idle = new HeldTime();
        Arrays.fill(idle.sums, 0, Quantity.BILLING.ordinal(), 0);
        return idle;
    }

    /** Busy time counts only up to what was held. */
    static HeldTime of(RunRow run) {
        double cores = run.get(Figure.CORE_SECONDS);
        double busy = Math.min(run.get(Figure.CPU_SECONDS), cores);
        HeldTime time = new HeldTime();
        time.set(Quantity.CORES, cores);
        time.set(Quantity.BUSY_CORES, busy);
        time.set(Quantity.UNMEASURED_CORES, Double.isNaN(busy) ? cores : 0);
        time.set(Quantity.GIB, run.get(Figure.GIB_SECONDS));
        time.set(Quantity.BUSY_GIB, run.get(Figure.GIB_SECONDS) * Math.min(1, Measure.MEM_EFFICIENCY.of(run)));
        time.set(Quantity.GPUS, run.get(Figure.GPU_SECONDS));
        time.set(Quantity.BUSY_GPUS, run.get(Figure.GPU_SECONDS) * Math.min(1, run.get(Figure.GPU_EFFICIENCY)));
        time.set(Quantity.BILLING, run.get(Figure.BILLING_SECONDS));
        time.set(Quantity.COST, run.get(Figure.BILL));
        return time;
    }

    private void set(Quantity quantity, double amount) {
        sums[quantity.ordinal()] = amount;
    }

    void add(HeldTime other, double share) {
        for (int index = 0; index < QUANTITIES; index++) {
            if (!Double.isNaN(other.sums[index])) {
                sums[index] = (Double.isNaN(sums[index]) ? 0 : sums[index]) + share * other.sums[index];
            }
        }
    }

    public @Nullable Double get(Quantity quantity) {
        return Double.isNaN(sums[quantity.ordinal()]) ? null : sums[quantity.ordinal()];
    }

    public double orZero(Quantity quantity) {
        return requireNonNullElse(get(quantity), 0.0);
    }
}
