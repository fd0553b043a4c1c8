package jobeff.analysis.detail;

import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import jobeff.model.JobId;
import jobeff.model.JobRequest;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** What one array was given to do, when, and how its tasks ended, as gathered from its runs. */
final class SubmittedArray {
    private final long number;
    private final @Nullable List<String> work;
    private final boolean workIsKnown;
    private final BitSet tasks = new BitSet();
    private final BitSet done = new BitSet();
    private final BitSet underWay = new BitSet();
    private final List<FailedRun> failures = new ArrayList<>();
    private long submit;

    private record FailedRun(JobId id, long end) {}

    SubmittedArray(Run any) {
        number = any.id().number();
        work = JobRequest.of(any.job()).work(any.job());
        workIsKnown = work != null
                && JobRequest.of(any.job()).shellVariables(any.job()).isEmpty();
        submit = any.job().times().submit();
    }

    void add(Run run) {
        submit = Math.min(submit, run.job().times().submit());
        ArrayOutcome.tasksOf(run.id()).forEach(task -> {
            tasks.set(task);
            done.set(task, done.get(task) || run.succeeded());
            underWay.set(task, underWay.get(task) || !run.state().finished());
        });
        if (run.failed()) {
            failures.add(new FailedRun(run.id(), run.job().times().end()));
        }
    }

    SubmittedArray merge(SubmittedArray rest) {
        submit = Math.min(submit, rest.submit);
        tasks.or(rest.tasks);
        done.or(rest.done);
        underWay.or(rest.underWay);
        failures.addAll(rest.failures);
        return this;
    }

    /** Whether each of its tasks had failed in the other by the time that it was submitted. */
    boolean couldRepeat(SubmittedArray earlier) {
        if (tasks.intersects(earlier.done) || tasks.intersects(earlier.underWay)) {
            return false;
        }
        BitSet others = (BitSet) tasks.clone();
        earlier.failures.stream()
                .filter(run -> known(run.end) && run.end <= submit)
                .forEach(run -> ArrayOutcome.tasksOf(run.id).forEach(others::clear));
        return others.isEmpty();
    }

    boolean workIsKnown() {
        return workIsKnown;
    }

    boolean mayHaveWorkOf(SubmittedArray other) {
        return work == null || other.work == null || work.equals(other.work);
    }

    long number() {
        return number;
    }

    long submit() {
        return submit;
    }

    BitSet tasks() {
        return tasks;
    }

    BitSet done() {
        return done;
    }

    BitSet underWay() {
        return underWay;
    }
}
