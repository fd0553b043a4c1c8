package jobeff.source;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import jobeff.model.Field;
import jobeff.model.WarningCode;
import jobeff.model.Window;

/**
 * A window for which some stored data holds every run that ended in it.
 *
 * @param scope the users, accounts, partitions and so on that it is limited to, by their fields' keys
 */
public record CoveredWindow(long since, long until, Map<String, Set<String>> scope) {
    public static final String ALL_CLUSTERS = "all";

    private static final int NAMED = 3;

    /** The part of it that also lies in a window and a further scope. */
    public CoveredWindow within(Window window, Map<String, Set<String>> further) {
        Map<String, Set<String>> both = new TreeMap<>(scope);
        further.forEach((key, values) -> both.merge(
                key,
                values,
                (own, other) -> own.stream().filter(other::contains).collect(Collectors.toSet())));
        return new CoveredWindow(
                window.since() == null ? since : Math.max(since, window.since().getEpochSecond()),
                window.until() == null ? until : Math.min(until, window.until().getEpochSecond()),
                both);
    }

    public static Map<String, Set<String>> scopeOf(Map<Field, Set<String>> texts) {
        Map<String, Set<String>> scope = new TreeMap<>();
        texts.forEach((field, values) -> scope.put(field.key(), new TreeSet<>(values)));
        return scope;
    }

    /** Whether it covers what is wanted. A question that names no cluster is about the clusters that are stored. */
    private boolean serves(Map<String, Set<String>> wanted) {
        return scope.entrySet().stream()
                .allMatch(limit -> wanted.containsKey(limit.getKey())
                        ? limit.getValue().containsAll(wanted.get(limit.getKey()))
                                || (limit.getKey().equals(Field.CLUSTER.key())
                                        && limit.getValue().contains(ALL_CLUSTERS))
                        : limit.getKey().equals(Field.CLUSTER.key()));
    }

    /** The parts of a window that are not covered for all that is wanted. An open end stands for the first or last that is covered for anyone. */
    public static List<Window> gaps(List<CoveredWindow> all, Window window, Map<String, Set<String>> wanted) {
        long since = window.since() != null
                ? window.since().getEpochSecond()
                : all.stream().mapToLong(CoveredWindow::since).min().orElse(0);
        long until = window.until() != null
                ? window.until().getEpochSecond()
                : all.stream().mapToLong(CoveredWindow::until).max().orElse(0);
        List<CoveredWindow> gaps = new ArrayList<>();
        for (String user : wanted.getOrDefault(Field.USER.key(), Set.of(""))) {
            Map<String, Set<String>> own = new HashMap<>(wanted);
            own.computeIfPresent(Field.USER.key(), (key, users) -> Set.of(user));
            long from = since;
            for (CoveredWindow part : joined(all.stream()
                    .filter(one -> one.serves(own))
                    .map(CoveredWindow::unscoped)
                    .toList())) {
                gaps.add(new CoveredWindow(from, Math.min(until, part.since), Map.of()));
                from = Math.max(from, part.until);
            }
            gaps.add(new CoveredWindow(from, until, Map.of()));
        }
        return joined(gaps).stream()
                .map(gap -> new Window(Instant.ofEpochSecond(gap.since), Instant.ofEpochSecond(gap.until)))
                .toList();
    }

    /** In order, without the empty ones, and with those of one scope that touch made one. */
    public static List<CoveredWindow> joined(List<CoveredWindow> parts) {
        List<CoveredWindow> joined = new ArrayList<>();
        Map<Map<String, Set<String>>, Integer> latest = new HashMap<>();
        for (CoveredWindow part : parts.stream()
                .filter(one -> one.since < one.until)
                .sorted(Comparator.comparingLong(CoveredWindow::since))
                .toList()) {
            Integer place = latest.get(part.scope);
            if (place != null && joined.get(place).until >= part.since) {
                joined.set(
                        place,
                        new CoveredWindow(
                                joined.get(place).since, Math.max(joined.get(place).until, part.until), part.scope));
            } else {
                latest.put(part.scope, joined.size());
                joined.add(part);
            }
        }
        return joined;
    }

    /** Warns where the data that {@code name} holds does not cover a query. */
    public static void check(String name, List<CoveredWindow> all, Query query, Diagnostics diagnostics) {
        List<Window> gaps = query.jobs().isEmpty() ? gaps(all, query.window(), scopeOf(query.texts())) : List.of();
        Set<String> limits = all.stream()
                .flatMap(one -> one.scope.entrySet().stream())
                .filter(limit -> !limit.getKey().equals(Field.CLUSTER.key()))
                .map(limit -> limit.getKey() + " " + String.join(",", limit.getValue()))
                .collect(Collectors.toCollection(TreeSet::new));
        if (!gaps.isEmpty()) {
            diagnostics.warn(
                    WarningCode.NOT_COVERED,
                    name + " does not cover "
                            + gaps.stream()
                                    .limit(NAMED)
                                    .map(gap -> gap.since() + " to " + gap.until())
                                    .collect(Collectors.joining(", "))
                            + (gaps.size() > NAMED ? " and " + (gaps.size() - NAMED) + " more spans" : "")
                            + (limits.isEmpty()
                                    ? ""
                                    : " for all that is asked (parts are only of "
                                            + limits.stream().limit(NAMED).collect(Collectors.joining("; ")) + ")")
                            + ", so runs may be missing");
        }
    }

    public boolean holds(long moment) {
        return since <= moment && moment < until;
    }

    public CoveredWindow unscoped() {
        return new CoveredWindow(since, until, Map.of());
    }

    public Window window() {
        return new Window(Instant.ofEpochSecond(since), Instant.ofEpochSecond(until));
    }

    /** One window from the first start to the last end of these, if there are any. */
    public static List<CoveredWindow> around(List<CoveredWindow> parts) {
        return parts.stream()
                .map(CoveredWindow::unscoped)
                .reduce((one, other) ->
                        new CoveredWindow(Math.min(one.since, other.since), Math.max(one.until, other.until), Map.of()))
                .stream()
                .toList();
    }

    /** What is left of some windows, for their own scopes, once others are taken out. */
    public static List<CoveredWindow> without(List<CoveredWindow> parts, List<CoveredWindow> taken) {
        return parts.stream()
                .flatMap(part -> gaps(taken, part.window(), part.scope).stream()
                        .map(gap -> new CoveredWindow(
                                requireNonNull(gap.since()).getEpochSecond(),
                                requireNonNull(gap.until()).getEpochSecond(),
                                part.scope)))
                .toList();
    }
}
