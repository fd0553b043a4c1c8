package jobeff.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import jobeff.model.Amount;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Prices;
import jobeff.model.Run;
import jobeff.model.Site;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/** Sums over the runs that started and ended. A sum to which no run could add is unknown. */
@SuppressWarnings("EnumOrdinal")
public final class Totals implements Tally<Totals> {
    private static final int SUMS = Sum.values().length;

    private final double[] sums = new double[SUMS];
    private final boolean[] added = new boolean[SUMS];
    private long runs;
    private long neverStarted;
    private long unfinished;
    private long running;
    private final IntArrayList waits = new IntArrayList();
    private boolean waitsSorted;
    private @Nullable Prices prices;
    private boolean mixedCurrencies;

    /** The settings that the runs went by, each once. */
    private final List<Site> sites = new ArrayList<>(1);

    @Override
    public void add(Run run, long handle) {
        add(run);
    }

    public void add(Run run) {
        if (!run.state().finished()) {
            unfinished += run.jobs();
            running += run.state() == JobState.PENDING || run.state() == JobState.HELD ? 0 : run.jobs();
        } else if (!run.job().started()) {
            neverStarted += run.jobs();
        } else {
            runs++;
            addSite(run.site());
            addHeld(run);
            addWaste(run);
            addOutcome(run);
            Energy energy = Energy.of(run);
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

    private void addHeld(Run run) {
        Run.Held held = run.held();
        plus(Sum.CORE_SECONDS, held.coreSeconds());
        plus(Sum.NODE_SECONDS, held.nodeSeconds());
        plus(Sum.GPU_SECONDS, held.gpuSeconds());
        plus(Sum.MEMORY_GIB_SECONDS, held.memoryGibSeconds());
        plus(Sum.BILLING_SECONDS, held.billingSeconds());
        plus(Sum.LOST_CORE_SECONDS, run.lostCoreSeconds());
        Times times = run.job().times();
        if (known(times.elapsed())) {
            plus(Sum.ELAPSED_SECONDS, (double) times.elapsed());
            if (times.limit() > 0) {
                plus(Sum.LIMIT_SECONDS, (double) times.limit());
                plus(Sum.LIMITED_SECONDS, (double) Math.min(times.elapsed(), times.limit()));
            }
        }
        Site.Partition partition = run.partition();
        boolean onGpus = (partition != null && partition.gpu() != null)
                ? partition.gpu()
                : run.job().allocated().gpus() > 0;
        plus(
                onGpus ? Sum.CHARGED_GPU_SECONDS : Sum.CHARGED_CORE_SECONDS,
                onGpus ? held.gpuSeconds() : held.coreSeconds());
        plus(onGpus ? Sum.CHARGED_CORE_SECONDS : Sum.CHARGED_GPU_SECONDS, 0.0);
    }

    private void addWaste(Run run) {
        Run.Held held = run.held();
        Site.Weights weights = run.site().weights();
        Double cpuSeconds = run.used().cpuSeconds();
        if (cpuSeconds != null) {

            plus(Sum.CPU_SECONDS, Math.rint(cpuSeconds * 1000));
        }
        Double cpu = run.cpuWaste();
        if (cpu != null) {
            plus(Sum.MEASURED_CORE_SECONDS, held.coreSeconds());
            plus(Sum.CPU_RUNS, 1.0);
            plus(Sum.CPU_WASTE, Math.rint(cpu * 1000));
            plus(Sum.UNCERTAIN_WASTE, run.has(Note.CPU_LOWER_BOUND) ? Math.rint(cpu * 1000) : 0);
            plus(Sum.WEIGHTED_CPU_WASTE, cpu * weights.cpu());
        }
        Double unused = run.unusedMemory();
        if (unused != null) {
            plus(Sum.MEASURED_MEMORY, held.memoryGibSeconds());
            plus(Sum.MEMORY_RUNS, 1.0);
            plus(Sum.MEMORY_RUNS_CORE_SECONDS, held.coreSeconds());
            plus(Sum.UNUSED_MEMORY, unused);
            double gibSeconds = (double) run.job().elapsed() / Amount.GIB;
            plus(Sum.NEEDED_MEMORY, requireNonNull(run.memoryNeededBytes()) * gibSeconds);
            plus(Sum.REQUESTED_MEMORY, run.request() * gibSeconds);
        }
        Double memory = run.wholeNode() ? Double.valueOf(0) : unused;
        if (memory != null) {
            plus(Sum.MEMORY_WASTE, memory);
            plus(Sum.UNCERTAIN_MEMORY_WASTE, run.memoryUncertain() ? memory : 0);
            plus(Sum.WEIGHTED_MEMORY_WASTE, memory * weights.memory());
        }
        Double gpu = run.job().allocated().gpus() > 0 ? run.gpuWaste() : null;
        if (gpu != null) {
            plus(Sum.GPU_WASTE, gpu);
            plus(Sum.WEIGHTED_GPU_WASTE, gpu * weights.gpu());
            if (run.used().gpuEfficiency() != null) {
                plus(Sum.AVERAGED_GPU_SECONDS, held.gpuSeconds());
                plus(Sum.BUSY_GPU_SECONDS, requireNonNull(held.gpuSeconds()) - gpu);
            }
        }
        plus(Sum.SAMPLED_GPU_SECONDS, run.used().gpuPeak() == null ? null : held.gpuSeconds());
        plus(Sum.WEIGHTED_WASTE, weights.of(cpu, memory, gpu));
    }

    private void addOutcome(Run run) {
        plus(Sum.FAILED_RUNS, run.state().failure() && !run.succeeded() ? 1 : 0);
        Long wait = run.waitSeconds();
        if (wait != null) {
            waits.add((int) Math.min(wait, Integer.MAX_VALUE));
            waitsSorted = false;
        }
        Prices own = run.prices();
        Double bill = own.given() ? own.cost(run.held()) : null;
        plus(Sum.UNPRICED_RUNS, bill == null ? 1 : 0);
        if (bill != null) {
            addPrices(own);
            plus(Sum.BILL, bill);
            plus(Sum.WASTED_BILL, own.wasted(run));
        }
    }

    private void addPrices(@Nullable Prices more) {
        mixedCurrencies |= prices != null && more != null && !Objects.equals(prices.currency(), more.currency());
        prices = prices == null ? more : prices;
    }

    /** That of the prices. */
    public @Nullable String currency() {
        return prices == null || mixedCurrencies ? null : prices.currency();
    }

    /** Interpolated, as {@link Distribution#quantile} is. */
    public synchronized @Nullable Double waitQuantile(double share) {
        if (!waitsSorted) {
            Arrays.sort(waits.elements(), 0, waits.size());
            waitsSorted = true;
        }
        return Distribution.quantile(waits::getInt, waits.size(), share);
    }

    private void addEnergy(Run run, Energy energy) {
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
        plus(grams, Energy.times(kwh, power.gramsPerKwh()));
        plus(cost, Energy.times(kwh, power.costPerKwh()));
    }

    private void plus(Sum sum, @Nullable Double amount) {
        if (amount != null) {
            plus(sum, amount.doubleValue());
        }
    }

    private void plus(Sum sum, double amount) {
        sums[sum.ordinal()] += amount;
        added[sum.ordinal()] = true;
    }

    @Override
    public void merge(Totals later) {
        for (int index = 0; index < SUMS; index++) {
            sums[index] += later.sums[index];
            added[index] |= later.added[index];
        }
        runs += later.runs;
        waits.addAll(later.waits);
        waitsSorted = false;
        addPrices(later.prices);
        mixedCurrencies |= later.mixedCurrencies;
        later.sites.forEach(this::addSite);
        neverStarted += later.neverStarted;
        unfinished += later.unfinished;
        running += later.running;
    }

    public @Nullable Double get(Sum sum) {
        if ((sum.money() && !agree(site -> site.power().currency()))
                || (mixedCurrencies && (sum == Sum.BILL || sum == Sum.WASTED_BILL))) {
            return null;
        }
        if (added[sum.ordinal()]) {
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

    /** For a cache of this release alone. All its runs must have finished, and have one cluster and partition. */
    public void writeTo(DataOutput out) throws IOException {
        out.writeInt((int) runs);
        out.writeLong(neverStarted);
        BitSet present = new BitSet();
        IntStream.range(0, SUMS).filter(index -> added[index]).forEach(index -> {
            present.set(2 * index);
            present.set(2 * index + 1, sums[index] != 0);
        });
        byte[] marks = present.toByteArray();
        out.writeByte(marks.length);
        out.write(marks);
        for (double sum : sums) {
            if (sum != 0) {
                out.writeDouble(sum);
            }
        }
        out.writeInt(waits.size());
        for (int index = 0; index < waits.size(); index++) {
            out.writeInt(waits.getInt(index));
        }
    }

    /** What {@link #writeTo} wrote, of runs with the settings and prices of this one. */
    public static Totals readFrom(ByteBuffer in, Run example) {
        Totals totals = new Totals();
        totals.runs = in.getInt();
        totals.neverStarted = in.getLong();
        byte[] marks = new byte[in.get()];
        in.get(marks);
        for (int index = 0; index < SUMS && index / 4 < marks.length; index++) {
            int mark = marks[index / 4] >> (index % 4 * 2);
            totals.added[index] = (mark & 1) != 0;
            totals.sums[index] = (mark & 2) != 0 ? in.getDouble() : 0;
        }
        for (int left = in.getInt(); left > 0; left--) {
            totals.waits.add(in.getInt());
        }
        if (totals.runs > 0) {
            totals.addSite(example.site());
        }
        totals.addPrices(totals.added[Sum.BILL.ordinal()] ? example.prices() : null);
        return totals;
    }
}
