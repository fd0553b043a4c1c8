package jobeff.analysis.detail;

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
import java.util.stream.Collectors;
import jobeff.analysis.Analysis;
import jobeff.analysis.Dimension;
import jobeff.analysis.Distribution;
import jobeff.analysis.Groups;
import jobeff.analysis.KeptRows;
import jobeff.analysis.RunStore;
import jobeff.analysis.Scan;
import jobeff.analysis.SiteDefaults;
import jobeff.analysis.Summary;
import jobeff.analysis.Tally;
import jobeff.analysis.TallyPair;
import jobeff.analysis.Totals;
import jobeff.analysis.Trends;
import jobeff.analysis.advice.JobShape;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.nodes.Placements;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.model.Field;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * A period at a glance.
 *
 * @param failures the costliest of the {@code failedRuns}
 * @param detail null unless it was asked for, as is {@code site}
 */
public record PeriodSummary(
        List<Distribution> distributions,
        List<Summary.Count> counts,
        long succeeded,
        List<Run> failures,
        int failedRuns,
        @Nullable Detail detail,
        @Nullable SiteSavings site) {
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
            Set<Field> shown, int mostFailures, boolean detailed, boolean forStaff, ZoneId zone) {
        Set<Field> fields = new HashSet<>(shown);
        fields.addAll(Summary.FIELDS);
        if (!detailed && !forStaff) {
            return new Analysis<>(
                    fields,
                    () -> new Summary(mostFailures),
                    scan -> of(scan.tally(), scan.store(), null, null),
                    mostFailures > WORST ? Analysis.Reads.KEPT_RUNS : Analysis.Reads.ROWS);
        }
        fields.addAll(forStaff ? Placements.analysis().fields() : Workload.FIELDS);
        fields.addAll(WorkloadRuns.SCRIPT_FIELDS);
        return new Analysis<TallyPair<DetailTally, Summary>, PeriodSummary>(
                fields,
                () -> new TallyPair<>(new DetailTally(zone, forStaff), new Summary(mostFailures)),
                scan -> scan.tally().first().conclude(scan, scan.tally().second(), detailed));
    }

    private static PeriodSummary of(
            Summary summary, RunStore store, @Nullable Detail detail, @Nullable SiteSavings site) {
        return new PeriodSummary(
                summary.distributions(),
                summary.counts(),
                summary.succeeded(),
                summary.failures().runs(store),
                summary.failures().size(),
                detail,
                site);
    }

    private static final class DetailTally implements Tally<DetailTally> {
        private final Groups groups;
        private final KeptRows rows = new KeptRows(
                List.of(Label.USER, Label.ACCOUNT, Label.PARTITION, Label.WORKLOAD),
                List.of(
                        Figure.STATE,
                        Figure.START,
                        Figure.END,
                        Figure.ELAPSED,
                        Figure.LIMIT,
                        Figure.CPUS,
                        Figure.MEMORY_BYTES,
                        Figure.PEAK_BYTES,
                        Figure.CORE_SECONDS,
                        Figure.CPU_WASTE,
                        Figure.WEIGHTED_WASTE));
        private final Trends trends = new Trends(1);
        private final WorkloadRuns histories = new WorkloadRuns(Workload::nameOf).byScript();
        private final SiteDefaults defaults = new SiteDefaults();
        private final Placements placements = new Placements();
        private final boolean forStaff;

        DetailTally(ZoneId zone, boolean forStaff) {
            this.forStaff = forStaff;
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
            histories.add(run);
            if (run.counted()) {
                rows.add(run);
            }
            if (forStaff) {
                defaults.add(run);
                placements.add(run);
            }
        }

        @Override
        public void merge(DetailTally later) {
            groups.merge(later.groups);
            trends.merge(later.trends);
            rows.merge(later.rows);
            histories.merge(later.histories);
            defaults.merge(later.defaults);
            placements.merge(later.placements);
        }

        @Override
        public boolean addsUp(RunRow run) {
            return groups.addsUp(run);
        }

        @Override
        public void addUpInto(Totals totals) {
            groups.addUpInto(totals);
        }

        PeriodSummary conclude(Scan<?> scan, Summary summary, boolean detailed) {
            // Advice is the dearest part. Only the site's savings need that of the workloads that cannot be shown.
            Set<List<@Nullable String>> showable = GroupDetail.advised(groups, scan.totals());
            List<Recommendation> advice = histories.recommend(
                    shape -> forStaff || showable.contains(nameOf(shape)), scan.store(), Policy.USUAL, false);
            SiteSavings site = forStaff
                    ? SiteSavings.of(advice, scan.totals(), defaults.found(), rows, placements.verdicts(scan.store()))
                    : null;
            advice = advice.stream()
                    .filter(one -> showable.contains(nameOf(one.shape())))
                    .filter(one ->
                            one.advice().changesSomething() || !one.findings().isEmpty())
                    .toList();
            return of(summary, scan.store(), detailed ? detail(scan, advice) : null, site);
        }

        private static List<@Nullable String> nameOf(JobShape shape) {
            return Arrays.asList(shape.user(), shape.subject());
        }

        private Detail detail(Scan<?> scan, List<Recommendation> advice) {
            RunStore store = scan.store();
            Totals totals = scan.totals();
            WorstRows worst = new WorstRows(WORST);
            rows.forEach(worst::add);
            Map<List<@Nullable String>, List<Recommendation>> byName =
                    advice.stream().collect(Collectors.groupingBy(one -> nameOf(one.shape())));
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
                    GroupDetail.of(
                            scan,
                            groups,
                            rows,
                            name -> byName.getOrDefault(name, List.of()).stream()
                                    .map(replayed)));
        }
    }
}
