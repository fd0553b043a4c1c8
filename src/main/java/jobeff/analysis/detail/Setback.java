package jobeff.analysis.detail;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Ending;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Run;

/** The runs of one job or array that came to no result for one reason. */
public final class Setback {
    private final Ending reason;
    private final BitSet tasks = new BitSet();
    private final Set<String> hosts = new TreeSet<>();
    private Run example;
    private long peak = Amount.UNKNOWN;

    private Setback(Ending reason, Run example) {
        this.reason = reason;
        this.example = example;
    }

    /** Adds a job's latest attempt to the setback of its reason, if it has one. */
    static void add(Run run, Map<List<Object>, Setback> setbacks) {
        Ending reason = Diagnosis.of(run).ending();
        if (reason.setback()) {
            // A job that is held is released, and one that has ended is submitted again.
            setbacks.computeIfAbsent(List.of(reason, run.state() == JobState.HELD), absent -> new Setback(reason, run))
                    .take(run);
        }
    }

    private void take(Run run) {
        if (run.id().inArray()) {
            ArrayOutcome.tasksOf(run.id()).forEach(tasks::set);
        }
        example = asked(run) > asked(example) ? run : example;
        peak = Math.max(
                peak,
                reason == Ending.DISK
                        ? run.amount(Field.DISK_USED_BYTES)
                        : run.used().nodePeakBytes());
        // The record does not say which of several nodes failed.
        if (reason == Ending.NODE && run.hosts().size() == 1) {
            hosts.addAll(run.hosts());
        }
    }

    private long asked(Run run) {
        return reason == Ending.TIME
                ? run.job().times().limit()
                : run.job().allocated().memoryBytes();
    }

    public Ending reason() {
        return reason;
    }

    /** The one that had asked for most. */
    public Run example() {
        return example;
    }

    /** None for a job that is in no array. */
    public BitSet tasks() {
        return (BitSet) tasks.clone();
    }

    List<String> hosts() {
        return List.copyOf(hosts);
    }

    long peak() {
        return peak;
    }
}
