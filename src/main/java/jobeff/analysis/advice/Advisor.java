package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jobeff.model.Changes;
import jobeff.model.Note;
import jobeff.model.PartitionLimits;
import jobeff.model.Site;

/** Learns from a workload's runs one at a time, and can advise at any point. Advice and its replay both use this. */
final class Advisor {
    /** A workflow's tasks are steadier than runs by hand, but the quickest end first, so they count by the root of their number. */
    private static final double TASK_PACE = 0.75;

    private static final double CLEAR_OF_LIMIT = 1.25;
    private static final double MOST_FITTED = 0.25;

    /** How steeply evidence on time is discounted for an owner who fits each limit to its run. */
    private static final int FITTING = 6;

    private static final Resource[] RESOURCES = Resource.values();

    private final Site site;
    private final Policy policy;
    private final Changes.Workflow workflow;
    private final Map<JobShape, ShapeEvidence> shapes = new HashMap<>();
    private final RecentSubmissions recent = new RecentSubmissions();

    private static final class ShapeEvidence {
        private final ShapeUse use;
        private final Map<Resource, Map<Long, RequestSeries>> series = new EnumMap<>(Resource.class);

        /** The requests that have killed runs, which later advice stays clear of. */
        private final Map<Resource, RequestSeries> lastKilling = new EnumMap<>(Resource.class);

        ShapeEvidence(JobShape shape) {
            use = new ShapeUse(shape);
        }
    }

    Advisor(Site site, Policy policy, Changes.Workflow workflow) {
        this.site = site;
        this.policy = policy;
        this.workflow = workflow;
    }

    private ShapeEvidence evidence(Sample run) {
        return shapes.computeIfAbsent(run.shape(), ShapeEvidence::new);
    }

    private RequestSeries series(ShapeEvidence evidence, Resource resource, Sample run) {
        Map<Long, RequestSeries> byRequest = evidence.series.computeIfAbsent(resource, absent -> new HashMap<>(2));
        long asked = resource.asked(run);
        RequestSeries series = byRequest.get(asked);
        if (series == null) {
            series = new RequestSeries(
                    resource,
                    asked,
                    policy,
                    (workflow == Changes.Workflow.NONE ? resource : Resource.MEMORY).commonKills());
            byRequest.put(asked, series);
        }
        return series;
    }

    void started(Sample run) {
        series(evidence(run), Resource.TIME, run).started(run);
    }

    void ended(Sample run, int submission) {
        ShapeEvidence evidence = evidence(run);
        evidence.use.observe(run);
        for (Resource resource : RESOURCES) {
            if (resource.asked(run) > 0) {
                learn(evidence, resource, run, submission);
            }
        }
    }

    private void learn(ShapeEvidence evidence, Resource resource, Sample run, int submission) {
        RequestSeries series = series(evidence, resource, run);
        boolean killed = run.killedFor() == resource;
        long used = resource.used(run);
        series.ended(run, killed);
        if (killed) {
            evidence.lastKilling.put(resource, series);
        }
        if (resource == Resource.TIME) {
            recent.add(submission, series, used > series.asked() / 2);
        }
        boolean measured = run.good()
                && (resource != Resource.MEMORY || !(PeakQuality.memoryIsBound(run) || run.has(Note.TOO_SHORT)));
        if (known(used) && (measured || (killed && resource == Resource.TIME))) {
            series.needed(used, submission);
        } else if (!killed && !(resource == Resource.TIME && run.noWork())) {
            series.neededAtLeast(used);
        }
    }

    /** The advice, at the moment {@code now}, for a job that would otherwise ask for what {@code current} did.
     * Evidence is shared between requests that differ in another resource, so no cut goes below what the request's {@code own} runs needed. */
    Advice advise(Sample current, long now, int threadsPerCore, List<Sample> own) {
        if (workflow.pooled()) {
            Verdict pooled = Verdict.none(Verdict.Decision.UNKNOWN_RULE);
            return new Advice(pooled, pooled, pooled, Verdict.none(Verdict.Decision.NO_REQUEST), 1);
        }
        ShapeEvidence evidence = evidence(current);
        Verdict cpus = evidence.use.cpus(current, threadsPerCore, policy.fewestRuns());
        double stretch = cpus.decision() == Verdict.Decision.LOWER ? evidence.use.stretch(cpus.value()) : 1;
        Verdict time = judge(evidence, Resource.TIME, current, now, stretch, own);
        if (stretch > 1 && time.decision() == Verdict.Decision.PARTITION_LIMIT) {
            cpus = time;
            stretch = 1;
            time = judge(evidence, Resource.TIME, current, now, 1, own);
        }
        Verdict bytes = series(evidence, Resource.MEMORY, current)
                .peaks()
                .trusted(judge(evidence, Resource.MEMORY, current, now, 1, own), current.shape());
        if (stretch > 1 && bytes.change() == null && known(current.nodeBytes())) {
            // A request for each CPU would shrink with the CPUs.
            bytes = Verdict.of(Verdict.Decision.KEEP, current.nodeBytes());
        }
        return new Advice(cpus, bytes, time, judge(evidence, Resource.DISK, current, now, 1, own), stretch);
    }

    private Verdict judge(
            ShapeEvidence evidence, Resource resource, Sample current, long now, double stretch, List<Sample> own) {
        if (resource.asked(current) <= 0) {
            return Verdict.none(Verdict.Decision.NO_REQUEST);
        }
        if (resource != Resource.DISK
                && current.fixed().contains(resource == Resource.TIME ? Changes.Part.TIME : Changes.Part.MEMORY)) {
            return Verdict.none(Verdict.Decision.NO_LINE);
        }
        RequestSeries series = series(evidence, resource, current);
        boolean timing = resource == Resource.TIME;
        // Where an owner fits each limit to its run, a timeout says that one guess was wrong, and not that the next is.
        double fitted = timing && workflow == Changes.Workflow.NONE ? recent.fittedOtherThan(series) : 0;
        if (series.killsAreCommon()
                && series.asked() < Long.MAX_VALUE
                && (fitted == 0 || (fitted <= MOST_FITTED && series.keepsKilling()))) {
            return withinLimit(Verdict.Decision.RAISE, series.clearOfKills() * stretch, resource, current);
        }
        int fewest = workflow == Changes.Workflow.NONE ? policy.fewestRuns() : 1;
        if (series.measured() < fewest && timing && series.hung()) {
            return Verdict.none(Verdict.Decision.NO_WORK);
        } else if (series.measured() < fewest) {
            return Verdict.none(series.succeeded() < fewest ? Verdict.Decision.TOO_FEW : Verdict.Decision.NOT_RECORDED);
        }
        if (timing && fitted == 0 && series.closeToLimit()) {
            return withinLimit(Verdict.Decision.RAISE, series.asked() * CLEAR_OF_LIMIT * stretch, resource, current);
        }
        RequestSeries killing = evidence.lastKilling.get(resource);
        double floor = killing != null && killing.asked() < series.asked() && killing.killsAreCommon()
                ? killing.clearOfKills()
                : 0;
        double bound = Math.max(
                                Math.max(Math.max(series.bound(), needed(own, resource)), floor),
                                timing ? 2.0 * series.longestRunning(now) : 0)
                        * stretch
                + (timing ? allowance() : 0);
        if (stretch > 1 && series.bound() * stretch > series.asked()) {
            return withinLimit(Verdict.Decision.LONGER, Math.min(bound, series.asked() * stretch), resource, current);
        }
        double amount = policy.sameInputs()
                ? Double.POSITIVE_INFINITY
                : workflow != Changes.Workflow.NONE
                        ? TASK_PACE * Math.sqrt((double) series.measured())
                        : resource.pace() * series.independentEvidence() * Math.pow(1 - fitted, FITTING);
        return series.cut(
                bound, amount * (policy.risk() > 0 ? Math.sqrt(policy.risk() / Policy.USUAL_RISK) : 1), floor, site);
    }

    /** What all of these runs needed, counting the memory of those that timed out, but for the share that the risk allows, with a small margin. */
    private double needed(List<Sample> runs, Resource resource) {
        long[] used = runs.isEmpty()
                ? new long[0]
                : runs.stream()
                        .filter(run -> run.good() || (resource != Resource.TIME && run.killedFor() == Resource.TIME))
                        .mapToLong(resource::used)
                        .sorted()
                        .toArray();
        return used.length == 0 ? 0 : 1.02 * used[used.length - 1 - (int) (used.length * policy.risk() / 2)];
    }

    /** The time that a run needs beyond its own. */
    long allowance() {
        return workflow == Changes.Workflow.NEXTFLOW ? Sample.EARLY_SIGNAL_SECONDS : 0;
    }

    /** A raise stops at the partition's limit. A longer run that does not fit it is no advice. */
    private Verdict withinLimit(Verdict.Decision decision, double wanted, Resource resource, Sample current) {
        PartitionLimits limits = policy.limitsOf(site, current.partition());
        long most = resource == Resource.TIME
                ? limits.seconds()
                : resource == Resource.MEMORY ? limits.nodeBytes() : UNKNOWN;
        long advised = resource.roundUp(wanted, site);
        if (!known(most) || advised <= most) {
            return Verdict.of(decision, advised);
        }
        return decision == Verdict.Decision.RAISE && most > resource.asked(current)
                ? Verdict.of(decision, most)
                : Verdict.none(Verdict.Decision.PARTITION_LIMIT);
    }

    /** Whether the run was killed under a request that suits nearly all the others. */
    boolean rareKill(Sample run) {
        Resource resource = run.killedFor();
        return resource != null && !series(evidence(run), resource, run).killsAreCommon();
    }
}
