package jobeff.analysis.advice;

import static jobeff.analysis.advice.Workloads.advise;
import static jobeff.analysis.advice.Workloads.byHand;
import static jobeff.analysis.advice.Workloads.retrying;
import static jobeff.analysis.advice.Workloads.tasks;
import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.model.Amount.MIB;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Resource.CPUS;
import static jobeff.model.Resource.MEMORY;
import static jobeff.model.Resource.TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.cli.Log;
import jobeff.cli.MadeUpJob;
import jobeff.cli.WastefulRuns;
import jobeff.model.Field;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.PartitionLimits;
import jobeff.model.Prices;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.model.SchedulerSettings;
import jobeff.model.Settings;
import jobeff.model.Site;
import jobeff.source.pbs.Pbs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class GuardTest {
    private static final MadeUpJob WIDE = aJob().cpus(8);
    private static final MadeUpJob QUIET = WIDE.busyCpus(0.01).peakMib(10);
    private static final MadeUpJob HUNG =
            aJob().state("TIMEOUT").seconds(14_400).busyCpus(0.001);
    private static final MadeUpJob KILLED = aJob().state("OUT_OF_MEMORY");
    private static final MadeUpJob FULL = aJob().peakMib(8190);
    private static final MadeUpJob FITTING = aJob().peakMib(7000);

    private static List<Run> onWholeNodes(int count, MadeUpJob job) {
        Site usual = Site.DEFAULT;
        Site.Partition whole =
                new Site.Partition(null, null, null, true, true, PartitionLimits.NOT_KNOWN, Prices.NONE, Map.of());
        Site site = new Site(
                null,
                null,
                UNKNOWN,
                1,
                Map.of("cpu", whole),
                usual.power(),
                Map.of(),
                usual.weights(),
                Set.of(),
                Prices.NONE,
                Map.of());
        return new Log()
                .jobs(count, job)
                .runs(new Settings(site, Map.of(), null, null, SchedulerSettings.USUAL, Map.of(), List.of()));
    }

    /** No one line can change a PBS request whose chunks differ. */
    private static List<Run> inUnlikeChunks() {
        return Log.read(
                WastefulRuns.pbs("select=1:ncpus=6:mem=6gb+1:ncpus=2:mem=2gb ncpus=8 mem=8gb nodect=1"),
                options -> new Pbs().formats(options).get(0),
                Settings.DEFAULT);
    }

    /** Twenty runs, of which the first few have the note. */
    private static List<Run> noted(int few, Note note) {
        return IntStream.range(0, 20)
                .mapToObj(place -> aJob().id(place + 1)
                        .submit(Log.START + place * 7200L)
                        .run(job -> job.notes(Notes.NONE.withIf(place < few, note))))
                .toList();
    }

    /** Nine runs, with the thousandths of a core and the bytes of each minute. */
    private static List<Run> recorded(MadeUpJob made, IntFunction<String> use) {
        String timeline = IntStream.rangeClosed(1, 60)
                .mapToObj(minute -> minute * 60_000 + " " + use.apply(minute) + " -1")
                .collect(Collectors.joining(";"));
        return IntStream.range(0, 9)
                .mapToObj(place -> made.id(place + 1)
                        .submit(Log.START + place * 7200L)
                        .run(job -> job.set(Field.TIMELINE, timeline)))
                .toList();
    }

    private static List<Run> mixed(int count, MadeUpJob first, int more, MadeUpJob then) {
        return new Log().jobs(count, first).jobs(more, then).runs();
    }

    private static Verdict verdict(Resource resource, List<Run> runs) {
        return advise(runs, Policy.USUAL).advice().of(resource);
    }

    static Stream<Arguments> guards() {
        return Stream.of(
                arguments(Guard.UNKNOWN_RULE, MEMORY, "unknown-rule", byHand(9, aJob().name("nf-NFCORE+"))),
                arguments(Guard.SCALES, MEMORY, "scales", tasks(5, aJob(), aJob().memoryMib(4096))),
                arguments(Guard.NO_REQUEST, MEMORY, "no-request", byHand(9, aJob().memoryMib(0))),
                arguments(Guard.NO_LINE, MEMORY, "no-line", inUnlikeChunks()),
                arguments(Guard.MEMORY_OF_WHOLE_NODE, MEMORY, "whole-node", onWholeNodes(9, WIDE)),
                arguments(Guard.UNTRACKED, CPUS, "untracked", mixed(5, QUIET, 4, WIDE)),
                arguments(Guard.ESTIMATE, MEMORY, "estimate", noted(2, Note.TASK_MEMORY_MISSING)),
                arguments(Guard.LOWER_BOUND, MEMORY, "lower-bound", noted(2, Note.MEMORY_LOWER_BOUND)),
                arguments(Guard.NO_WORK, TIME, "no-work", byHand(3, HUNG)),
                arguments(
                        Guard.DID_NOTHING,
                        MEMORY,
                        "did-nothing",
                        byHand(9, aJob().seconds(70).busyCpus(0.02).peakMib(9))),
                arguments(
                        Guard.FEEDS_GPU,
                        CPUS,
                        "feeds-gpu",
                        byHand(9, WIDE.gpus(1).gpuPeakPercent(6))),
                arguments(
                        Guard.IDLE_ON_GPU,
                        TIME,
                        "no-work",
                        byHand(
                                9,
                                aJob().gpus(1).gpuPeakPercent(0).busyCpus(0.06).seconds(14_300))),
                arguments(Guard.TOO_FEW, MEMORY, "too-few", byHand(2, aJob())),
                arguments(Guard.TOO_SHORT, MEMORY, "too-short", byHand(9, aJob().seconds(59))),
                arguments(Guard.NOT_RECORDED, MEMORY, "not-recorded", byHand(9, aJob().peakMib(0))),
                arguments(
                        Guard.EXCEEDED,
                        CPUS,
                        "exceeded",
                        byHand(9, aJob().cpus(4).busyCpus(5.51))),
                arguments(
                        Guard.CPUS_FOR_MEMORY,
                        CPUS,
                        "for-memory",
                        IntStream.range(1, 9)
                                .mapToObj(id -> WIDE.id(id)
                                        .askedCpus(1)
                                        .run(job -> job.set(Field.REQUESTED_MEM_BYTES, 8192 * MIB)))
                                .toList()),
                arguments(Guard.CPUS_OF_WHOLE_NODE, CPUS, "whole-node", onWholeNodes(9, WIDE)),
                arguments(
                        Guard.CPUS_OF_WHOLE_NODE,
                        CPUS,
                        "whole-node",
                        byHand(9, aJob().cpus(32).askedCpus(1))),
                arguments(Guard.TASKS, CPUS, "tasks", byHand(9, WIDE.tasks(8))),
                arguments(Guard.NO_LINE_FOR_CPUS, CPUS, "no-line", inUnlikeChunks()),
                arguments(Guard.OTHER_REQUEST_SCALES, CPUS, "scales", tasks(5, WIDE, WIDE.memoryMib(4096))),
                arguments(Guard.SOME_KILLED, MEMORY, "some-killed", mixed(1, KILLED, 19, FITTING)),
                arguments(Guard.PAGE_CACHE, MEMORY, "page-cache", mixed(2, FULL, 18, FITTING)),
                arguments(
                        Guard.PHASES, CPUS, "phases", recorded(WIDE, minute -> (minute <= 10 ? 8000 : 1000) + " 1000")),
                arguments(Guard.GROWING, MEMORY, "growing", recorded(aJob(), minute -> "1000 " + minute * (64L << 20))),
                arguments(Guard.SMALLEST, CPUS, "smallest", byHand(9, aJob().busyCpus(0.5))),
                arguments(Guard.MOSTLY_UNUSED, CPUS, "too-uncertain", mixed(8, WIDE, 1, WIDE.busyCpus(8))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("guards")
    void aGuardLeavesTheRequestAndSaysWhy(Guard guard, Resource resource, String reason, List<Run> runs) {
        Verdict verdict = verdict(resource, runs);
        assertThat(verdict.reason().code()).as("%s", guard).isEqualTo(reason);
        assertThat(verdict.change()).isNull();
    }

    @Test
    void everyGuardHasACase() {
        assertThat(guards().map(row -> row.get()[0])).contains((Object[]) Guard.values());
    }

    static Stream<Arguments> nearMisses() {
        return Stream.of(
                arguments(Guard.SCALES, MEMORY, Reason.UNUSED, tasks(5, aJob(), aJob().memoryMib(8000))),
                arguments(Guard.UNTRACKED, CPUS, Reason.UNUSED, mixed(4, QUIET, 4, WIDE)),
                arguments(Guard.ESTIMATE, MEMORY, Reason.UNUSED, noted(1, Note.TASK_MEMORY_MISSING)),
                arguments(Guard.LOWER_BOUND, MEMORY, Reason.UNUSED, noted(1, Note.MEMORY_LOWER_BOUND)),
                arguments(Guard.TOO_FEW, MEMORY, Reason.UNUSED, byHand(3, aJob())),
                arguments(Guard.TOO_SHORT, MEMORY, Reason.UNUSED, byHand(9, aJob().seconds(60))),
                arguments(
                        Guard.EXCEEDED,
                        CPUS,
                        Reason.RIGHT,
                        byHand(9, aJob().cpus(4).busyCpus(5.5))),
                arguments(
                        Guard.TASKS, CPUS, Reason.RIGHT, byHand(9, WIDE.tasks(8).busyCpus(8))),
                arguments(Guard.SOME_KILLED, MEMORY, Reason.RIGHT, byHand(19, FITTING)),
                arguments(Guard.PAGE_CACHE, MEMORY, Reason.RIGHT, mixed(1, FULL, 19, FITTING)),
                arguments(Guard.SMALLEST, CPUS, Reason.RIGHT, byHand(9, aJob().busyCpus(0.51))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("nearMisses")
    void justShortOfAGuardTheRequestIsJudged(Guard guard, Resource resource, Reason reason, List<Run> runs) {
        assertThat(verdict(resource, runs).reason()).as("%s", guard).isEqualTo(reason);
    }

    static Stream<Arguments> contests() {
        return Stream.of(
                arguments(
                        Reason.UNKNOWN_RULE,
                        "no request",
                        MEMORY,
                        byHand(9, aJob().name("nf-NFCORE+").memoryMib(0))),
                arguments(Reason.SCALES, "a raise", MEMORY, tasks(5, KILLED, KILLED.memoryMib(4096))),
                arguments(Reason.NO_REQUEST, "whole node", MEMORY, onWholeNodes(9, aJob().memoryMib(0))),
                arguments(Reason.KILLED, "too few", MEMORY, byHand(1, KILLED)),
                arguments(Reason.WHOLE_NODE, "untracked", MEMORY, onWholeNodes(9, QUIET)),
                arguments(Reason.UNTRACKED, "lower bound", MEMORY, byHand(9, QUIET)),
                arguments(Reason.LOWER_BOUND, "too few", MEMORY, byHand(2, WIDE.nodes(2))),
                arguments(Reason.NO_WORK, "too few", TIME, byHand(1, HUNG)),
                arguments(Reason.TOO_FEW, "too short", MEMORY, byHand(2, aJob().seconds(59))),
                arguments(
                        Reason.TOO_SHORT,
                        "not recorded",
                        MEMORY,
                        byHand(9, aJob().seconds(59).peakMib(0))),
                arguments(Reason.TOO_FEW, "exceeded", CPUS, byHand(2, aJob().busyCpus(4))),
                arguments(Reason.WHOLE_NODE, "tasks", CPUS, onWholeNodes(9, WIDE.tasks(8))),
                arguments(
                        Reason.TASKS,
                        "scales",
                        CPUS,
                        tasks(5, WIDE.tasks(8), WIDE.tasks(8).memoryMib(4096))),
                arguments(Reason.SOME_KILLED, "page cache", MEMORY, mixed(1, KILLED, 19, FULL)));
    }

    @ParameterizedTest(name = "{0} before {1}")
    @MethodSource("contests")
    void whereTwoReasonsHoldTheFirstIsGiven(Reason first, String second, Resource resource, List<Run> runs) {
        assertThat(verdict(resource, runs).reason()).as("before %s", second).isEqualTo(first);
    }

    @ParameterizedTest
    @EnumSource(Policy.Retries.class)
    void aPipelineKeepsThePageCacheGuard(Policy.Retries retries) {
        List<Run> snakemake = IntStream.range(1, 20)
                .mapToObj(task -> FULL.id(task)
                        .name("3f2b8c1e-5a7d-4e9b-8c21-0d6f4a9e7b13")
                        .comment("rule_sort_wildcards_s" + task)
                        .run())
                .toList();
        for (List<Run> runs : List.of(tasks(20, FULL), snakemake)) {
            Recommendation answer = advise(runs, retrying(retries));
            assertThat(answer.workload().engine()).isNotNull();
            assertThat(answer.advice().memory()).isEqualTo(Verdict.leave(Reason.PAGE_CACHE));
        }
    }
}
