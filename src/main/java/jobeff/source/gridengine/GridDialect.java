package jobeff.source.gridengine;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jobeff.model.Changes;
import jobeff.model.Dialect;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Note;
import jobeff.model.Quirks;
import jobeff.model.Resource;
import jobeff.model.Retry;
import jobeff.model.SchedulerSettings;
import org.jspecify.annotations.Nullable;

/** Grid Engine's ids and directives. */
final class GridDialect implements Dialect, Quirks {
    private final StoredRequests storedRequests = new StoredRequests();

    @Override
    public String key() {
        return "GRIDENGINE";
    }

    @Override
    public String shown(JobId id) {
        return id.number() + (id.form() == JobId.Form.RANGE ? "." + id.text() : id.inArray() ? "." + id.index() : "");
    }

    @Override
    public List<String> lines(Changes changes) {
        GridRequest.RequestSpelling form = GridRequest.RequestSpelling.of(changes.form());
        List<String> before = new ArrayList<>(List.of("#$ -pe " + form.environment() + " "
                + Math.max(1, changes.before().cpus())));
        form.others().forEach((name, value) -> before.add("#$ -l " + name + "=" + value));
        return new GridScript(String.join("\n", before), "")
                .edited(changes)
                .lines()
                .filter(line -> !before.contains(line))
                .toList();
    }

    @Override
    public String replaced(Changes changes) {
        return changes.cpus() == null && changes.memoryPerNodeBytes() == null
                ? ""
                : "Grid Engine counts most memory resources for each slot, so change these lines together.";
    }

    @Override
    public @Nullable String resubmission(String tasks) {
        return tasks.contains(",") ? null : "-t " + tasks;
    }

    @Override
    public Retry.@Nullable ShellCommand retry(Retry retry) {
        return fixedParts(retry.job()).isEmpty() ? GridRetry.of(retry, lines(retry.changes())) : null;
    }

    @Override
    public String avoiding(List<String> hosts) {
        return "#$ -l hostname='!(" + String.join("|", hosts) + ")'";
    }

    @Override
    public String sentence(Note note) {
        return note == Note.MEMORY_UPPER_BOUND
                ? "Memory is an upper bound: it is maxvmem, which on many sites is virtual memory."
                : note == Note.MEMORY_LOWER_BOUND
                        ? "Memory is a lower bound: the job may have been refused more, or only its largest process is known."
                        : note.sentence();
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
    public String whyCpuUncertain() {
        return "with reserved usage, Grid Engine loses the CPU time of killed processes";
    }

    @Override
    public Set<Resource> fixedParts(Job job) {
        String form = job.text(Field.REQUEST_FORM);
        return form != null && form.endsWith(" scoped") ? Set.of(Resource.CPUS, Resource.MEMORY) : Set.of();
    }

    @Override
    public List<String> draining(List<String> hosts) {
        return hosts.stream().map(host -> "qmod -d '*@" + host + "'").toList();
    }

    @Override
    public boolean multipliesMemory(Job job) {
        String form = job.text(Field.REQUEST_FORM);
        return form == null || !form.contains(" job ");
    }

    @Override
    public Job underSettings(Job job, SchedulerSettings settings) {
        return storedRequests.under(settings, job);
    }
}
