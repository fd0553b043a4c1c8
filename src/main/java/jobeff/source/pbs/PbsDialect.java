package jobeff.source.pbs;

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
import jobeff.model.Wording;
import org.jspecify.annotations.Nullable;

/** The ids, hosts and wording of PBS Pro and OpenPBS, or of Torque. */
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
        if (id.form() == JobId.Form.RANGE) {
            return id.number() + "[" + id.text() + "]";
        }
        return id.number() + (id.inArray() ? "[" + id.index() + "]" : "");
    }

    @Override
    public @Nullable String resubmission(String tasks) {
        if (torque) {
            return "-t " + tasks;
        }
        return tasks.matches("\\d+-\\d+") ? "-J " + tasks : null;
    }

    @Override
    public List<String> draining(List<String> hosts) {
        return List.of("pbsnodes -o " + String.join(" ", hosts));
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

    /** Nextflow cuts names to 15 characters for PBS, and drops the brackets around a tag. */
    @Override
    public boolean keepsProcessNames() {
        return false;
    }

    @Override
    public JobRequest request(Job job) {
        return PbsForm.of(job);
    }

    @Override
    public Resizer resizer(Job waiting, Run ended) {
        return new PbsResizer(waiting, torque);
    }

    @Override
    public Wording wording() {
        return new Wording(
                "queued",
                reason -> "It waits: " + reason + ".",
                "PBS misses ranks that it did not start itself, such as those started by ssh",
                Map.of(
                        Note.CPU_LOWER_BOUND,
                                "CPU time is a lower bound: PBS misses what it did not start, and what a lost node had not reported.",
                        Note.RESIZED,
                                "The job gave nodes back, and its record has its first size and only part of its time."));
    }
}
