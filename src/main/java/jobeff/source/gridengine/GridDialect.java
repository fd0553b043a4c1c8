package jobeff.source.gridengine;

import java.util.List;
import java.util.Map;
import jobeff.model.Dialect;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobRequest;
import jobeff.model.Note;
import jobeff.model.Quirks;
import jobeff.model.Resizer;
import jobeff.model.Run;
import jobeff.model.SchedulerSettings;
import jobeff.model.Wording;
import org.jspecify.annotations.Nullable;

/** Grid Engine's ids, hosts and wording. */
final class GridDialect implements Dialect, Quirks {
    private final StoredRequests storedRequests = new StoredRequests();

    @Override
    public String key() {
        return "GRIDENGINE";
    }

    @Override
    public String shown(JobId id) {
        if (id.form() == JobId.Form.RANGE) {
            return id.number() + "." + id.text();
        }
        return id.number() + (id.inArray() ? "." + id.index() : "");
    }

    @Override
    public @Nullable String resubmission(String tasks) {
        return tasks.contains(",") ? null : "-t " + tasks;
    }

    @Override
    public String avoiding(List<String> hosts) {
        return "#$ -l hostname='!(" + String.join("|", hosts) + ")'";
    }

    @Override
    public Quirks quirks() {
        return this;
    }

    @Override
    public boolean confinesCpus() {
        return false;
    }

    @Override
    public List<String> draining(List<String> hosts) {
        return hosts.stream().map(host -> "qmod -d '*@" + host + "'").toList();
    }

    @Override
    public Job underSettings(Job job, SchedulerSettings settings) {
        return storedRequests.under(settings, job);
    }

    @Override
    public JobRequest request(Job job) {
        return GridForm.of(job);
    }

    @Override
    public Resizer resizer(Job waiting, Run ended) {
        return new GridResizer(waiting);
    }

    @Override
    public Wording wording() {
        return new Wording(
                "pending",
                Wording::plainReason,
                "with reserved usage, Grid Engine loses the CPU time of killed processes",
                Map.of(
                        Note.MEMORY_UPPER_BOUND,
                                "Memory is an upper bound: it is maxvmem, which on many sites is virtual memory.",
                        Note.MEMORY_LOWER_BOUND,
                                "Memory is a lower bound: the job may have been refused more, or only its largest process is known."));
    }
}
