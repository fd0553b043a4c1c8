package jobeff.analysis.advice;

import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.model.Resource;
import org.jspecify.annotations.Nullable;

/** Sizes one request that has to do for every run, since nothing retries a killed one. docs/advice.md gives the reason for each constant. */
record SingleRequest(Question question, RecentSubmissions recent) implements Sizing {
    /** The weight of one submission by hand as evidence, at the usual risk. */
    private static final double SIZE_PACE = 0.15;

    private static final double TIME_PACE = 0.021;

    /** A workflow's tasks are steadier than runs by hand, but the quickest end first, so they count by the root of their number. */
    private static final double TASK_PACE = 0.75;

    /** The tasks of one burst are as alike as a workflow's, and are all that a waiting one has to be compared with. */
    private static final double BURST_PACE = 0.75;
    /** With a net, a kill for memory costs one attempt and no one's attention. One for time loses the most work, so that cut stays careful. */
    private static final double NET_BOLDNESS = 3;

    private static final double FEW_RUNS_MARGIN = 1.5;
    private static final double CLEAR_OF_LIMIT = 1.25;
    private static final double CPU_HEADROOM = 1.15;
    /** Fewer CPUs must save this much of the core time, even if the run slows as much as it can. */
    private static final double WORTH_FOR_CPUS = 0.9;

    private static final double LEAST_STRETCH = 1.25;
    private static final double MOST_FITTED = 0.25;

    /** How steeply evidence on time is discounted for an owner who fits each limit to its run. */
    private static final int FITTING = 6;

    @Override
    public boolean canSize(Resource resource) {
        return hasEnoughRuns(resource) || question.likeRuns().canSize(resource);
    }

    private boolean hasEnoughRuns(Resource resource) {
        if (resource == Resource.CPUS) {
            return question.shape().cpus() > 0 && question.use().runsWithCpuUse() >= question.fewestRuns(resource);
        }
        return question.series(resource).measured() >= question.fewestRuns(resource);
    }

    @Override
    public boolean reliesOnRetry() {
        return false;
    }

    /** Where an owner fits each limit to its run, a timeout says that one guess was wrong, and not that the next is. */
    @Override
    public @Nullable Verdict afterKills(Resource resource, double stretch) {
        RequestSeries series = question.series(resource);
        if (!series.killsAreCommon() || series.asked() == Long.MAX_VALUE) {
            return stretch > 1 && !hasEnoughRuns(resource) ? longerForLikeRuns(stretch) : null;
        }
        double fitted = fitted(resource);
        boolean tooSmall = fitted == 0 || (fitted <= MOST_FITTED && series.keepsKilling());
        return tooSmall ? Verdict.raise(Reason.KILLED, raised(resource, series, stretch)) : null;
    }

    /** Above what a retry or the runs before a cut were seen to need, and past any larger request that has been tried and has killed runs too. */
    private long raised(Resource resource, RequestSeries series, double stretch) {
        double factor = Diagnosis.raise(resource, question.use().killingBelow(resource, series.asked()));
        double needed = Math.max(
                series.mostUsed() * CLEAR_OF_LIMIT,
                question.use().enoughBefore(resource, series.asked(), CLEAR_OF_LIMIT));
        long raised = question.roundUp(resource, Math.max(series.asked() * factor, needed) * stretch);
        RequestSeries tried = question.use().killingBetween(resource, series.asked(), raised);
        return tried == null ? raised : raised(resource, tried, stretch);
    }

    @Override
    public Verdict size(Resource resource, double stretch) {
        if (!hasEnoughRuns(resource)) {
            return firstCut(resource);
        }
        if (resource == Resource.CPUS) {
            return cpus();
        }
        RequestSeries series = question.series(resource);
        double fitted = fitted(resource);
        if (resource == Resource.TIME && fitted == 0 && series.closeToLimit()) {
            return Verdict.raise(
                    Reason.NEAR_LIMIT, question.roundUp(resource, series.asked() * CLEAR_OF_LIMIT * stretch));
        }
        long killing = question.use().commonlyKilling(resource);
        double floor = killing > 0 && killing < series.asked() ? killing * Diagnosis.RAISE : 0;
        double bound = Math.max(Math.max(series.bound(), ownNeed(resource)), floor);
        if (resource == Resource.TIME) {
            bound = Math.max(bound, 2.0 * series.longestRunning(question.now())) * stretch
                    + question.overhead(resource);
        }
        if (stretch > 1 && series.bound() * stretch > series.asked()) {
            return Verdict.raise(
                    Reason.SLOWER_ON_FEWER_CPUS, question.roundUp(resource, Math.min(bound, series.asked() * stretch)));
        }
        return series.cut(
                bound,
                weight(resource, series, fitted) * boldness(resource),
                floor,
                question.example().site());
    }

    /** A cautious first step, from one or two runs of this workload and those with a like name. So few never show that a request is right. */
    private Verdict firstCut(Resource resource) {
        LikeRuns.Seen like = question.likeRuns();
        Verdict verdict = resource == Resource.CPUS
                ? cpus()
                : question.series(resource)
                        .cut(
                                like.peakBytes() * FEW_RUNS_MARGIN,
                                SIZE_PACE * like.evidence() * boldness(resource),
                                0,
                                question.example().site());
        return verdict.lowers() ? verdict : Verdict.leave(Reason.TOO_FEW);
    }

    /** Too few runs have ended to judge the time limit, but it must still hold them on fewer CPUs. */
    private @Nullable Verdict longerForLikeRuns(double stretch) {
        long asked = question.current().asked(Resource.TIME);
        double needed = question.likeRuns().longestSeconds() * FEW_RUNS_MARGIN * stretch;
        return asked > 0 && needed > asked
                ? Verdict.raise(
                        Reason.SLOWER_ON_FEWER_CPUS, question.roundUp(Resource.TIME, Math.min(needed, asked * stretch)))
                : null;
    }

    private double boldness(Resource resource) {
        double risk = question.policy().risk();

        return (risk > 0 ? Math.sqrt(risk / Policy.USUAL_RISK) : 1)
                * (question.netted() && resource == Resource.MEMORY ? NET_BOLDNESS : 1);
    }

    private double busy() {
        return hasEnoughRuns(Resource.CPUS)
                ? question.use().busy()
                : question.likeRuns().busyCpus();
    }

    private Verdict cpus() {
        long held = question.shape().cpus();
        long enough = question.cpusFor(busy(), question.netted() ? 1 : CPU_HEADROOM);
        boolean worthwhile = enough <= held * 0.75 && enough * slowdown(busy(), held, enough) <= held * WORTH_FOR_CPUS;
        return worthwhile ? Verdict.lower(enough) : Verdict.right(held);
    }

    @Override
    public double stretch(long cpus) {
        return stretch(busy(), question.shape().cpus(), cpus);
    }

    /** What the time limit allows for. */
    static double stretch(double busy, long held, long cpus) {
        return Math.max(LEAST_STRETCH, slowdown(busy, held, cpus));
    }

    /** Amdahl's law, with all use beyond one core taken to come from phases that filled every CPU. */
    private static double slowdown(double busy, long held, long cpus) {
        double parallelShare = Math.max(0, busy - 1) / Math.max(1, held - 1);
        return 1 + parallelShare * ((double) held / cpus - 1);
    }

    /** The share of the latest submissions whose owner fitted another time limit to the run. */
    private double fitted(Resource resource) {
        return resource == Resource.TIME && question.workload().engine() == null
                ? recent.fittedOtherThan(question.series(resource))
                : 0;
    }

    private double weight(Resource resource, RequestSeries series, double fitted) {
        if (question.policy().sameInputs()) {
            return Double.POSITIVE_INFINITY;
        }
        if (question.workload().engine() != null) {
            return TASK_PACE * Math.sqrt((double) series.measured());
        }
        double usual = (resource == Resource.TIME ? TIME_PACE : SIZE_PACE)
                * series.independentEvidence()
                * Math.pow(1 - fitted, FITTING);
        return question.policy().waiting() ? Math.max(usual, ownBurst(resource, series)) : usual;
    }

    /** The tasks that end first are the quick ones, so they count only as far as they outnumber those that still run. */
    private double ownBurst(Resource resource, RequestSeries series) {
        double ended = (double) series.measuredIn(question.submission());
        if (ended == 0) {
            return 0;
        }
        double share = ended / (ended + (double) question.series(Resource.TIME).stillRunning());
        return BURST_PACE * Math.sqrt(ended) * share * (resource == Resource.TIME ? TIME_PACE / SIZE_PACE : 1);
    }

    /**
     * What the runs with just this request needed, but for the share that the risk allows, with a small margin. The series
     * also holds runs that asked for another amount of something else, and those may all be smaller.
     */
    private double ownNeed(Resource resource) {
        if (question.own().isEmpty()) {
            return 0;
        }
        long[] used = question.own().stream()
                .filter(run -> run.good() || (resource != Resource.TIME && run.killedFor() == Resource.TIME))
                .mapToLong(run -> run.used(resource))
                .sorted()
                .toArray();
        return used.length == 0
                ? 0
                : 1.02
                        * used[
                                used.length
                                        - 1
                                        - (int) (used.length * question.policy().risk() / 2)];
    }
}
