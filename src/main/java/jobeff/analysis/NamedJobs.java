package jobeff.analysis;

import static jobeff.model.Amount.UNKNOWN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobSelector;

/** The jobs that were asked for by id, indexed so that naming every task of a large array costs no more than naming one. */
public final class NamedJobs {
    private final List<JobSelector> all;
    private final Map<Long, Map<Long, List<JobSelector>>> byNumber = new HashMap<>();

    public NamedJobs(List<JobSelector> all) {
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

    List<JobSelector> naming(Job job) {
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
