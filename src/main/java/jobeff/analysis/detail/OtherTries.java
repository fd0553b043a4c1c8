package jobeff.analysis.detail;

import static jobeff.model.Amount.known;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.Selection;
import jobeff.analysis.Tally;
import jobeff.analysis.advice.WorkedRequest;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.RunRow;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.JobRequest;
import jobeff.model.JobState;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/** Finds how other requests fared in a killed job's other tries, so that the next one repeats none that has failed. */
public final class OtherTries implements Tally<OtherTries> {
    /** Someone who is mending a job comes back to it within this time. */
    private static final Duration SPAN = Duration.ofDays(14);

    private final Run killed;
    private final Resource resource;
    private final BitSet tasks;
    private final Set<Long> killing = new HashSet<>();
    private final List<Run> others = new ArrayList<>();

    /**
     * What the other tries show.
     *
     * @param smallerKilled how many requests, below the largest that killed it, did so too
     * @param other a run of the same command that had more: a success with the least that is enough, or else the largest later kill
     * @param all its later successes and kills that had more, for whichever resource, and its earlier successes that needed more
     */
    public record Tried(long smallerKilled, @Nullable Run other, List<Run> all) {
        public static final Tried NOTHING = new Tried(0, null, List.of());
    }

    private OtherTries(Run killed, Resource resource, BitSet tasks) {
        this.killed = killed;
        this.resource = resource;
        this.tasks = tasks;
    }

    /** The same user's jobs of that name, up to {@code now}. Null where the job has no name or no times to go by. */
    public static @Nullable Selection selection(Run killed, Instant now, boolean live) {
        String name = killed.text(Field.NAME);
        String user = killed.text(Field.USER);
        long start = killed.job().times().start();
        if (name == null || !known(start)) {
            return null;
        }
        long until = Math.min(now.getEpochSecond() + 1, Amount.or(killed.end(), start) + SPAN.toSeconds());
        return Selection.of(
                live ? new Window(Instant.ofEpochSecond(start).minus(SPAN), Instant.ofEpochSecond(until)) : Window.OPEN,
                user == null
                        ? Map.of(Field.NAME, Set.of(name))
                        : Map.of(Field.NAME, Set.of(name), Field.USER, Set.of(user)));
    }

    /** {@code tasks} are those of an array that are to run again. */
    public static Analysis<OtherTries, Tried> analysis(Run killed, Resource resource, BitSet tasks) {
        return new Analysis<>(
                Set.of(Field.NAME, Field.WORKDIR, Field.PARTITION, Field.SUBMIT_LINE),
                () -> new OtherTries(killed, resource, tasks),
                scan -> scan.tally().result());
    }

    @Override
    public void add(RunRow row) {
        boolean killedToo = row.diagnosis().ending().exhausted() == resource;
        long before = killed.job().times().start() - row.amount(Figure.END);
        if (killedToo && before >= 0 && before <= SPAN.toSeconds() && asked(row.run()) < asked(killed)) {
            killing.add(asked(row.run()));
        }
        long after = row.amount(Figure.START) - killed.end();
        boolean success =
                row.state() == JobState.COMPLETED && !row.diagnosis().has(Symptom.DID_NOTHING) && tasks.isEmpty();
        boolean telling = row.diagnosis().ending().exhausted() != null || success;
        if (telling && known(killed.end()) && after >= 0 && after <= SPAN.toSeconds() && repeatsWithMore(row.run())) {
            others.add(row.run());
        }
        boolean startedEarlier = (before >= 0 || after < 0) && before <= SPAN.toSeconds();
        if (startedEarlier && success && neededMore(row.run()) && repeatsWithMore(row.run())) {
            others.add(row.run());
        }
    }

    private boolean neededMore(Run run) {
        return (resource == Resource.TIME ? run.job().elapsed() : run.used().nodePeakBytes()) > asked(killed)
                && resource != Resource.DISK;
    }

    private boolean repeatsWithMore(Run run) {
        boolean sameTask = run.id().inArray()
                ? tasks.get((int) run.id().index())
                : !killed.id().inArray();
        boolean samePlace = Stream.of(Field.WORKDIR, Field.PARTITION)
                .allMatch(field -> Objects.equals(run.text(field), killed.text(field)));
        if (!sameTask || !samePlace || asked(run) <= asked(killed)) {
            return false;
        }
        List<String> work = JobRequest.of(killed.job()).work(killed.job());
        return work != null && work.equals(JobRequest.of(run.job()).work(run.job()));
    }

    private long asked(Run run) {
        return Changes.had(run, resource);
    }

    @Override
    public void merge(OtherTries rest) {
        killing.addAll(rest.killing);
        others.addAll(rest.others);
    }

    private Tried result() {
        List<Run> kills = others.stream()
                .filter(run -> Diagnosis.of(run).ending().exhausted() == resource)
                .toList();
        Run largestKill =
                kills.stream().max(Comparator.comparingLong(this::asked)).orElse(null);
        Run worked = WorkedRequest.least(
                others.stream().filter(Run::succeeded).toList(),
                resource,
                asked(largestKill == null ? killed : largestKill));
        if (worked == null && largestKill != null) {
            killing.add(asked(killed));
            kills.stream().filter(run -> asked(run) < asked(largestKill)).forEach(run -> killing.add(asked(run)));
        }
        return new Tried(killing.size(), worked == null ? largestKill : worked, List.copyOf(others));
    }
}
