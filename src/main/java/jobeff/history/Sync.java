package jobeff.history;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import jobeff.analysis.Answer;
import jobeff.analysis.ListedRuns;
import jobeff.analysis.Listing;
import jobeff.analysis.Ordering;
import jobeff.analysis.Selection;
import jobeff.engine.Engine;
import jobeff.engine.Request;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.Warning;
import jobeff.model.Window;
import jobeff.source.CoveredWindow;

/** Brings a history up to date from one source. */
public record Sync(HistoryWriter writer, Engine engine) {
    /** A record can reach accounting this long after its job's end. */
    private static final long OVERLAP_SECONDS = 3 * 3600;

    /** Each is stored before the next is asked for, so that a long first run needs little memory and can be interrupted. */
    private static final long PIECE_SECONDS = 14 * DayFiles.DAY;

    private static final Set<String> UNANSWERED = Set.of("scheduler-down", "scheduler-error", "unread-file", "cut-off");

    /** What a live scheduler gave for these clusters, less the ends to which late records may still come. */
    static List<CoveredWindow> settled(List<CoveredWindow> asked, Map<String, Set<String>> scope) {
        return asked.stream()
                .filter(part -> Objects.equals(part.scope().get(Field.CLUSTER.key()), scope.get(Field.CLUSTER.key())))
                .map(part -> new CoveredWindow(part.since(), part.until() - OVERLAP_SECONDS, part.scope()))
                .toList();
    }

    /**
     * Returns the last answer, which has the warnings of all.
     *
     * @param startGiven whether the request's window starts where the user said, and not by default
     * @param endGiven whether it ends so, which asks for all of it again
     */
    public Answer<ListedRuns> run(boolean startGiven, boolean endGiven) {
        Request request = engine.request();
        if (!request.source().live()) {
            return store(engine);
        }
        Selection selection = request.selection();
        Map<String, Set<String>> scope = scope(selection.texts());
        List<CoveredWindow> settled = settled(writer.manifest().asked(), scope);
        long until = Math.min(
                requireNonNull(selection.window().until()).getEpochSecond(),
                request.now().getEpochSecond() + 1);
        long usual = requireNonNull(selection.window().since()).getEpochSecond();
        // It goes on from the first end that it has, which also closes any gap since.
        long since = startGiven || endGiven
                ? usual
                : settled.stream()
                        .filter(part -> part.scope().equals(scope))
                        .mapToLong(CoveredWindow::until)
                        .min()
                        .orElse(usual);
        Window whole = window(Math.min(since, until - 1), until);
        List<Window> gaps = endGiven ? List.of(whole) : CoveredWindow.gaps(settled, whole, scope);
        Answer<ListedRuns> last = null;
        for (Window gap : gaps.isEmpty() ? List.of(window(until - 1, until)) : gaps) {
            long end = requireNonNull(gap.until()).getEpochSecond();
            for (long from = requireNonNull(gap.since()).getEpochSecond(); from < end; from += PIECE_SECONDS) {
                last = store(engine.about(
                        Selection.of(window(from, Math.min(end, from + PIECE_SECONDS)), selection.texts()),
                        Set.of(),
                        engine.diagnostics()));
            }
        }
        return requireNonNull(last);
    }

    private Map<String, Set<String>> scope(Map<Field, Set<String>> texts) {
        Map<String, Set<String>> scope = CoveredWindow.scopeOf(texts);
        if (engine.request().allClusters() && engine.request().source().live()) {
            scope.put(Field.CLUSTER.key(), Set.of(CoveredWindow.ALL_CLUSTERS));
        }
        return scope;
    }

    private static Window window(long since, long until) {
        return new Window(Instant.ofEpochSecond(since), Instant.ofEpochSecond(until));
    }

    private Answer<ListedRuns> store(Engine asking) {
        Ordering<Run> byDay =
                new Ordering<>(List.of(new Ordering.Key<>(run -> (int) (run.placedAt() / DayFiles.DAY), false)));
        Answer<ListedRuns> answer = asking.answer(ListedRuns.analysis(
                Field.all(), () -> new Listing(run -> run.state().finished(), byDay), false));
        boolean live = asking.request().source().live();
        boolean local = live
                && !asking.request().allClusters()
                && !asking.request().selection().texts().containsKey(Field.CLUSTER);
        writer.add(
                answer.result().runs(),
                covered(answer, asking.request()),
                live,
                local ? answer.statistics().clusters() : Set.of());
        return answer;
    }

    /** Saved input that does not say what it covers is taken to cover the window asked for, or else the span of its runs. */
    private List<CoveredWindow> covered(Answer<ListedRuns> answer, Request request) {
        Set<String> codes = answer.warnings().stream().map(Warning::code).collect(Collectors.toSet());
        Map<String, Set<String>> scope = scope(request.selection().texts());
        if (codes.contains("private-data")) {
            scope.put(Field.USER.key(), Set.of(request.caller()));
        }
        Window span = answer.statistics().span();
        Instant since = answer.window().since() == null || codes.contains("short-history")
                ? span.since()
                : answer.window().since();
        Instant until =
                answer.window().until() == null ? span.until() : answer.window().until();
        List<CoveredWindow> declared = request.source().covered();
        if (!Collections.disjoint(codes, UNANSWERED)) {
            return List.of();
        } else if (declared.isEmpty()) {
            return since == null || until == null
                    ? List.of()
                    : List.of(new CoveredWindow(
                            since.getEpochSecond(),
                            Math.min(until.getEpochSecond(), answer.now().getEpochSecond() + 1),
                            scope));
        }
        return declared.stream()
                .map(part -> part.within(answer.window(), scope))
                .toList();
    }
}
