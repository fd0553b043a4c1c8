package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.model.Resource;
import org.jspecify.annotations.Nullable;

/** Tells the requests that one workload uses side by side from those that another has replaced. */
final class RequestsInUse {
    private RequestsInUse() {}

    /** All that a run asked for. */
    record Asked(JobShape shape, long nodeBytes, long limit, long diskBytes) {
        static Asked by(Sample run) {
            return new Asked(run.shape(), run.nodeBytes(), run.limit(), run.diskBytes());
        }

        // A record's own equals and hashCode are linked at run time, which costs start-up time.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Asked asked
                    && nodeBytes == asked.nodeBytes
                    && limit == asked.limit
                    && diskBytes == asked.diskBytes
                    && shape.equals(asked.shape);
        }

        @Override
        public int hashCode() {
            return Long.hashCode((nodeBytes * 31 + limit) * 31) + shape.hashCode();
        }
    }

    /**
     * A request that is not recorded is no change of request. Gives each such run that of the last run before it that has
     * one, or else of the first after it, and returns their handles.
     */
    static Set<Long> fillInUnrecorded(List<Sample> submitted) {
        Set<Long> filled = new HashSet<>();
        Sample recorded = submitted.stream()
                .filter(run -> known(run.diskBytes()))
                .findFirst()
                .orElse(null);
        for (int place = 0; recorded != null && place < submitted.size(); place++) {
            Sample run = submitted.get(place);
            if (known(run.diskBytes())) {
                recorded = run;
            } else if (run.mayAskAs(recorded)) {
                submitted.set(place, run.askingAs(recorded));
                filled.add(run.handle());
            }
        }
        return filled;
    }

    /**
     * An array is submitted with one request, which its script still has after the waiting tasks were cut. Gives each task that
     * succeeded on less than its array's first that one's request, and returns their handles.
     */
    static Set<Long> undoResizing(List<Sample> submitted) {
        Long2ObjectOpenHashMap<Sample> firsts = new Long2ObjectOpenHashMap<>();
        for (Sample run : submitted) {
            Sample first = firsts.get(run.array());
            if (known(run.array()) && known(run.start()) && (first == null || run.start() < first.start())) {
                firsts.put(run.array(), run);
            }
        }
        Set<Long> changed = new HashSet<>();
        for (int place = 0; place < submitted.size(); place++) {
            Sample run = submitted.get(place);
            Sample first = firsts.get(run.array());
            if (first != null && run.good() && run.cutFrom(first)) {
                submitted.set(place, run.askingAs(first));
                changed.add(run.handle());
            }
        }
        return changed;
    }

    /** When one request was used, counted in changes of request. */
    private static final class Turns {
        private int last;
        private int lastPlace;
        private int longestAbsence;
        private int good;
        private long peakBytes;
        private long longestSeconds;
        private boolean running;
    }

    /**
     * The latest run of each request in use, the latest of all first. A request is in use if it is the latest or still runs, if
     * its owner has come back to it before after so long a pause, or if the few runs since could not have done its work.
     */
    static List<Sample> of(List<Sample> submitted) {
        Map<Asked, Turns> requests = new LinkedHashMap<>();
        int turn = 0;
        for (int place = 0; place < submitted.size(); place++) {
            Sample run = submitted.get(place);
            turn += place > 0 && !run.asksAs(submitted.get(place - 1)) ? 1 : 0;
            Turns turns = requests.get(Asked.by(run));
            if (turns == null) {
                turns = new Turns();
                requests.put(Asked.by(run), turns);
            } else if (turns.last < turn) {
                turns.longestAbsence = Math.max(turns.longestAbsence, place - turns.lastPlace - 1);
            }
            turns.last = turn;
            turns.lastPlace = place;
            turns.running |= !run.over();
            if (run.good()) {
                turns.good++;
                turns.peakBytes = Math.max(turns.peakBytes, run.nodePeakBytes());
                turns.longestSeconds = Math.max(turns.longestSeconds, run.elapsed());
            }
        }
        List<Turns> latestFirst = new ArrayList<>(requests.values());
        latestFirst.sort((one, other) -> Integer.compare(other.lastPlace, one.lastPlace));
        List<Sample> inUse = new ArrayList<>();
        long largestBytes = UNKNOWN;
        long longestLimit = UNKNOWN;
        for (Turns turns : latestFirst) {
            Sample run = submitted.get(turns.lastPlace);
            int since = submitted.size() - 1 - turns.lastPlace;
            boolean unmatched = (known(largestBytes) && turns.peakBytes > largestBytes)
                    || (known(longestLimit) && turns.longestSeconds > longestLimit);
            boolean alongside =
                    turns.good >= Policy.FEWEST_RUNS && (turns.running || (unmatched && since <= turns.good));
            if (since <= 2 * turns.longestAbsence || alongside) {
                inUse.add(run);
            }
            largestBytes = Math.max(largestBytes, run.nodeBytes());
            longestLimit = Math.max(longestLimit, run.asked(Resource.TIME));
        }
        return inUse;
    }
}
