package jobeff.history;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import jobeff.analysis.Answer;
import jobeff.analysis.ListedRuns;
import jobeff.analysis.Listing;
import jobeff.analysis.NamedJobs;
import jobeff.analysis.Ordering;
import jobeff.analysis.Selection;
import jobeff.engine.Coverage;
import jobeff.engine.Engine;
import jobeff.engine.Request;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.Run;
import jobeff.model.WarningCode;
import jobeff.model.WarningCode.Loss;
import jobeff.model.Window;
import jobeff.source.CoveredWindow;
import jobeff.source.Diagnostics;

/** Brings a history up to date from one source. */
public record Sync(HistoryWriter writer, Engine engine) {
    /** A record can reach accounting this long after its job's end. */
    static final long OVERLAP_SECONDS = 3 * 3600;

    /** Each is stored before the next is asked for, so that a long first run needs little memory and can be interrupted. */
    private static final long PIECE_SECONDS = 14 * DayFiles.DAY;

    /** What a live scheduler gave for these clusters, less the ends to which late records may still come. */
    static List<CoveredWindow> settled(List<CoveredWindow> asked, Map<String, Set<String>> scope) {
        return asked.stream()
                .filter(part -> Manifest.sameClusters(part, scope))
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
            return imported(startGiven && endGiven);
        }
        long now = request.now().getEpochSecond() + 1;
        if (writer.manifest().covered().stream().anyMatch(part -> part.until() > now + OVERLAP_SECONDS)) {
            // An earlier sync had a clock that ran ahead.
            long shown = Math.min(now, writer.manifest().askedUntil(part -> true));
            writer.change(manifest -> manifest.until(shown));
        }
        Set<Long> awaited = new HashSet<>(writer.manifest().running());
        Set<Long> running = new HashSet<>();
        long latestEnd = 0;
        Selection selection = request.selection();
        Map<String, Set<String>> scope = Coverage.scope(request);
        long askedBefore = writer.manifest().askedUntil(part -> Manifest.sameClusters(part, scope));
        ClusterEnds clusters = new ClusterEnds(writer.manifest().clusterEnds(), scope, now);
        List<CoveredWindow> settled = settled(writer.manifest().asked(), scope);
        long until = Math.min(requireNonNull(selection.window().until()).getEpochSecond(), now);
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
        List<Window> wanted = gaps.isEmpty() ? List.of(window(until - 1, until)) : gaps;
        long resumed = requireNonNull(wanted.get(wanted.size() - 1).since()).getEpochSecond();
        catchUp(clusters, clusters.behind(resumed), resumed);
        for (Window gap : wanted) {
            long end = requireNonNull(gap.until()).getEpochSecond();
            for (long from = requireNonNull(gap.since()).getEpochSecond(); from < end; from += PIECE_SECONDS) {
                last = store(
                        engine.about(
                                Selection.of(window(from, Math.min(end, from + PIECE_SECONDS)), selection.texts()),
                                Set.of(),
                                engine.diagnostics()),
                        awaited,
                        running,
                        clusters::saw);
                Instant latest = last.statistics().span().until();
                latestEnd = Math.max(latestEnd, latest == null ? 0 : latest.getEpochSecond());
            }
        }
        long firstAsked = settled.stream().mapToLong(CoveredWindow::since).min().orElse(resumed);
        catchUp(clusters, clusters.admitNew(firstAsked, resumed), resumed);
        if (!awaited.isEmpty() && until == now) {
            // Their ends may have been recorded late, or set far back when a runaway job was closed.
            NamedJobs jobs = new NamedJobs(
                    awaited.stream().sorted().map(JobSelector::whole).toList(), Map.of());
            store(
                    engine.about(
                            Selection.of(Window.OPEN, selection.texts()).withJobs(jobs),
                            Set.of(),
                            engine.diagnostics()),
                    awaited,
                    running,
                    run -> {});
            awaited.clear();
        }
        running.addAll(awaited);
        // Only the scheduler's own times show that the clock is not ahead, so the next sync goes on from the last of
        // them.
        long shown =
                until < now ? Long.MAX_VALUE : Math.max(askedBefore, Math.max(since + 1, latestEnd + OVERLAP_SECONDS));
        writer.change(manifest -> manifest.askedOnlyUntil(shown, scope)
                .withRunning(running)
                .withClusterEnds(clusters.updated(manifest.clusterEnds(), until)));
        return requireNonNull(last);
    }

    private Answer<ListedRuns> imported(boolean windowGiven) {
        Answer<ListedRuns> answer = store(engine, new HashSet<>(), new HashSet<>(), run -> {});
        Diagnostics more = new Diagnostics();
        if (windowGiven
                && answer.statistics().selected() == 0
                && CoveredWindow.joined(Coverage.of(answer, engine.request())).isEmpty()) {
            more.warn(
                    WarningCode.NOT_COVERED,
                    "no job in the input ended in that period, so this does not cover it; only a sync from the"
                            + " scheduler can tell a quiet period from missing records");
        }
        return answer.withWarnings(more.warnings());
    }

    /** Asks each cluster alone for the time from its own last end, so that an idle one costs no more than an empty answer. */
    private void catchUp(ClusterEnds clusters, List<ClusterEnd> behind, long until) {
        Request usual = engine.request();
        for (ClusterEnd cluster : behind) {
            Map<Field, Set<String>> texts = new HashMap<>(usual.selection().texts());
            texts.put(Field.CLUSTER, Set.of(cluster.cluster()));
            Request alone = new Request(
                    usual.source(),
                    Selection.of(window(cluster.lastEnd(), until), texts),
                    false,
                    Set.of(),
                    Set.of(),
                    usual.settings(),
                    usual.zone(),
                    usual.now(),
                    usual.caller());
            UnfinishedRuns kept = new UnfinishedRuns(writer, true);
            Answer<ListedRuns> answer;
            try {
                answer = finishedRuns(new Engine(alone, new Diagnostics()), kept::running, run -> {
                    clusters.saw(run);
                    kept.ended(run);
                });
            } catch (Failure failure) {
                engine.diagnostics()
                        .warn(
                                WarningCode.NOT_COVERED,
                                "the cluster " + cluster.cluster() + " could not be asked for late records: "
                                        + failure.text());
                clusters.failed(cluster);
                continue;
            }
            writer.add(answer.result().runs(), List.of(), List.of(), true, Set.of());
            kept.save(writer);
            if (answer.warnings().stream()
                    .map(warning -> warning.code().loss())
                    .anyMatch(Set.of(Loss.ANY_RUN, Loss.NAMED_RUNS)::contains)) {
                engine.diagnostics()
                        .warn(
                                WarningCode.NOT_COVERED,
                                "the answer about late records of the cluster " + cluster.cluster()
                                        + " was incomplete");
                clusters.failed(cluster);
            }
        }
    }

    /** In the order of their days. Threads call the two listeners at once. */
    private static Answer<ListedRuns> finishedRuns(Engine asking, Consumer<Run> running, Consumer<Run> ended) {
        Ordering<Run> byDay =
                new Ordering<>(List.of(new Ordering.Key<>(run -> (int) (run.placedAt() / DayFiles.DAY), false)));
        Request request = asking.request();
        long askedAgainFrom =
                request.source().live() ? request.now().getEpochSecond() - OVERLAP_SECONDS : Long.MAX_VALUE;
        Predicate<Run> finished = run -> {
            // The next sync gets the real record.
            if (run.job().flag(Field.EARLY_RECORD) && run.end() >= askedAgainFrom) {
                return false;
            }
            if (run.state().finished()) {
                ended.accept(run);
            } else if (run.job().started()) {
                running.accept(run);
            }
            return run.state().finished();
        };
        return asking.answer(ListedRuns.analysis(Field.all(), () -> new Listing(finished, byDay), false));
    }

    private static Window window(long since, long until) {
        return new Window(Instant.ofEpochSecond(since), Instant.ofEpochSecond(until));
    }

    /** Moves the jobs that it sees out of {@code awaited}, and those that have not ended into {@code running}. */
    private Answer<ListedRuns> store(Engine asking, Set<Long> awaited, Set<Long> running, Consumer<Run> ended) {
        Set<Long> unfinished = ConcurrentHashMap.newKeySet();
        Request request = asking.request();
        boolean live = request.source().live();
        UnfinishedRuns kept = new UnfinishedRuns(writer, live);
        Consumer<Run> noted = run -> unfinished.add(run.id().number());
        Answer<ListedRuns> answer = finishedRuns(asking, noted.andThen(kept::running), ended.andThen(kept::ended));
        boolean byId = !request.selection().jobs().isEmpty();
        boolean local = live && !request.namesCluster();
        Window span = answer.statistics().span();
        List<CoveredWindow> covered =
                byId ? List.of() : OwnFile.covered(Coverage.of(answer, request), answer, request, writer);

        List<CoveredWindow> imported = byId || span.open()
                ? List.of()
                : live
                        ? covered
                        : OwnFile.covered(
                                Coverage.spans(answer, request, Coverage.scope(request)), answer, request, writer);
        writer.add(
                answer.result().runs(),
                imported,
                covered,
                live,
                local ? answer.statistics().clusters() : Set.of());
        if (!live && request.source().covered().isEmpty()) {
            // Only now, since moved runs have taken their old coverage with them.
            writer.change(manifest ->
                    manifest.after(List.of(), pausesBeside(covered, manifest.covered(), answer.window()), false));
        }
        kept.save(writer);
        awaited.removeAll(unfinished);
        running.addAll(unfinished);
        return answer;
    }

    /** The short pauses between plain files and what other syncs have covered, within the window that was asked for. */
    private static List<CoveredWindow> pausesBeside(
            List<CoveredWindow> added, List<CoveredWindow> stored, Window window) {
        return CoveredWindow.joined(added).stream()
                .flatMap(part -> stored.stream()
                        .filter(other -> other.scope().equals(part.scope()))
                        .map(other -> new CoveredWindow(
                                Math.min(part.until(), other.until()),
                                Math.max(part.since(), other.since()),
                                part.scope())))
                .filter(pause ->
                        pause.since() < pause.until() && pause.until() - pause.since() < Coverage.PAUSE_SECONDS)
                .map(pause -> pause.within(window, Map.of()))
                .toList();
    }
}
