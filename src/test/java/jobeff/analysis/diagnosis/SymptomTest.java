package jobeff.analysis.diagnosis;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.EnumSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jobeff.cli.MadeUpJob;
import jobeff.model.Field;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SymptomTest {
    private static final MadeUpJob WIDE = aJob().cpus(8);
    private static final MadeUpJob HUNG = aJob().state("TIMEOUT").busyCpus(0.019);
    private static final MadeUpJob FAILED = aJob().state("FAILED").exit("1:0");
    private static final MadeUpJob QUIET = WIDE.busyCpus(0.01).peakMib(63).seconds(600);
    private static final MadeUpJob LARGE = aJob().memoryMib(10_000);
    private static final MadeUpJob GPU = aJob().gpus(1);

    private static Arguments edge(Symptom symptom, MadeUpJob shows, UnaryOperator<MadeUpJob> justNot) {
        return arguments(symptom, shows.run(), justNot.apply(shows).run());
    }

    private static Run gpuBusy(long millionths) {
        return GPU.run(job -> job.measuredBy(MemorySource.JOBSTATS).set(Field.MEASURED_GPU_MILLIONTHS, millionths));
    }

    /** Each row has a run that shows the symptom, and one that just does not. */
    static Stream<Arguments> edges() {
        return Stream.of(
                edge(Symptom.SERIAL, WIDE.busyCpus(1.05), job -> job.busyCpus(1.06)),
                edge(Symptom.SERIAL, WIDE.busyCpus(0.5), job -> job.busyCpus(0.49)),
                edge(Symptom.SERIAL, aJob().cpus(2), job -> job.askedCpus(1)),
                edge(Symptom.SERIAL, WIDE, job -> job.tasks(8)),
                edge(Symptom.WHOLE_CORES, aJob().cpus(4).askedCpus(2), job -> job.askedCpus(1)),
                edge(Symptom.SERIAL, WIDE, job -> job.nodes(2)),
                edge(Symptom.SERIAL, WIDE.seconds(5), job -> job.seconds(4)),
                edge(Symptom.IDLE_NODES, WIDE.nodes(2).busyCpus(4.2), job -> job.busyCpus(4.3)),
                edge(Symptom.IDLE_GPU, GPU.gpuPeakPercent(0), job -> job.gpuPeakPercent(2)),
                edge(Symptom.LOW_GPU_USE, GPU.gpuPeakPercent(25), job -> job.gpuPeakPercent(26)),
                edge(Symptom.FEEDS_GPU, GPU.cpus(8).gpuPeakPercent(6).busyCpus(2.1), job -> job.busyCpus(2.2)),
                edge(Symptom.SERIAL, GPU.cpus(8).gpuPeakPercent(90), job -> job.gpuPeakPercent(6)),
                edge(Symptom.WAITING, aJob().busyCpus(0.19), job -> job.busyCpus(0.2)),
                edge(Symptom.WAITING, aJob().busyCpus(0.1), job -> job.gpus(1).gpuPeakPercent(90)),
                edge(Symptom.NO_WORK, HUNG.gpus(1).gpuPeakPercent(0).busyCpus(0.19), job -> job.busyCpus(0.2)),
                edge(Symptom.DID_NOTHING, aJob().seconds(5).peakMib(400), job -> job.seconds(6)),
                edge(Symptom.DID_NOTHING, aJob().seconds(5).peakMib(400), job -> job.peakMib(420)),
                edge(Symptom.DID_NOTHING, aJob().seconds(5).peakMib(400), job -> job.name("nf-MAP_(a)")),
                edge(Symptom.DID_NOTHING, aJob().seconds(30).busyCpus(0.1).peakMib(148), job -> job.seconds(31)),
                edge(Symptom.DID_NOTHING, aJob().seconds(85).busyCpus(0.035).peakMib(31), job -> job.peakMib(32)),
                edge(Symptom.DID_NOTHING, aJob().memoryMib(500_000).seconds(5).peakMib(512), job -> job.peakMib(513)),
                edge(Symptom.NEAR_MEMORY_LIMIT, LARGE.peakMib(9600), job -> job.peakMib(9990)),
                arguments(Symptom.IDLE_GPU, gpuBusy(19_000), gpuBusy(21_000)),
                arguments(Symptom.IDLE_GPU, gpuBusy(0), GPU.run()),
                arguments(Symptom.LOW_GPU_USE, gpuBusy(21_000), gpuBusy(19_000)),
                arguments(Symptom.LOW_GPU_USE, gpuBusy(250_000), gpuBusy(251_000)),
                edge(Symptom.OVERSUBSCRIBED, aJob().cpus(4).busyCpus(5.51), job -> job.busyCpus(5.5)),
                edge(Symptom.NO_WORK, HUNG, job -> job.busyCpus(0.02)),
                edge(Symptom.NO_WORK, HUNG, job -> job.seconds(3599)),
                edge(Symptom.NO_WORK, HUNG, job -> job.state("COMPLETED")),
                edge(Symptom.NO_WORK, HUNG, job -> job.state("NODE_FAIL")),
                edge(Symptom.NO_WORK, HUNG.gpus(1).gpuPeakPercent(0), job -> job.gpuPeakPercent(90)),
                edge(Symptom.SHORT_JOBS, aJob().seconds(59), job -> job.seconds(60)),
                edge(Symptom.REPEATED_FAILURE, FAILED, job -> job.name("bash")),
                edge(Symptom.REPEATED_FAILURE, FAILED, job -> job.state("CANCELLED")),
                edge(Symptom.REPEATED_FAILURE, FAILED, job -> job.state("NODE_FAIL")),
                edge(Symptom.REPEATED_FAILURE, HUNG.busyCpus(1), job -> HUNG),
                edge(Symptom.UNTRACKED, QUIET, job -> job.peakMib(64)),
                edge(Symptom.UNTRACKED, QUIET, job -> job.seconds(599)),
                edge(Symptom.UNTRACKED, QUIET, job -> job.busyCpus(0.02)),
                edge(Symptom.UNTRACKED, QUIET, job -> job.cpus(1)),
                edge(Symptom.PAGE_CACHE, LARGE.peakMib(9700), job -> job.peakMib(9699)),
                edge(Symptom.PAGE_CACHE, LARGE.peakMib(10_000), job -> job.state("OUT_OF_MEMORY")),
                arguments(
                        Symptom.OUTGREW_REQUEST,
                        aJob().run(job ->
                                job.notes(Notes.NONE.with(Note.RESTARTED).with(Note.RETRIED))),
                        aJob().run(job -> job.notes(Notes.NONE.with(Note.RESTARTED)))),
                edge(Symptom.SEVERAL_TASKS, WIDE.tasks(2), job -> job.tasks(1)),
                edge(Symptom.UNUSED_MEMORY, LARGE.peakMib(3000), job -> job.peakMib(3001)),
                edge(Symptom.UNUSED_MEMORY, LARGE, job -> job.state("FAILED")),
                edge(Symptom.UNUSED_MEMORY, LARGE, job -> job.seconds(59)),
                edge(Symptom.NEEDED_MEMORY, LARGE.peakMib(7001), job -> job.peakMib(7000)),
                edge(Symptom.UNUSED_TIME, aJob().seconds(1440), job -> job.seconds(1441)),
                edge(Symptom.UNUSED_TIME, aJob().seconds(60), job -> job.seconds(59)),
                edge(Symptom.NEEDED_TIME, aJob().seconds(7201), job -> job.seconds(7200)),
                edge(Symptom.NEEDED_TIME, HUNG.seconds(14_400).busyCpus(1), job -> job.busyCpus(0.01)),
                edge(Symptom.NEAR_MEMORY_LIMIT, LARGE.running().peakMib(9000), job -> job.peakMib(8999)),
                edge(Symptom.NEAR_TIME_LIMIT, aJob().running().seconds(12_240), job -> job.seconds(12_239)));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("edges")
    void aSymptomShowsUpToItsThreshold(Symptom symptom, Run shows, Run justNot) {
        assertThat(Diagnosis.of(shows).has(symptom))
                .as("%s inside its threshold", symptom)
                .isTrue();
        assertThat(Diagnosis.of(justNot).has(symptom))
                .as("%s outside its threshold", symptom)
                .isFalse();
    }

    /** The rest need a job's own record or a retried ad, and CurveDiagnosisTest and SafetyNetTest have those. */
    @Test
    void everySymptomOfSlurmsAccountingHasACase() {
        assertThat(edges().map(row -> row.get()[0]))
                .contains(EnumSet.complementOf(EnumSet.range(Symptom.OUTGREW_REQUEST, Symptom.UNUSED_GPU))
                        .toArray());
    }

    @Test
    void onlyARunningJobIsInDanger() {
        MadeUpJob tight = LARGE.peakMib(9500).seconds(14_000);
        assertThat(Diagnosis.of(tight.running().run()).dangers())
                .containsExactly(Symptom.NEAR_MEMORY_LIMIT, Symptom.NEAR_TIME_LIMIT);
        assertThat(Diagnosis.of(tight.run()).dangers()).isEmpty();
    }
}
