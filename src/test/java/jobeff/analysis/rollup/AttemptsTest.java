package jobeff.analysis.rollup;

import static jobeff.model.Amount.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Step;
import jobeff.model.Times;
import jobeff.source.slurm.Slurm;
import org.junit.jupiter.api.Test;

class AttemptsTest {
    private static final JobId ID = JobId.plain(Slurm.DIALECT, 7);
    private static final long DAY_ONE = 1_780_000_000;

    private static EntryBuilder job(JobState state, long submit, long elapsed) {
        return Job.of(ID)
                .state(state)
                .set(Field.STARTED, state != JobState.PENDING)
                .set(Field.USER, "ann")
                .times(new Times(
                        DAY_ONE + submit,
                        DAY_ONE + submit,
                        state.finished() ? DAY_ONE + submit + elapsed : UNKNOWN,
                        elapsed,
                        UNKNOWN));
    }

    private static EntryBuilder step(String name, long start) {
        return Step.of(ID, name)
                .state(JobState.COMPLETED)
                .set(Field.START, DAY_ONE + start)
                .set(Field.END, DAY_ONE + start + 10);
    }

    /** The attempts, which must be the same in the reverse order of input. */
    private static List<Attempt> attempts(EntryBuilder... builders) {
        List<Entry> entries =
                new ArrayList<>(Stream.of(builders).map(EntryBuilder::build).toList());
        List<Attempt> forwards = Attempts.of(entries).all();
        Collections.reverse(entries);
        assertThat(Attempts.of(entries).all())
                .usingRecursiveComparison()
                .ignoringCollectionOrderInFields("steps")
                .isEqualTo(forwards);
        return forwards;
    }

    @Test
    void eachStepGoesToTheAttemptDuringWhichItStarted() {
        List<Attempt> all = attempts(
                step("1", 1005), job(JobState.COMPLETED, 1000, 50), job(JobState.REQUEUED, 0, 50), step("0", 5));

        assertThat(all)
                .map(attempt -> attempt.number() + " " + attempt.last().state() + " "
                        + attempt.steps().get(0).step())
                .containsExactly("1 REQUEUED 0", "2 COMPLETED 1");
    }

    @Test
    void aLaterReadingWinsWhatChangesAndAnEarlierOneFillsWhatDoesNot() {
        Job job = attempts(
                        job(JobState.RUNNING, 0, 20)
                                .set(Field.ACCOUNT, "lab")
                                .set(Field.CPU_MILLIS, 5)
                                .set(Field.TIME_LIMIT_SECONDS, 600),
                        job(JobState.FAILED, 0, 50).set(Field.TIME_LIMIT_SECONDS, 60))
                .get(0)
                .last();

        assertThat(job.state()).isEqualTo(JobState.FAILED);
        assertThat(job.text(Field.ACCOUNT)).isEqualTo("lab");
        assertThat(List.of(job.elapsed(), job.cpuMillis(), job.times().limit())).containsExactly(50L, UNKNOWN, 60L);
    }

    @Test
    void aReadingWithNoTimesIsOfTheLastAttempt() {
        List<Attempt> all = attempts(
                job(JobState.REQUEUED, 0, 50),
                Job.of(ID).set(Field.STARTED, true).set(Field.QOS, "long"),
                job(JobState.COMPLETED, 1000, 70));

        assertThat(all).map(attempt -> attempt.last().text(Field.QOS)).containsExactly(null, "long");
    }

    @Test
    void readingsOfOneStepAreMergedToo() {
        List<Step> steps = attempts(
                        job(JobState.COMPLETED, 0, 50),
                        step("0", 5).set(Field.CPU_MILLIS, 9),
                        step("0", 5).set(Field.MEM_BYTES, 8))
                .get(0)
                .steps();

        assertThat(steps)
                .map(step -> List.of(step.usage().cpuMillis(), step.usage().memoryBytes()))
                .containsExactly(List.of(9L, 8L));
    }

    @Test
    void theSegmentsOfAResizedJobAreOneAttempt() {
        assertThat(attempts(job(JobState.RESIZING, 0, 50), job(JobState.COMPLETED, 50, 70)))
                .map(attempt -> attempt.segments().size())
                .containsExactly(2);
    }

    @Test
    void oneIdOnTwoClustersIsTwoJobs() {
        assertThat(attempts(
                        job(JobState.COMPLETED, 0, 50).set(Field.CLUSTER, "a"),
                        job(JobState.COMPLETED, 0, 50).set(Field.CLUSTER, "b")))
                .map(Attempt::number)
                .containsExactly(1, 1);
    }

    @Test
    void stepsWithNoJobAreCounted() {
        assertThat(Attempts.of(List.of(step("0", 0).build(), step("1", 0).build())))
                .isEqualTo(new Attempts(List.of(), 2));
    }
}
