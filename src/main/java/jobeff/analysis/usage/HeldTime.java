package jobeff.analysis.usage;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import jobeff.model.Run;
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
    static HeldTime of(Run run) {
        Run.Held held = run.held();
        Double cpu = run.used().cpuSeconds();
        Double busy =
                cpu == null || held.coreSeconds() == null ? null : Double.valueOf(Math.min(cpu, held.coreSeconds()));
        HeldTime time = new HeldTime();
        time.set(Quantity.CORES, held.coreSeconds());
        time.set(Quantity.BUSY_CORES, busy);
        time.set(Quantity.UNMEASURED_CORES, busy == null ? held.coreSeconds() : Double.valueOf(0));
        time.set(Quantity.GIB, held.memoryGibSeconds());
        time.set(Quantity.BUSY_GIB, share(held.memoryGibSeconds(), run.memoryEfficiency()));
        time.set(Quantity.GPUS, held.gpuSeconds());
        time.set(Quantity.BUSY_GPUS, share(held.gpuSeconds(), run.used().gpuEfficiency()));
        time.set(Quantity.BILLING, held.billingSeconds());
        time.set(Quantity.COST, run.prices().cost(held));
        return time;
    }

    private static @Nullable Double share(@Nullable Double whole, @Nullable Double share) {
        return whole == null || share == null ? null : whole * Math.min(1, share);
    }

    private void set(Quantity quantity, @Nullable Double amount) {
        sums[quantity.ordinal()] = amount == null ? Double.NaN : amount;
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
