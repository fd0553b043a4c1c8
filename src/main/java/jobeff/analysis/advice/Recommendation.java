package jobeff.analysis.advice;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.analysis.workload.Ladder;
import jobeff.analysis.workload.WorkflowEngine;
import jobeff.analysis.workload.Workload;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.JobRequest;
import jobeff.model.Net;
import jobeff.model.Prices;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/**
 * The answer for one request that a workload uses.
 *
 * @param group null unless the workload has several scripts that are advised apart
 * @param runs those that ended with this request
 * @param sideBySide whether the workload has other requests in use, which have answers of their own
 * @param mostlyUnused whether they left most of some resource unused, whatever can be done about it
 * @param replay what the advice of each moment would have done to the run submitted then
 * @param inFileOrder whether the replay had no usable times, and followed the input's order
 * @param hindsight what today's advice would have done to all the runs with today's request
 * @param outliers rare runs that hit a limit, and need a larger request of their own
 * @param ladder the requests of a workflow's attempts
 * @param mayExceedPartition whether the time limit is raised, and the partition's own is not known
 * @param netted whether the cuts rely on the job's starting again with its old request
 */
public record Recommendation(
        JobShape shape,
        Workload workload,
        @Nullable ScriptGroup group,
        int runs,
        Run latest,
        List<Run> examples,
        boolean sideBySide,
        boolean mostlyUnused,
        Advice advice,
        Evidence replay,
        boolean inFileOrder,
        Evidence hindsight,
        List<Run> outliers,
        Basis basis,
        Map<Resource, UseSeen> use,
        List<Finding> findings,
        @Nullable SinceChange followUp,
        Ladder ladder,
        boolean mayExceedPartition,
        boolean netted) {
    /**
     * What the advice rests on.
     *
     * @param measured how many of the workload's own runs have shown their use of each resource
     * @param likeRuns the runs with a like name and the same request that a first cut draws on, the latest last
     * @param killing the largest smaller request that has killed a run of the workload
     * @param succeeded how many runs with just this request succeeded
     * @param latestRuns the workload's last few dozen, with any request, the latest last
     */
    public record Basis(
            Map<Resource, Long> measured,
            List<Run> likeRuns,
            Map<Resource, Long> killing,
            long succeeded,
            List<Run> latestRuns) {}

    /** The answer in a word. Its name in lower case is the column {@code verdict}. */
    public enum Conclusion {
        CHANGE,
        RIGHT,
        DECLINED
    }

    /** Nothing that a card or a mail could blame is right. */
    public Conclusion conclusion() {
        if (advice.changesSomething()) {
            return Conclusion.CHANGE;
        }
        boolean doubted = mostlyUnused
                || !findings.isEmpty()
                || advice.verdicts().stream()
                        .anyMatch(verdict -> verdict.reason().doubtsRequest());
        return advice.has(Reason.RIGHT) && !doubted ? Conclusion.RIGHT : Conclusion.DECLINED;
    }

    /** The scripts that the workload's recent runs were submitted from and that are not gone, the latest first. */
    public List<File> scripts() {
        List<Run> recent = new ArrayList<>(basis.latestRuns());
        Collections.reverse(recent);
        RunScripts scripts = new RunScripts();
        return recent.stream()
                .flatMap(run -> Stream.ofNullable(scripts.of(run)))
                .distinct()
                .filter(script -> !RunScripts.isGone(script))
                .toList();
    }

    public double weightedSaving() {
        return requireNonNull(latest.site().weights().of(hindsight.coreSeconds(), hindsight.gibSeconds(), null));
    }

    /** The larger of that, and what its costliest finding wasted. */
    public double weightedPromise() {
        Site.Weights weights = latest.site().weights();
        return findings.stream()
                .filter(finding -> finding.symptom() != Symptom.SHORT_JOBS
                        && finding.symptom() != Symptom.OVERSUBSCRIBED
                        && finding.symptom() != Symptom.LOW_GPU_USE
                        && finding.symptom() != Symptom.WAITING)
                .mapToDouble(finding -> finding.value() * (finding.ofGpus() ? weights.gpu() : weights.cpu()))
                .reduce(advice.changesSomething() ? weightedSaving() : 0, Math::max);
    }

    /** What the advice would have saved on the runs with today's request. */
    public @Nullable Double savedCost() {
        Prices prices = latest.prices();
        boolean billedByCore =
                Objects.equals(latest.held().billingSeconds(), latest.held().coreSeconds());
        return prices.known(
                hindsight.coreSeconds(),
                0.0,
                hindsight.gibSeconds(),
                billedByCore ? Double.valueOf(hindsight.coreSeconds()) : null);
    }

    public @Nullable Long advisedMemoryBytes() {
        return Amount.orNull(Amount.times(advice.memory().value(), shape.nodeCount()));
    }

    public Changes changes() {
        return Changes.of(latest.job(), resource -> advice.of(resource).change());
    }

    public WorkflowEngine.TunedStep tunedStep() {
        return new WorkflowEngine.TunedStep(
                workload.name(),
                latest,
                ladder,
                advice.memory().reason() == Reason.SIZED,
                advice.cpus().reason() == Reason.SCALES);
    }

    /** The way back from the cuts, where they rely on one. */
    public @Nullable Net net() {
        return netted ? Net.under(changes()) : null;
    }

    /** The changes as lines to paste, for the workflow engine or else for the scheduler. */
    public List<String> lines() {
        if (!advice.changesSomething() || workload.steps() != Workload.Steps.ONE) {
            return List.of();
        }
        Net net = net();
        if (net != null) {
            return JobRequest.of(latest.job()).lines(changes(), net);
        }
        return workload.engine() == null
                ? JobRequest.of(latest.job()).lines(changes())
                : workload.engine().lines(tunedStep());
    }

    /** The lines for some of its cuts alone. A workflow's block is always whole. */
    public List<String> linesFor(Set<Resource> cuts) {
        return workload.engine() != null
                ? lines()
                : JobRequest.of(latest.job()).lines(Changes.of(latest.job(), resource -> changeWith(cuts, resource)));
    }

    /** Fewer CPUs need the same memory in total, and any longer limit. */
    private @Nullable Long changeWith(Set<Resource> cuts, Resource resource) {
        Verdict verdict = advice.of(resource);
        if (cuts.contains(resource)) {
            return verdict.change();
        }
        if (!cuts.contains(Resource.CPUS) || resource == Resource.DISK) {
            return null;
        }
        if (!verdict.lowers()) {
            return verdict.change();
        }
        return resource == Resource.MEMORY ? latest.job().allocated().memoryBytes() / shape.nodeCount() : null;
    }
}
