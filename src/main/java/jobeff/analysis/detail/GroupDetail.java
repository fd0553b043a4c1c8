package jobeff.analysis.detail;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.KeptRows;
import jobeff.analysis.Scan;
import jobeff.analysis.Totals;
import jobeff.analysis.Trends;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.table.Label;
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

    /** The details of the groups that waste most. {@code groups} are by all four kinds, and {@code advice} gives that of a user's workload. */
    static List<GroupDetail> of(
            Scan<?> scan,
            Groups groups,
            KeptRows rows,
            Function<List<@Nullable String>, Stream<Recommendation>> advice) {
        return KINDS.parallelStream()
                .flatMap(kind -> of(kind, scan, groups, rows, advice).stream())
                .toList();
    }

    private static List<GroupDetail> of(
            Dimension kind,
            Scan<?> scan,
            Groups groups,
            KeptRows rows,
            Function<List<@Nullable String>, Stream<Recommendation>> advice) {
        Window span = scan.statistics().span();
        long step = span.since() == null || span.until() == null
                ? 1
                : 1 + Duration.between(span.since(), span.until()).toHours() / (3 * SPANS);
        Groups fine = groups.by(kind, Dimension.USER, Dimension.WORKLOAD);
        boolean workload = kind == Dimension.WORKLOAD;
        Map<List<@Nullable String>, Draft> chosen = new LinkedHashMap<>();
        (workload ? fine.by(Dimension.USER, kind) : fine.by(kind))
                .worstFirst(scan.totals()).stream()
                        .filter(group -> !group.values().contains(null))
                        .limit(requireNonNull(MOST.get(kind)))
                        .forEach(group -> chosen.put(
                                group.values(),
                                new Draft(group, new ArrayList<>(), new Trends(step), new WorstRows(WORST))));
        for (Groups.Group row : fine.worstFirst(scan.totals())) {
            List<@Nullable String> name = row.values().subList(1, 3);
            Draft draft = chosen.get(workload ? name : row.values().subList(0, 1));
            if (draft != null) {
                draft.workloads.add(new Groups.Group(name, row.totals(), row.share(), null));
            }
        }
        rows.forEach(row -> {
            String value = kind.of(row, ZoneOffset.UTC);
            Draft draft = chosen.get(workload ? Arrays.asList(row.label(Label.USER), value) : Arrays.asList(value));
            if (draft != null) {
                draft.trends.hold(row);
                draft.worst.add(row);
            }
        });
        return chosen.values().stream()
                .map(draft -> new GroupDetail(
                        kind,
                        draft.group,
                        draft.workloads,
                        draft.workloads.stream()
                                .flatMap(row -> advice.apply(row.values()))
                                .limit(ADVISED)
                                .toList(),
                        draft.trends.spans(SPANS),
                        draft.worst.runs(scan.store())))
                .toList();
    }

    private record Draft(Groups.Group group, List<Groups.Group> workloads, Trends trends, WorstRows worst) {}
}
