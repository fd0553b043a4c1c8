package jobeff.analysis.advice;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.model.Amount;
import jobeff.model.Resource;
import org.jspecify.annotations.Nullable;

/** What the runs of one shape have shown so far: of their CPUs, and of each request for another resource. */
final class ShapeUse {
    private static final List<Resource> LIMITS = List.of(Resource.MEMORY, Resource.TIME, Resource.DISK);

    final RunCounts counts = new RunCounts();

    private final Policy policy;
    private final boolean byHand;
    /** Whether a run that a cut kills starts again with its old request. */
    final boolean netted;

    private final LatestValues busyCpus = new LatestValues(200);
    private final Map<Resource, Map<Long, RequestSeries>> series = new EnumMap<>(Resource.class);

    /** The requests that have killed runs, which later advice stays clear of. */
    private final Map<Resource, RequestSeries> lastKilling = new EnumMap<>(Resource.class);

    /** Of the latest run whose record has the request that it was submitted with. */
    private @Nullable RequestSeries submittedMemory;

    ShapeUse(Policy policy, boolean byHand, boolean netted) {
        this.netted = netted;
        this.policy = policy;
        this.byHand = byHand;
    }

    /** The runs that asked for as much of the resource as this one. */
    RequestSeries series(Resource resource, Sample run) {
        return series.computeIfAbsent(resource, absent -> new HashMap<>(2))
                .computeIfAbsent(
                        run.asked(resource), asked -> new RequestSeries(resource, asked, policy, byHand, netted));
    }

    /** Enough for the runs that succeeded with the next larger request, as before a cut; 0 if there are none. */
    double enoughBefore(Resource resource, long asked, double room) {
        return series.getOrDefault(resource, Map.of()).values().stream()
                .filter(other -> other.asked() > asked && other.measured() > 0)
                .min(Comparator.comparingLong(RequestSeries::asked))
                .map(other -> Math.min((double) other.asked(), (double) other.mostUsed() * room))
                .orElse(0.0);
    }

    void ended(Sample run, int submission) {
        counts.add(run);
        countHiddenKill(run);
        // A run that worked until its limit shows how many cores it can use as well as one that finished.
        if ((run.good() || run.killedFor() == Resource.TIME) && !Float.isNaN(run.busyCpus())) {
            busyCpus.add(run.busyCpus());
        }
        for (Resource resource : LIMITS) {
            if (run.asked(resource) > 0) {
                series(resource, run).ended(run, submission);
                if (run.killedFor() == resource) {
                    lastKilling.put(resource, series(resource, run));
                }
            }
        }
    }

    /** Otherwise only the runs that a tight request did not kill would count for it. */
    private void countHiddenKill(Sample run) {
        if (!run.has(Symptom.OUTGREW_REQUEST)) {
            submittedMemory = run.nodeBytes() > 0 ? series(Resource.MEMORY, run) : null;
        } else if (submittedMemory != null && submittedMemory.asked() < run.nodeBytes()) {
            submittedMemory.outgrownBy(run);
            lastKilling.put(Resource.MEMORY, submittedMemory);
        }
    }

    int runsWithCpuUse() {
        return busyCpus.size();
    }

    /** The 95th percentile of the CPUs that runs kept busy, or with a net the 90th; not a number where none is known. */
    double busy() {
        return busyCpus.size() == 0 ? Double.NaN : busyCpus.largest(1 + busyCpus.size() / (netted ? 10 : 20));
    }

    /** How many smaller requests have killed runs. */
    long killingBelow(Resource resource, long asked) {
        return series.getOrDefault(resource, Map.of()).values().stream()
                .filter(one -> one.asked() < asked && one.killedSome())
                .count();
    }

    /** The largest request that commonly killed runs, among those above one amount and up to another. */
    @Nullable
    RequestSeries killingBetween(Resource resource, long above, long upTo) {
        return series.getOrDefault(resource, Map.of()).values().stream()
                .filter(one -> one.asked() > above
                        && one.asked() <= upTo
                        && one.asked() < Long.MAX_VALUE
                        && one.killsAreCommon())
                .max(Comparator.comparingLong(RequestSeries::asked))
                .orElse(null);
    }

    /** The latest request to have killed runs, if it did so commonly. */
    long commonlyKilling(Resource resource) {
        RequestSeries killing = lastKilling.get(resource);
        return killing != null && killing.killsAreCommon() ? killing.asked() : Amount.UNKNOWN;
    }
}
