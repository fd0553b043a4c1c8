package jobeff.analysis.diagnosis;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CertaintyTest {
    private static Run noted(Note note) {
        return aJob().run(job -> job.notes(Notes.NONE.with(note)));
    }

    /** The certainty of the CPU use, and then that of the memory peak. */
    static Stream<Arguments> certainties() {
        return Stream.of(
                arguments(
                        Certainty.MEASURED,
                        Certainty.MEASURED,
                        aJob().seconds(60).run()),
                arguments(Certainty.ROUGH, Certainty.ROUGH, aJob().seconds(59).run()),
                arguments(Certainty.ROUGH, Certainty.ROUGH, aJob().seconds(5).run()),
                arguments(Certainty.UNKNOWN, Certainty.ROUGH, aJob().seconds(4).run()),
                arguments(
                        Certainty.UNKNOWN,
                        Certainty.UNKNOWN,
                        aJob().busyCpus(0).peakMib(0).run()),
                arguments(
                        Certainty.MEASURED, Certainty.UNKNOWN, aJob().peakMib(0).run()),
                arguments(
                        Certainty.ROUGH,
                        Certainty.MEASURED,
                        aJob().busyCpus(1.01).run()),
                arguments(
                        Certainty.MEASURED,
                        Certainty.MEASURED,
                        aJob().memoryMib(10_000).peakMib(9699).run()),
                arguments(
                        Certainty.MEASURED,
                        Certainty.ROUGH,
                        aJob().memoryMib(10_000).peakMib(9700).run()),
                arguments(
                        Certainty.MEASURED,
                        Certainty.LOWER_BOUND,
                        aJob().state("OUT_OF_MEMORY").run()),
                arguments(
                        Certainty.MEASURED,
                        Certainty.LOWER_BOUND,
                        aJob().nodes(2).cpus(8).run()),
                arguments(
                        Certainty.ROUGH,
                        Certainty.LOWER_BOUND,
                        aJob().cpus(8).busyCpus(0.01).peakMib(10).run()),
                arguments(Certainty.LOWER_BOUND, Certainty.MEASURED, noted(Note.CPU_LOWER_BOUND)),
                arguments(Certainty.MEASURED, Certainty.ESTIMATE, noted(Note.TASK_MEMORY_MISSING)),
                arguments(Certainty.ROUGH, Certainty.ROUGH, noted(Note.RESIZED)),
                arguments(Certainty.MEASURED, Certainty.ROUGH, noted(Note.RESTARTED)),
                arguments(Certainty.MEASURED, Certainty.ROUGH, noted(Note.MEMORY_UPPER_BOUND)),
                arguments(Certainty.MEASURED, Certainty.ROUGH, noted(Note.MEMORY_NOT_SCHEDULED)));
    }

    @ParameterizedTest(name = "{index}: {0}, {1}")
    @MethodSource("certainties")
    void aFigureIsTrustedAsFarAsItWasRecorded(Certainty cpuUse, Certainty memoryPeak, Run run) {
        assertThat(Diagnosis.of(run))
                .extracting(Diagnosis::cpuUse, Diagnosis::memoryPeak)
                .containsExactly(cpuUse, memoryPeak);
    }

    @Test
    void onlyWholeFiguresCanSizeARequest() {
        assertThat(Certainty.values())
                .filteredOn(Certainty::usable)
                .containsExactly(Certainty.ROUGH, Certainty.MEASURED);
    }
}
