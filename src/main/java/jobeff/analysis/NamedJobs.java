package jobeff.analysis;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobSelector;
import jobeff.model.Run;

/** The jobs that were asked for by id, indexed so that naming every task of a large array costs no more than naming one. */
public final class NamedJobs {
    private final List<JobSelector> all;
    private final Map<Long, Map<Long, List<JobSelector>>> byNumber = new HashMap<>();

    private final Map<Long, Long> cutOffs;

    /** A run that ended before its number's cut-off is of an earlier job with that number. */
    public NamedJobs(List<JobSelector> all, Map<Long, Long> cutOffs) {
        this.cutOffs = cutOffs;
        this.all = all;
        for (JobSelector job : all) {
            byNumber.computeIfAbsent(job.number(), number -> new HashMap<>(2))
                    .computeIfAbsent(job.index(), index -> new ArrayList<>(1))
                    .add(job);
        }
    }

    public List<JobSelector> all() {
        return all;
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    /** Whether this number was named on its own, and so with all its tasks. */
    public boolean whole(long number) {
        return byNumber.getOrDefault(number, Map.of()).containsKey(UNKNOWN);
    }

    List<JobSelector> naming(Run run) {
        if (known(run.end()) && run.end() < cutOffs.getOrDefault(run.id().number(), UNKNOWN)) {
            return List.of();
        }
        Job job = run.job();
        JobId id = job.id();
        List<JobSelector> naming = new ArrayList<>();
        Map<Long, List<JobSelector>> own = byNumber.getOrDefault(id.number(), Map.of());
        if (id.form() == JobId.Form.TASK || id.form() == JobId.Form.PROCESS) {
            // Index 0 may be a step, as in 123.0.
            for (long index : new long[] {UNKNOWN, 0, id.index()}) {
                naming.addAll(own.getOrDefault(index, List.of()));
            }
        } else {
            own.values().forEach(naming::addAll);
        }
        if (job.rawId() != id.number()) {
            byNumber.getOrDefault(job.rawId(), Map.of()).values().forEach(naming::addAll);
        }
        naming.removeIf(selector -> !selector.matches(job));
        return naming;
    }
}
