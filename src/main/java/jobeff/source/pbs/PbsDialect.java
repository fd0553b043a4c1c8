package jobeff.source.pbs;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.model.Changes;
import jobeff.model.Dialect;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Note;
import jobeff.model.Quirks;
import jobeff.model.Resource;
import jobeff.model.Retry;
import org.jspecify.annotations.Nullable;

/** PBS's ids, and its directives: for each chunk in PBS Pro and OpenPBS, and for the whole job in Torque. */
final class PbsDialect implements Dialect, Quirks {
    private final boolean torque;

    PbsDialect(boolean torque) {
        this.torque = torque;
    }

    @Override
    public String key() {
        return torque ? "TORQUE" : "PBS";
    }

    @Override
    public String shown(JobId id) {
        return id.number()
                + (id.form() == JobId.Form.RANGE ? "[" + id.text() + "]" : id.inArray() ? "[" + id.index() + "]" : "");
    }

    @Override
    public List<String> lines(Changes changes) {
        String form = changes.form() != null && changes.form().matches("(select|nodes|ncpus)=[\\w.:=+ -]*")
                ? changes.form()
                : torque
                        ? "nodes=" + Math.max(1, changes.before().nodes())
                        : "select=" + Math.max(1, changes.before().nodes()) + ":ncpus="
                                + Math.max(
                                        1,
                                        changes.before().cpus()
                                                / Math.max(1, changes.before().nodes()));
        List<String> before = form.contains("+")
                ? List.of()
                : Stream.of(form.split(" ", -1))
                        .map(request -> "#PBS -l " + request)
                        .toList();
        return new PbsScript(String.join("\n", before))
                .edited(changes)
                .lines()
                .filter(line -> !before.contains(line))
                .toList();
    }

    @Override
    public @Nullable String resubmission(String tasks) {
        return torque ? "-t " + tasks : tasks.matches("\\d+-\\d+") ? "-J " + tasks : null;
    }

    @Override
    public Retry.@Nullable ShellCommand retry(Retry retry) {
        boolean unlikeChunks = retry.changes().memoryPerNodeBytes() != null
                && !fixedParts(retry.job()).isEmpty();
        return unlikeChunks ? null : PbsRetry.of(retry, lines(retry.changes()), torque);
    }

    @Override
    public List<String> draining(List<String> hosts) {
        return List.of("pbsnodes -o " + String.join(" ", hosts));
    }

    @Override
    public String sentence(Note note) {
        return note == Note.CPU_LOWER_BOUND
                ? "CPU time is a lower bound: PBS misses what it did not start, and what a lost node had not reported."
                : note == Note.RESIZED
                        ? "The job gave nodes back, and its record has its first size and only part of its time."
                        : note.sentence();
    }

    @Override
    public String waiting() {
        return "queued";
    }

    @Override
    public String whyWaiting(String reason) {
        return "It waits: " + reason + ".";
    }

    @Override
    public Quirks quirks() {
        return this;
    }

    @Override
    public boolean rerunsKeepSubmission() {
        return true;
    }

    @Override
    public boolean confinesCpus() {
        return false;
    }

    @Override
    public String whyCpuUncertain() {
        return "PBS misses ranks that it did not start itself, such as those started by ssh";
    }

    @Override
    public Set<Resource> fixedParts(Job job) {
        return form(job).contains("+") || !form(job).matches("[\\w.:= -]*")
                ? Set.of(Resource.CPUS, Resource.MEMORY)
                : Set.of();
    }

    @Override
    public boolean asksForTasks(Job job) {
        return form(job).contains("mpiprocs=") && !form(job).matches(".*mpiprocs=[01]\\b.*");
    }

    private static String form(Job job) {
        return requireNonNullElse(job.text(Field.REQUEST_FORM), "");
    }

    /** Nextflow cuts names to 15 characters for PBS, and drops the brackets around a tag. */
    @Override
    public boolean keepsProcessNames() {
        return false;
    }
}
