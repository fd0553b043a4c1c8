package jobeff.analysis.story;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import jobeff.analysis.Both;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.Listing;
import jobeff.analysis.MappedList;
import jobeff.analysis.Scan;
import jobeff.analysis.Tally;
import jobeff.analysis.Trends;
import jobeff.analysis.advice.Recommendation;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/**
 * One user, account, partition or workload of a period.
 *
 * @param group whose values are its name or, for a workload, its user and name
 * @param workloads by user and workload, worst first
 */
public record Portrait(
        Dimension kind,
        Groups.Group group,
        List<Groups.Group> workloads,
        List<Recommendation> advice,
        List<Trends.Span> spans,
        List<Run> worst) {
    private static final int SPANS = 20;
    private static final int WORST = 5;
    private static final int ADVISED = 3;
    private static final List<Dimension> KINDS =
            List.of(Dimension.USER, Dimension.ACCOUNT, Dimension.PARTITION, Dimension.WORKLOAD);
    private static final Map<Dimension, Integer> MOST =
            Map.of(Dimension.USER, 100, Dimension.ACCOUNT, 25, Dimension.PARTITION, 12, Dimension.WORKLOAD, 100);

    /** Whose portrait. */
    private record Sitter(Dimension kind, List<@Nullable String> values) {}

    /** The trend and the worst runs of each sitter. */
    private record Sittings(Set<Sitter> sitters, long stepHours, Map<Sitter, Both<Trends, Listing>> tallies)
            implements Tally<Sittings> {
        @Override
        public void add(Run run, long handle) {
            for (Dimension kind : KINDS) {
                String value = kind.of(run, ZoneOffset.UTC);
                Sitter sitter = new Sitter(
                        kind,
                        kind == Dimension.WORKLOAD
                                ? Arrays.asList(run.text(Field.USER), value)
                                : Collections.singletonList(value));
                if (run.counted() && sitters.contains(sitter)) {
                    tallies.computeIfAbsent(
                                    sitter, absent -> new Both<>(new Trends(stepHours), PeriodSummary.worst(WORST)))
                            .add(run, handle);
                }
            }
        }

        @Override
        public void merge(Sittings later) {
            later.tallies.forEach((sitter, more) -> tallies.merge(sitter, more, (first, then) -> {
                first.merge(then);
                return first;
            }));
        }

        @Override
        public boolean addsUp(Run run) {
            return true;
        }
    }

    /** Of those who waste most. {@code groups} are by all four kinds, and {@code advice} completes the advice that is shown. */
    static List<Portrait> of(
            Scan<?> scan, Groups groups, List<Recommendation> recommendations, UnaryOperator<Recommendation> advice) {
        Map<Sitter, Groups.Group> sitters = new LinkedHashMap<>();
        Map<Sitter, List<Groups.Group>> workloads = new HashMap<>();
        for (Dimension kind : KINDS) {
            boolean workload = kind == Dimension.WORKLOAD;
            (workload ? groups.by(Dimension.USER, kind) : groups.by(kind))
                    .worstFirst(scan.totals()).stream()
                            .filter(group -> !group.values().contains(null))
                            .limit(requireNonNull(MOST.get(kind)))
                            .forEach(group -> sitters.put(new Sitter(kind, group.values()), group));
            for (Groups.Group row :
                    groups.by(kind, Dimension.USER, Dimension.WORKLOAD).worstFirst(scan.totals())) {
                Sitter sitter = new Sitter(
                        kind,
                        workload ? row.values().subList(1, 3) : row.values().subList(0, 1));
                if (sitters.containsKey(sitter)) {
                    workloads
                            .computeIfAbsent(sitter, absent -> new ArrayList<>())
                            .add(new Groups.Group(row.values().subList(1, 3), row.totals(), row.share(), null));
                }
            }
        }
        Window span = scan.coverage().span();
        long step = span.since() == null || span.until() == null
                ? 1
                : 1 + Duration.between(span.since(), span.until()).toHours() / (3 * SPANS);
        Sittings sittings = scan.again(() -> new Sittings(sitters.keySet(), step, new HashMap<>()));
        Map<List<@Nullable String>, List<Recommendation>> advised = recommendations.stream()
                .collect(Collectors.groupingBy(
                        one -> Arrays.asList(one.shape().user(), one.shape().subject())));
        return sitters.entrySet().stream()
                .map(sitter -> {
                    List<Groups.Group> own = requireNonNull(workloads.get(sitter.getKey()));
                    Both<Trends, Listing> tally = requireNonNull(sittings.tallies.get(sitter.getKey()));
                    return new Portrait(
                            sitter.getKey().kind,
                            sitter.getValue(),
                            own,
                            new MappedList<>(
                                    own.stream()
                                            .flatMap(row -> advised.getOrDefault(row.values(), List.of()).stream())
                                            .limit(ADVISED)
                                            .toList(),
                                    advice),
                            tally.first().spans(SPANS),
                            tally.second().runs(scan.store()));
                })
                .toList();
    }
}
