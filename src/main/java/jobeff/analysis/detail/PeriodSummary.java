package jobeff.analysis.detail;

import static java.util.Objects.requireNonNullElse;

import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import jobeff.analysis.Analysis;
import jobeff.analysis.Dimension;
import jobeff.analysis.Distribution;
import jobeff.analysis.Groups;
import jobeff.analysis.Listing;
import jobeff.analysis.Ordering;
import jobeff.analysis.RunStore;
import jobeff.analysis.Scan;
import jobeff.analysis.Summary;
import jobeff.analysis.Tally;
import jobeff.analysis.TallyPair;
import jobeff.analysis.Totals;
import jobeff.analysis.Trends;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.model.Field;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * A period at a glance.
 *
 * @param failures the costliest of the {@code failedRuns}
 * @param detail null unless it was asked for
 */
public record PeriodSummary(
        List<Distribution> distributions,
        List<Summary.Count> counts,
        long succeeded,
        List<Run> failures,
        int failedRuns,
        @Nullable Detail detail) {
    private static final int SAVINGS = 3;
    private static final int SPANS = 60;
    private static final int WORST = 20;

    /** Where the allocation went, and what would save most. Groups come worst first. */
    public record Detail(
            List<Recommendation> savings,
            List<Trends.Span> spans,
            Map<Trends.MemoryCell, Long> memory,
            List<Groups.Group> users,
            List<Groups.Group> workloads,
            List<Groups.Group> states,
            List<Run> worst,
            List<GroupDetail> details) {}

    /** {@code shown} are the fields of the runs that are listed. */
    public static Analysis<?, PeriodSummary> analysis(
            Set<Field> shown, int mostFailures, boolean detailed, ZoneId zone) {
        Set<Field> fields = new HashSet<>(shown);
        fields.addAll(Summary.FIELDS);
        if (!detailed) {
            return new Analysis<>(
                    fields,
                    () -> new Summary(mostFailures),
                    scan -> of(scan.tally(), scan.store(), null),
                    mostFailures > WORST ? Analysis.Reads.KEPT_RUNS : Analysis.Reads.ROWS);
        }
        fields.addAll(Workload.FIELDS);
        return new Analysis<TallyPair<DetailTally, Summary>, PeriodSummary>(
                fields,
                () -> new TallyPair<>(new DetailTally(zone), new Summary(mostFailures)),
                scan -> of(
                        scan.tally().second(),
                        scan.store(),
                        scan.tally().first().detail(scan)));
    }

    private static PeriodSummary of(Summary summary, RunStore store, @Nullable Detail detail) {
        return new PeriodSummary(
                summary.distributions(),
                summary.counts(),
                summary.succeeded(),
                summary.failures().runs(store),
                summary.failures().size(),
                detail);
    }

    private static final class DetailTally implements Tally<DetailTally> {
        private final Groups groups;
        private final RunFigures figures = new RunFigures();
        private final Trends trends = new Trends(1);
        private final WorkloadRuns histories = new WorkloadRuns(Workload::nameOf);
        private final Listing worst = new Listing(
                run -> requireNonNullElse(run.weightedWaste(), 0.0) > 0,
                Ordering.largestFirst(Run::weightedWaste),
                WORST);

        DetailTally(ZoneId zone) {
            groups = new Groups(
                    List.of(
                            Dimension.USER,
                            Dimension.WORKLOAD,
                            Dimension.STATE,
                            Dimension.ACCOUNT,
                            Dimension.PARTITION),
                    zone);
        }

        @Override
        public void add(RunRow run) {
            groups.add(run);
            trends.add(run);
            figures.add(run);
            histories.add(run);
            worst.add(run);
        }

        @Override
        public void merge(DetailTally later) {
            groups.merge(later.groups);
            trends.merge(later.trends);
            figures.merge(later.figures);
            histories.merge(later.histories);
            worst.merge(later.worst);
        }

        @Override
        public boolean addsUp(RunRow run) {
            return groups.addsUp(run);
        }

        @Override
        public void addUpInto(Totals totals) {
            groups.addUpInto(totals);
        }

        Detail detail(Scan<?> scan) {
            RunStore store = scan.store();
            Totals totals = scan.totals();
            // Only the workloads that waste most can be shown, and advice is the dearest part.
            Set<List<@Nullable String>> shown = GroupDetail.advised(groups, totals);
            List<Recommendation> advice = histories
                    .recommend(
                            shape -> shown.contains(Arrays.asList(shape.user(), shape.subject())),
                            store,
                            Policy.USUAL,
                            false)
                    .stream()
                    .filter(one ->
                            one.advice().changesSomething() || !one.findings().isEmpty())
                    .toList();
            Map<Recommendation, Recommendation> done = Collections.synchronizedMap(new IdentityHashMap<>());
            UnaryOperator<Recommendation> replayed =
                    one -> done.computeIfAbsent(one, absent -> histories.replayed(one, store, Policy.USUAL));
            List<Recommendation> savings = advice.stream()
                    .filter(one -> one.weightedPromise() > 0)
                    .sorted(Comparator.comparingDouble(one -> -one.weightedPromise()))
                    .limit(SAVINGS)
                    .map(replayed)
                    .toList();
            return new Detail(
                    savings,
                    trends.spans(SPANS),
                    trends.memory(),
                    groups.by(Dimension.USER).worstFirst(totals),
                    groups.by(Dimension.USER, Dimension.WORKLOAD).worstFirst(totals),
                    groups.by(Dimension.STATE).worstFirst(totals),
                    worst.runs(store),
                    GroupDetail.of(scan, groups, figures, advice, replayed));
        }
    }
}
