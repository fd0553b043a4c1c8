package jobeff.model;

import java.util.Locale;

/** What {@code notify} writes to users about. A habit needs both a bad share and a large amount. */
public enum Habit {
    LOW_CPU_EFFICIENCY("core-hours", 70, 500),
    SERIAL("core-hours", 50, 200),
    IDLE_NODES("core-hours", 40, 200),
    UNUSED_MEMORY("GiB-hours", 80, 5000),
    IDLE_GPUS("GPU-hours", 50, 24),
    LOW_GPU_EFFICIENCY("GPU-hours", 75, 50),
    MEMORY_PER_GPU("GiB-hours", 70, 5000),
    CORES_PER_GPU("core-hours", 70, 500),
    TIME_LIMIT("core-hours", 90, 50_000),
    REPEATED_FAILURES("core-hours", 50, 100),
    TINY_JOBS("runs", 80, 5000);

    private final String unit;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Trigger usual;

    /**
     * From where a habit is worth a mail.
     *
     * @param percent the bad share of a workload
     * @param amount in the habit's unit, over all such workloads of a user
     * @param perGpu the cores or GiB for each GPU that are never too many
     */
    public record Trigger(boolean on, double percent, double amount, double perGpu) {}

    Habit(String unit, double percent, double amount) {
        this.unit = unit;
        usual = new Trigger(true, percent, amount, unit.startsWith("GiB") ? 128 : 16);
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String unit() {
        return unit;
    }

    public Trigger usual() {
        return usual;
    }
}
