package jobeff.analysis;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import jobeff.analysis.table.RunRow;
import jobeff.model.Amount;
import jobeff.model.Run;

/** Finds the ids that an earlier job had too, and from when the latest job with each has it. */
public final class ReusedIds implements Tally<ReusedIds> {
    /** An array's tasks and a job's attempts can be weeks apart; ids take longer to come round. */
    private static final long APART_SECONDS = 90 * 86_400L;

    private final Map<Long, Uses> uses = new HashMap<>();

    private record Uses(long firstEnd, long lastSubmit) {
        Uses and(Uses other) {
            return new Uses(Math.min(firstEnd, other.firstEnd), Math.max(lastSubmit, other.lastSubmit));
        }
    }

    @Override
    public void add(RunRow row) {
        Run run = row.run();
        uses.merge(
                run.id().number(),
                new Uses(Amount.or(run.end(), Long.MAX_VALUE), run.job().times().submit()),
                Uses::and);
    }

    @Override
    public void merge(ReusedIds later) {
        later.uses.forEach((number, more) -> uses.merge(number, more, Uses::and));
    }

    /** For each such number, the time before which runs are of an earlier job. */
    public Map<Long, Long> cutOffs() {
        Map<Long, Long> cutOffs = new TreeMap<>();
        uses.forEach((number, seen) -> {
            if (seen.firstEnd < seen.lastSubmit - APART_SECONDS) {
                cutOffs.put(number, seen.lastSubmit - APART_SECONDS);
            }
        });
        return cutOffs;
    }
}
