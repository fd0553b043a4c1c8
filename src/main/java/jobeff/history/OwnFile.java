package jobeff.history;

import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Scan;
import jobeff.analysis.ScanStatistics;
import jobeff.analysis.Selection;
import jobeff.analysis.Totals;
import jobeff.engine.Engine;
import jobeff.engine.Request;
import jobeff.model.Field;
import jobeff.model.Window;
import jobeff.source.CoveredWindow;
import jobeff.source.Diagnostics;

/** A plain file does not say whose jobs were asked for. One with a single user's is that user's own, if the history has others. */
final class OwnFile {
    /** A small cluster may have just one user for some days. */
    private static final long LEAST_SECONDS = 7 * DayFiles.DAY;

    private OwnFile() {}

    /** What an import covers, for only its one user where it is such a file. */
    static List<CoveredWindow> covered(
            List<CoveredWindow> spans, Answer<?> answer, Request request, HistoryWriter writer) {
        String user = answer.statistics().onlyUser();
        boolean plain = !request.source().live() && request.source().covered().isEmpty();
        long seconds =
                spans.stream().mapToLong(span -> span.until() - span.since()).sum();
        if (user == null || !plain || seconds < LEAST_SECONDS || !hasOthers(writer.stored(), user, request)) {
            return spans;
        }
        return spans.stream()
                .map(span -> span.within(Window.OPEN, Map.of(Field.USER.key(), Set.of(user))))
                .toList();
    }

    private static boolean hasOthers(History history, String user, Request like) {
        Request all = new Request(
                history,
                Selection.of(Window.OPEN, Map.of()),
                false,
                Set.of(),
                Set.of(),
                like.settings(),
                like.zone(),
                like.now(),
                like.caller());
        ScanStatistics stored = new Engine(all, new Diagnostics())
                .answer(new Analysis<>(Set.of(), Totals::new, Scan::totals, Analysis.Reads.ROWS))
                .statistics();
        return stored.sawSeveralUsers() || (stored.onlyUser() != null && !stored.onlyOf(user));
    }
}
