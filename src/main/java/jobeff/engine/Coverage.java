package jobeff.engine;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.model.Field;
import jobeff.model.WarningCode.Loss;
import jobeff.model.Window;
import jobeff.source.CoveredWindow;

/** For which times an answer has every run that ended, so that what is stored from it claims no more. */
public final class Coverage {
    /** No job need end at the very start or end of a file's period, so a shorter pause between files is no gap. */
    public static final long PAUSE_SECONDS = 6 * 3600;

    private Coverage() {}

    /** The users, clusters and so on that a request is limited to. */
    public static Map<String, Set<String>> scope(Request request) {
        Map<String, Set<String>> scope =
                CoveredWindow.scopeOf(request.selection().texts());
        if (request.allClusters() && request.source().live()) {
            scope.put(Field.CLUSTER.key(), Set.of(CoveredWindow.ALL_CLUSTERS));
        }
        return scope;
    }

    /** What the source has shown to be complete, within the answer's window. */
    public static List<CoveredWindow> of(Answer<?> answer, Request request) {
        Set<Loss> losses =
                answer.warnings().stream().map(warning -> warning.code().loss()).collect(Collectors.toSet());
        Map<String, Set<String>> scope = scope(request);
        if (losses.contains(Loss.OTHER_USERS)) {
            scope.put(Field.USER.key(), Set.of(request.caller()));
        }
        if (losses.contains(Loss.ANY_RUN)) {
            return List.of();
        }
        if (!request.source().live()) {
            return spans(answer, request, scope);
        }
        Instant since = losses.contains(Loss.EARLY_RUNS)
                ? answer.statistics().span().since()
                : answer.window().since();
        return since == null || losses.contains(Loss.NAMED_RUNS)
                ? List.of()
                : List.of(new CoveredWindow(
                        since.getEpochSecond(),
                        requireNonNull(answer.window().until()).getEpochSecond(),
                        scope));
    }

    /** What saved input says that it covers, or else what its files span, within the window that was asked for. */
    public static List<CoveredWindow> spans(Answer<?> answer, Request request, Map<String, Set<String>> scope) {
        List<CoveredWindow> parts = new ArrayList<>(request.source().spans());
        if (request.source().covered().isEmpty()) {
            List<Long> starts =
                    new ArrayList<>(parts.stream().map(CoveredWindow::since).toList());
            List<Long> ends =
                    new ArrayList<>(parts.stream().map(CoveredWindow::until).toList());
            Stream.ofNullable(answer.window().until()).forEach(until -> starts.add(until.getEpochSecond()));
            Stream.ofNullable(answer.window().since()).forEach(since -> ends.add(since.getEpochSecond()));
            TreeSet<Long> next = new TreeSet<>(starts);
            for (long end : ends) {
                Long start = next.ceiling(end);
                if (start != null && start - end < PAUSE_SECONDS) {
                    parts.add(new CoveredWindow(end, start, Map.of()));
                }
            }
        }
        return parts.stream()
                .map(part -> part.within(answer.window(), scope)
                        .within(new Window(null, answer.now().plusSeconds(1)), Map.of()))
                .toList();
    }
}
