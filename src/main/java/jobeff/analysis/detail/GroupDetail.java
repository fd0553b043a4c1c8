package jobeff.analysis.detail;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.Scan;
import jobeff.analysis.Totals;
import jobeff.analysis.Trends;
import jobeff.analysis.advice.Recommendation;
import jobeff.model.Run;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/**
 * One user, account, partition or workload of a period.
 *
 * @param group whose values are its name or, for a workload, its user and name
 * @param workloads by user and workload, worst first
 */
public record GroupDetail(
        Dimension kind,
        Groups.Group group,
        List<Groups.Group> workloads,
        List<Recommendation> advice,
        List<Trends.Span> spans,
        List<Run> worst) {
    private static final int SPANS = 20;
    private static final int WORST = 5;
    private static final int ADVISED = 3;
    private static final int MOST_ADVISED = 1000;
    private static final List<Dimension> KINDS =
            List.of(Dimension.USER, Dimension.ACCOUNT, Dimension.PARTITION, Dimension.WORKLOAD);
    private static final Map<Dimension, Integer> MOST =
            Map.of(Dimension.USER, 100, Dimension.ACCOUNT, 25, Dimension.PARTITION, 12, Dimension.WORKLOAD, 100);

    /** The workloads, by user and name, of the users who get a detail page, and the worst of all others. */
    static Set<List<@Nullable String>> advised(Groups groups, Totals totals) {
        Groups fine = groups.by(Dimension.USER, Dimension.WORKLOAD);
        Set<@Nullable String> users = new HashSet<>();
        fine.by(Dimension.USER).worstFirst(totals).stream()
                .limit(requireNonNull(MOST.get(Dimension.USER)))
                .forEach(user -> users.add(user.values().get(0)));
        List<Groups.Group> all = fine.worstFirst(totals);
        return IntStream.range(0, all.size())
                .filter(rank -> rank < MOST_ADVISED
                        || users.contains(all.get(rank).values().get(0)))
                .mapToObj(rank -> all.get(rank).values())
                .collect(Collectors.toSet());
    }

    /** The details of the groups that waste most. {@code groups} are by all four kinds, and {@code advice} completes the advice that is shown. */
    static List<GroupDetail> of(
            Scan<?> scan,
            Groups groups,
            RunFigures figures,
            List<Recommendation> recommendations,
            UnaryOperator<Recommendation> advice) {
        Window span = scan.statistics().span();
        long step = span.since() == null || span.until() == null
                ? 1
                : 1 + Duration.between(span.since(), span.until()).toHours() / (3 * SPANS);
        Map<List<@Nullable String>, List<Recommendation>> advised = recommendations.stream()
                .collect(Collectors.groupingBy(
                        one -> Arrays.asList(one.shape().user(), one.shape().subject())));
        return KINDS.parallelStream()
                .flatMap(kind -> {
                    boolean workload = kind == Dimension.WORKLOAD;
                    Groups fine = groups.by(kind, Dimension.USER, Dimension.WORKLOAD);
                    Map<List<@Nullable String>, List<Groups.Group>> workloads = fine.worstFirst(scan.totals()).stream()
                            .collect(Collectors.groupingBy(
                                    row -> workload
                                            ? row.values().subList(1, 3)
                                            : row.values().subList(0, 1),
                                    Collectors.mapping(
                                            row -> new Groups.Group(
                                                    row.values().subList(1, 3), row.totals(), row.share(), null),
                                            Collectors.toList())));
                    List<Groups.Group> chosen = (workload ? fine.by(Dimension.USER, kind) : fine.by(kind))
                            .worstFirst(scan.totals()).stream()
                                    .filter(group -> !group.values().contains(null))
                                    .limit(requireNonNull(MOST.get(kind)))
                                    .toList();
                    Map<List<@Nullable String>, RunFigures.GroupTrend> trends = new HashMap<>();
                    chosen.forEach(group -> trends.put(group.values(), new RunFigures.GroupTrend(step, WORST)));
                    figures.trace(kind, trends);
                    return chosen.stream().map(group -> {
                        List<Groups.Group> own = requireNonNull(workloads.get(group.values()));
                        RunFigures.GroupTrend trend = requireNonNull(trends.get(group.values()));
                        return new GroupDetail(
                                kind,
                                group,
                                own,
                                own.stream()
                                        .flatMap(row -> advised.getOrDefault(row.values(), List.of()).stream())
                                        .limit(ADVISED)
                                        .map(advice)
                                        .toList(),
                                trend.trends.spans(SPANS),
                                scan.store().runs(trend.worst()));
                    });
                })
                .toList();
    }
}
