package jobeff.analysis.diagnosis;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import jobeff.cli.MadeUpJob;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class EndingTest {
    private static final MadeUpJob WAITING = aJob().state("PENDING");
    private static final MadeUpJob FAILED = aJob().state("FAILED").exit("1:0");
    private static final MadeUpJob CANCELLED = aJob().state("CANCELLED");
    private static final MadeUpJob TIMEOUT = aJob().state("TIMEOUT");

    private static Run held(Note note) {
        return WAITING.run(job -> job.state(JobState.HELD).notes(Notes.NONE.with(note)));
    }

    private static Run noted(MadeUpJob job, Note note) {
        return job.run(record -> record.notes(Notes.NONE.with(note)));
    }

    static Stream<Arguments> endings() {
        return Stream.of(
                arguments(Ending.SUCCEEDED, "completed", aJob().run()),
                arguments(
                        Ending.SUCCEEDED,
                        "at its memory limit",
                        aJob().peakMib(8192).run()),
                arguments(Ending.MEMORY, "killed", aJob().state("OUT_OF_MEMORY").run()),
                arguments(Ending.MEMORY, "held", held(Note.HELD_FOR_MEMORY)),
                arguments(Ending.MEMORY, "held and removed", noted(CANCELLED, Note.HELD_FOR_MEMORY)),
                arguments(Ending.MEMORY, "failed with its step", noted(FAILED, Note.STEP_OUT_OF_MEMORY)),
                arguments(Ending.STEP_MEMORY, "went on", noted(aJob(), Note.STEP_OUT_OF_MEMORY)),
                arguments(Ending.TIME, "0.02 cores busy", TIMEOUT.busyCpus(0.02).run()),
                arguments(
                        Ending.NO_WORK,
                        "0.019 cores busy",
                        TIMEOUT.busyCpus(0.019).run()),
                arguments(
                        Ending.TIME,
                        "idle for under an hour",
                        TIMEOUT.busyCpus(0.001).seconds(3599).run()),
                arguments(Ending.TIME, "held", held(Note.HELD_FOR_TIME)),
                arguments(
                        Ending.TIME,
                        "warned 120 s early",
                        FAILED.exit("140:0").seconds(14_280).run()),
                arguments(
                        Ending.ERROR,
                        "warned 121 s early",
                        FAILED.exit("140:0").seconds(14_279).run()),
                arguments(
                        Ending.TIME,
                        "140 less 128",
                        FAILED.exit("12:0").seconds(14_400).run()),
                arguments(
                        Ending.TIME,
                        "signal USR2",
                        FAILED.exit("0:12").seconds(14_400).run()),
                arguments(
                        Ending.ERROR,
                        "exit 1 at the limit",
                        FAILED.seconds(14_400).run()),
                arguments(Ending.DISK, "held", held(Note.HELD_FOR_DISK)),
                arguments(Ending.DISK, "held and removed", noted(CANCELLED, Note.HELD_FOR_DISK)),
                arguments(Ending.NODE, "node failed", aJob().state("NODE_FAIL").run()),
                arguments(Ending.NODE, "boot failed", aJob().state("BOOT_FAIL").run()),
                arguments(
                        Ending.PREEMPTED, "preempted", aJob().state("PREEMPTED").run()),
                arguments(Ending.CANCELLED, "cancelled", CANCELLED.run()),
                arguments(Ending.CANCELLED, "deadline", aJob().state("DEADLINE").run()),
                arguments(Ending.RESCUE, "a DAG", FAILED.run(job -> job.set(Field.DAG_NODES, 3))),
                arguments(
                        Ending.HELD,
                        "with a reason",
                        WAITING.run(job -> job.state(JobState.HELD).set(Field.HOLD_REASON, "no input"))),
                arguments(Ending.UNDECIDED, "held with no reason", WAITING.run(job -> job.state(JobState.HELD))),
                arguments(Ending.UNDECIDED, "requeued", aJob().state("REQUEUED").run()),
                arguments(Ending.UNDECIDED, "revoked", aJob().state("REVOKED").run()),
                arguments(Ending.UNDECIDED, "runaway", noted(aJob().running(), Note.RUNAWAY)),
                arguments(Ending.RUNNING, "running", aJob().running().run()));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("endings")
    void aRunEndsAsItsRecordShows(Ending expected, String why, Run run) {
        assertThat(Diagnosis.of(run).ending()).as(why).isEqualTo(expected);
    }

    @Test
    void everyEndingHasACase() {
        assertThat(endings().map(row -> row.get()[0])).contains((Object[]) Ending.values());
    }

    @Test
    void allButFourEndingsNeedTheOwnerToAct() {
        assertThat(Ending.values())
                .filteredOn(ending -> !ending.setback())
                .containsExactlyInAnyOrder(Ending.STEP_MEMORY, Ending.SUCCEEDED, Ending.RUNNING, Ending.UNDECIDED);
    }
}
