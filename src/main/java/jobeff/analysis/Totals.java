package jobeff.analysis;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.RunRow;
import jobeff.model.Amount;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Prices;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/** Sums over the runs that started and ended. A sum to which no run could add is unknown. */
@SuppressWarnings("EnumOrdinal")
public final class Totals implements Tally<Totals> {
    private static final int SUMS = Sum.values().length;

    private final double[] sums = new double[SUMS];

    /** A bit for each sum to which some run has added. */
    private long added;

    private long runs;
    private long neverStarted;
    private long unfinished;
    private long running;
    private long held;
    private final Waits waits = new Waits();
    private @Nullable Prices prices;
    private boolean mixedCurrencies;

    /** The settings that the runs went by, each once. */
    private final List<Site> sites = new ArrayList<>(1);

    @Override
    public void add(RunRow run) {
        if (!run.state().finished()) {
            unfinished += run.amount(Figure.JOBS);
            held += run.state() == JobState.HELD ? run.amount(Figure.JOBS) : 0;
            running += run.state() == JobState.PENDING || run.state() == JobState.HELD ? 0 : run.amount(Figure.JOBS);
        } else if (!run.started()) {
            neverStarted += run.amount(Figure.JOBS);
        } else {
            runs++;
            Site site = run.site();
            Site.Partition partition = site.partitions().isEmpty() ? null : run.partition();
            addSite(site);
            addHeld(run, partition);
            addWaste(run, site.weights(), partition != null && partition.wholeNode());
            addOutcome(run, site.pricesOn(partition));
            Energy energy = partition == null ? null : Energy.of(run);
            if (energy != null) {
                addEnergy(run, energy);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Each cluster's settings are one object.
    private void addSite(Site site) {
        for (int index = 0; index < sites.size(); index++) {
            if (sites.get(index) == site) {
                return;
            }
        }
        sites.add(site);
    }

    /** A setting, where all the runs went by the same. */
    public <T> @Nullable T common(Function<Site, @Nullable T> setting) {
        return agree(setting) && !sites.isEmpty() ? setting.apply(sites.get(0)) : null;
    }

    private boolean agree(Function<Site, ?> setting) {
        return sites.size() < 2 || sites.stream().map(setting).distinct().count() == 1;
    }

    private void addHeld(RunRow run, Site.@Nullable Partition partition) {
        double cores = run.get(Figure.CORE_SECONDS);
        double gpus = run.get(Figure.GPU_SECONDS);
        double elapsed = run.get(Figure.ELAPSED);
        double limit = run.get(Figure.LIMIT);
        plus(Sum.CORE_SECONDS, cores);
        plus(Sum.GPU_SECONDS, gpus);
        plus(Sum.NODE_SECONDS, run.get(Figure.NODE_SECONDS));
        plus(Sum.MEMORY_GIB_SECONDS, run.get(Figure.GIB_SECONDS));
        plus(Sum.BILLING_SECONDS, run.get(Figure.BILLING_SECONDS));
        plus(Sum.LOST_CORE_SECONDS, run.get(Figure.LOST_CORE_SECONDS));
        plus(Sum.ELAPSED_SECONDS, elapsed);
        if (elapsed >= 0 && limit > 0) {
            plus(Sum.LIMIT_SECONDS, limit);
            plus(Sum.LIMITED_SECONDS, Math.min(elapsed, limit));
        }
        boolean onGpus = (partition != null && partition.gpu() != null) ? partition.gpu() : run.get(Figure.GPUS) > 0;
        plus(Sum.CHARGED_CORE_SECONDS, onGpus ? 0 : cores);
        plus(Sum.CHARGED_GPU_SECONDS, onGpus ? gpus : 0);
    }

    private void addWaste(RunRow run, Site.Weights weights, boolean wholeNode) {
        double cores = run.get(Figure.CORE_SECONDS);
        double cpu = run.get(Figure.CPU_WASTE);
        plus(Sum.CPU_SECONDS, Math.rint(run.get(Figure.CPU_SECONDS) * 1000));
        if (cpu >= 0) {
            plus(Sum.MEASURED_CORE_SECONDS, cores);
            plus(Sum.CPU_RUNS, 1);
            plus(Sum.CPU_WASTE, Math.rint(cpu * 1000));
            plus(Sum.UNCERTAIN_WASTE, run.has(Note.CPU_LOWER_BOUND) ? Math.rint(cpu * 1000) : 0);
            plusWeighted(Sum.WEIGHTED_CPU_WASTE, cpu * weights.cpu());
        }
        double unused = run.get(Figure.UNUSED_GIB_SECONDS);
        if (unused >= 0) {
            plus(Sum.MEASURED_MEMORY, run.get(Figure.GIB_SECONDS));
            plus(Sum.MEMORY_RUNS, 1);
            plus(Sum.MEMORY_RUNS_CORE_SECONDS, cores);
            plus(Sum.UNUSED_MEMORY, unused);
            double gibSeconds = run.get(Figure.ELAPSED) / Amount.GIB;
            plus(Sum.NEEDED_MEMORY, run.get(Figure.NEEDED_BYTES) * gibSeconds);
            plus(Sum.REQUESTED_MEMORY, run.get(Figure.REQUESTED_BYTES) * gibSeconds);
        }
        double memory = wholeNode ? 0 : unused;
        if (memory >= 0) {
            plus(Sum.MEMORY_WASTE, memory);
            plus(
                    Sum.UNCERTAIN_MEMORY_WASTE,
                    run.has(Note.MEMORY_LOWER_BOUND) || run.has(Note.TASK_MEMORY_MISSING) ? memory : 0);
            plusWeighted(Sum.WEIGHTED_MEMORY_WASTE, memory * weights.memory());
        }
        double gpu = run.get(Figure.GPU_WASTE);
        if (gpu >= 0) {
            plus(Sum.GPU_WASTE, gpu);
            plusWeighted(Sum.WEIGHTED_GPU_WASTE, gpu * weights.gpu());
            if (run.get(Figure.GPU_EFFICIENCY) >= 0) {
                plus(Sum.AVERAGED_GPU_SECONDS, run.get(Figure.GPU_SECONDS));
                plus(Sum.BUSY_GPU_SECONDS, run.get(Figure.GPU_SECONDS) - gpu);
            }
        }
        if (run.get(Figure.GPU_PEAK) >= 0) {
            plus(Sum.SAMPLED_GPU_SECONDS, run.get(Figure.GPU_SECONDS));
        }
    }

    private void plusWeighted(Sum part, double amount) {
        plus(part, amount);
        plus(Sum.WEIGHTED_WASTE, amount);
    }

    private void addOutcome(RunRow run, Prices own) {
        plus(Sum.FAILED_RUNS, run.state().failure() && !run.succeeded() ? 1 : 0);
        waits.add(run.waitSeconds());
        double bill = own.given() ? run.get(Figure.BILL) : Double.NaN;
        plus(Sum.UNPRICED_RUNS, bill >= 0 ? 0 : 1);
        if (bill >= 0) {
            addPrices(own);
            plus(Sum.BILL, bill);
            plus(Sum.WASTED_BILL, run.get(Figure.WASTED_BILL));
        }
    }

    /** Interpolated, as {@link Distribution#quantile} is. */
    public @Nullable Double waitQuantile(double share) {
        return Distribution.quantile(waits::ranked, waits.size(), share);
    }

    private void addPrices(@Nullable Prices more) {
        mixedCurrencies |= prices != null && more != null && !Objects.equals(prices.currency(), more.currency());
        prices = prices == null ? more : prices;
    }

    /** That of the prices. */
    public @Nullable String currency() {
        return prices == null || mixedCurrencies ? null : prices.currency();
    }

    private void addEnergy(RunRow run, Energy energy) {
        Site.Power power = run.site().power();
        plus(Sum.CPU_KWH, energy.cpu());
        plus(Sum.GPU_KWH, energy.gpu());
        plus(Sum.MEMORY_KWH, energy.memory());
        plus(Sum.OVERHEAD_KWH, energy.overhead());
        plus(Sum.KWH, Sum.GRAMS, Sum.COST, energy.kwh(), power);
        plus(Sum.FAILED_KWH, Sum.FAILED_GRAMS, Sum.FAILED_COST, run.succeeded() ? 0 : energy.kwh(), power);
        plus(Sum.UNNEEDED_KWH, Sum.UNNEEDED_GRAMS, Sum.UNNEEDED_COST, energy.unneeded(), power);
        plus(Sum.ENERGY_RUNS, 1.0);
        plus(Sum.FULL_USE_RUNS, energy.assumedFullUse() ? 1.0 : 0.0);
        plus(Sum.ONE_GPU_RUNS, energy.assumedOneGpu() ? 1.0 : 0.0);
    }

    private void plus(Sum energy, Sum grams, Sum cost, double kwh, Site.Power power) {
        plus(energy, kwh);
        plus(grams, kwh * requireNonNullElse(power.gramsPerKwh(), Double.NaN));
        plus(cost, kwh * requireNonNullElse(power.costPerKwh(), Double.NaN));
    }

    private void plus(Sum sum, double amount) {
        if (!Double.isNaN(amount)) {
            sums[sum.ordinal()] += amount;
            added |= 1L << sum.ordinal();
        }
    }

    @Override
    public void merge(Totals later) {
        for (int index = 0; index < SUMS; index++) {
            sums[index] += later.sums[index];
        }
        added |= later.added;
        runs += later.runs;
        waits.merge(later.waits);
        addPrices(later.prices);
        mixedCurrencies |= later.mixedCurrencies;
        later.sites.forEach(this::addSite);
        neverStarted += later.neverStarted;
        unfinished += later.unfinished;
        running += later.running;
        held += later.held;
    }

    public @Nullable Double get(Sum sum) {
        if ((sum.money() && !agree(site -> site.power().currency()))
                || (mixedCurrencies && (sum == Sum.BILL || sum == Sum.WASTED_BILL))) {
            return null;
        }
        if ((added >> sum.ordinal() & 1) != 0) {
            return sums[sum.ordinal()] / (sum.adding() == Sum.Adding.MILLIS ? 1000 : 1);
        }
        boolean noGpusToWaste =
                (sum == Sum.GPU_WASTE || sum == Sum.WEIGHTED_GPU_WASTE) && Objects.equals(get(Sum.GPU_SECONDS), 0.0);
        boolean nothingToAdd = sum.adding() == Sum.Adding.SUBSET || (runs == 0 && sum.adding() != Sum.Adding.ESTIMATE);
        return noGpusToWaste || nothingToAdd ? Double.valueOf(0) : null;
    }

    /** The sum, for a comparison or a picture in which unknown may count as nothing. */
    public double orZero(Sum sum) {
        return requireNonNullElse(get(sum), 0.0);
    }

    public @Nullable Double ratio(Sum part, Sum whole) {
        return Amount.ratio(get(part), get(whole));
    }

    public @Nullable Double cpuEfficiency() {
        return rest(ratio(Sum.CPU_WASTE, Sum.MEASURED_CORE_SECONDS));
    }

    public @Nullable Double memoryEfficiency() {
        return rest(ratio(Sum.UNUSED_MEMORY, Sum.MEASURED_MEMORY));
    }

    private static @Nullable Double rest(@Nullable Double share) {
        return share == null ? null : 1 - share;
    }

    public long runs() {
        return runs;
    }

    public long neverStarted() {
        return neverStarted;
    }

    public long unfinished() {
        return unfinished;
    }

    /** The part of the unfinished jobs that is not waiting. */
    public long running() {
        return running;
    }

    /** The part of the unfinished jobs that is on hold. */
    public long held() {
        return held;
    }

    /** The runs that a sum covers, where the others would matter to it; null where it stands for all. */
    public @Nullable Long partOfRuns(Sum sum) {
        double covered = switch (sum) {
            case BILL, WASTED_BILL -> runs - orZero(Sum.UNPRICED_RUNS);
            case KWH, GRAMS, COST -> orZero(Sum.ENERGY_RUNS);
            case CPU_SECONDS, CPU_WASTE -> nearlyAll(Sum.MEASURED_CORE_SECONDS) ? runs : orZero(Sum.CPU_RUNS);
            case MEMORY_WASTE, UNUSED_MEMORY ->
                nearlyAll(Sum.MEMORY_RUNS_CORE_SECONDS) ? runs : orZero(Sum.MEMORY_RUNS);
            default -> runs;
        };
        return covered < runs && get(sum) != null ? Long.valueOf(Math.round(covered)) : null;
    }

    /** Runs too short to be measured are many, and hold next to nothing. */
    private boolean nearlyAll(Sum coreSeconds) {
        return orZero(coreSeconds) >= 0.995 * orZero(Sum.CORE_SECONDS);
    }
}
