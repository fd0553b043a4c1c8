package jobeff.engine;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.NamedJobs;
import jobeff.analysis.ReusedIds;
import jobeff.analysis.RunStore;
import jobeff.analysis.Scan;
import jobeff.analysis.ScanStatistics;
import jobeff.analysis.Selection;
import jobeff.analysis.Tally;
import jobeff.analysis.table.Label;
import jobeff.analysis.usage.Gap;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.PartitionLimits;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.source.Diagnostics;
import jobeff.source.LiveSource;
import jobeff.source.Query;
import jobeff.store.RunTableBuilder;
import org.jspecify.annotations.Nullable;

/** Answers one request: reads what its analysis needs, scans it once, and says what is missing or suspect. */
public final class Engine {
    private final Request request;
    private final Diagnostics diagnostics;
    private @Nullable RunStore saved;
    private @Nullable Map<String, PartitionLimits> limits;

    /** The answer's warnings begin with those in {@code diagnostics}. */
    public Engine(Request request, Diagnostics diagnostics) {
        this.request = request;
        this.diagnostics = diagnostics;
    }

    public Request request() {
        return request;
    }

    public <T extends Tally<T>, R> Answer<R> answer(Analysis<T, R> analysis) {
        return answer(analysis, Set.of());
    }

    /** Saved input is read only once, so it is read now with the fields that {@code later} answers need. */
    public <T extends Tally<T>, R> Answer<R> answer(Analysis<T, R> analysis, Set<Field> later) {
        boolean readOnce = !(request.source().live() || request.source() instanceof ScannableSource);
        Set<Field> fields = new HashSet<>(analysis.fields());
        fields.addAll(readOnce ? later : Set.of());
        Query query = query(fields);
        RunStore store = saved != null ? saved : read(query, analysis);
        saved = readOnce ? store : null;
        Selection selection = request.source().live() ? asAsked(store) : request.selection();
        Scan<T> scan = Scan.of(store, selection, analysis.tallies(), request.settings());

        AnswerChecks checks = new AnswerChecks(scan, query, request.source(), request.caller(), diagnostics);
        checks.report();
        warnOfGapsAmongFiles(selection, scan.statistics());
        List<String> errors = checks.missingJobs(request.mayBeMissing());
        String emptiness = scan.statistics().selected() == 0 && !query.needs(Query.Need.QUEUE)
                ? checks.nothingMatched(selection, request.zone())
                : null;
        R result = analysis.conclusion().apply(scan);
        return new Answer<>(
                result,
                scan.totals(),
                scan.statistics(),
                selection,
                request.now(),
                request.zone(),
                scan.site(),
                diagnostics.skipped() + scan.statistics().orphanSteps(),
                diagnostics.warnings(),
                errors,
                emptiness);
    }

    /** One person may well run nothing for a month, but a cluster does not. */
    private void warnOfGapsAmongFiles(Selection selection, ScanStatistics read) {
        Window period = selection.window();
        if (period.until() == null || !selection.jobs().isEmpty() || !read.sawSeveralUsers()) {
            return;
        }
        List<Gap> gaps = DataGaps.amongPlainFiles(request, period);
        if (!gaps.isEmpty()) {
            diagnostics.warn(
                    WarningCode.NOT_COVERED,
                    "the input does not cover " + Gap.inWords(gaps, request.zone()) + ", so runs may be missing");
        }
    }

    private RunStore read(Query query, Analysis<?, ?> analysis) {
        if (request.source() instanceof ScannableSource scannable) {
            boolean needsRuns = analysis.reads() == Analysis.Reads.ROWS
                    && !(request.selection().decidedByRows() && Label.cover(analysis.fields()));
            return scannable.store(
                    query, needsRuns ? Analysis.Reads.RUNS : analysis.reads(), request.settings(), diagnostics);
        }
        RunTableBuilder builder = new RunTableBuilder();
        request.source().read(query, builder, diagnostics);
        return builder.build(request.settings());
    }

    /** An engine for other runs of the same source. Saved input is not read again, and has only the fields that were read first. */
    public Engine about(Selection selection, Set<Query.Need> needs, Diagnostics warnings) {
        Engine other = new Engine(
                new Request(
                        request.source(),
                        selection,
                        request.allClusters(),
                        Set.of(),
                        needs,
                        request.settings(),
                        request.zone(),
                        request.now(),
                        request.caller()),
                warnings);
        other.saved = saved;
        return other;
    }

    /** An engine that knows only these runs, which have been read already. */
    public Engine over(RunStore runs) {
        Engine other = new Engine(request, new Diagnostics());
        other.saved = runs;
        return other;
    }

    /**
     * Answers for the period just before, or for the same stretch of it where this one is still running or its input ends
     * early. Null, with a warning, where the input lacks a part of either. Saved input that this reads is kept for the next answer.
     */
    public <T extends Tally<T>, R> @Nullable Answer<R> previous(Analysis<T, R> analysis) {
        Instant since = request.selection().window().since();
        if (since == null || request.selection().window().until() == null) {
            throw Failure.usage(
                    "--compare needs a period with both ends; add --period, --days, or --since and --until");
        } else if (since.isAfter(request.now())) {
            throw Failure.usage("--compare needs a period that has begun");
        }
        // A window leaves out its end, and a job that ended this second belongs in it.
        Instant present = request.now().plusSeconds(1);
        Answer<R> whole = previous(analysis, present);
        // Saved input tells what it covers only once it has been read.
        long covered = DataGaps.endOfInput(request);
        long end = Math.min(
                present.getEpochSecond(), request.selection().window().until().getEpochSecond());
        if (covered <= since.getEpochSecond()) {
            throw Failure.of(
                    "the input ends at " + Instant.ofEpochSecond(covered)
                            + ", before the period begins, so there is nothing to compare; give newer input or an earlier period");
        }
        // A plain file reaches to its last run's end, which is a little short of where it was cut.
        long slack = request.source().covered().isEmpty() ? (end - since.getEpochSecond()) / 100 : 0;
        Answer<R> answer = covered < end - slack ? previous(analysis, Instant.ofEpochSecond(covered)) : whole;
        List<Gap> gaps = Stream.of(answer.window(), new Window(since, Instant.ofEpochSecond(Math.min(end, covered))))
                .flatMap(period -> DataGaps.thatSpoilComparison(request, period).stream())
                .toList();
        if (!gaps.isEmpty()) {
            diagnostics.warn(
                    WarningCode.NOT_COVERED,
                    "the periods are not compared, since the input does not cover "
                            + Gap.inWords(gaps, request.zone()));
            return null;
        }
        Instant first = answer.statistics().span().since();
        Instant start = requireNonNull(answer.window().since());
        Duration length = Duration.between(start, requireNonNull(answer.window().until()));
        if (first == null || first.isAfter(start.plus(length.dividedBy(2)))) {
            diagnostics.warn(
                    WarningCode.THIN_COMPARISON,
                    "the period before has no selected run" + (first == null ? "" : " in its first half")
                            + "; the input may not reach back that far");
        }
        return answer;
    }

    private <T extends Tally<T>, R> Answer<R> previous(Analysis<T, R> analysis, Instant reached) {
        Window period = request.selection().window();
        Window before = period.endsAfter(reached.getEpochSecond())
                ? period.sameStretchBefore(reached, request.zone())
                : period.before(request.zone());
        Engine earlier = about(request.selection().withWindow(before), request.needs(), diagnostics);
        Answer<R> answer = earlier.answer(analysis);
        saved = earlier.saved;
        return answer;
    }

    /** Whether the input, once read, has a closed window's runs from its start, with no gap up to its end or the input's. */
    public boolean covers(Window period) {
        long since = requireNonNull(period.since()).getEpochSecond();
        long until = Math.min(requireNonNull(period.until()).getEpochSecond(), DataGaps.endOfInput(request));
        Instant selectedSince = request.selection().window().since();
        return since < until
                && (selectedSince == null || selectedSince.getEpochSecond() <= since)
                && DataGaps.thatSpoilComparison(request, new Window(period.since(), Instant.ofEpochSecond(until)))
                        .isEmpty();
    }

    /** The last moment that saved input covers, once it has been read. Null for a scheduler. */
    public @Nullable Instant endOfInput() {
        long end = DataGaps.endOfInput(request);
        return end == Long.MAX_VALUE ? null : Instant.ofEpochSecond(end);
    }

    public Diagnostics diagnostics() {
        return diagnostics;
    }

    /** A scheduler is asked only for the clusters named, and one can answer under a longer name. An id means its latest job. */
    private Selection asAsked(RunStore store) {
        Selection selection = request.selection().withoutText(Field.CLUSTER);
        if (selection.jobs().isEmpty() || !selection.window().open()) {
            return selection;
        }
        Map<Long, Long> cutOffs = Scan.of(store, selection, ReusedIds::new, request.settings())
                .tally()
                .cutOffs();
        cutOffs.forEach((number, time) -> diagnostics.warn(
                WarningCode.REUSED_ID,
                "an earlier job had the id " + number + " too; add --until "
                        + LocalDate.ofInstant(Instant.ofEpochSecond(time), request.zone())
                                .plusDays(1) + " to see it"));
        return selection.withJobs(new NamedJobs(selection.jobs().all(), cutOffs));
    }

    public PartitionLimits limits(String partition) {
        return partitions().getOrDefault(partition, PartitionLimits.NOT_KNOWN);
    }

    /** The scheduler's partitions. It is asked once, and only if this is called. Empty where they are unknown, as other clusters' are. */
    public synchronized Map<String, PartitionLimits> partitions() {
        if (limits == null) {
            LiveSource scheduler = request.source().controller();
            limits = scheduler == null || request.namesCluster() ? Map.of() : scheduler.partitionLimits();
        }
        return limits;
    }

    /** Why the scheduler's settings rule a safety net out, as a clause; null if they do not, or are not known. */
    public @Nullable String whyNoNet() {
        LiveSource scheduler = request.source().controller();
        return scheduler != null ? scheduler.whyNoNet() : null;
    }

    /** As {@link LiveSource#newestJob}, for the selected jobs. */
    public @Nullable Instant newestJob(boolean ended) {
        LiveSource scheduler = request.source().controller();
        return scheduler != null ? scheduler.newestJob(query(Set.of()), ended) : null;
    }

    /** Fair-share priorities by submitter, where the source has them. */
    public Map<String, Double> priorities() {
        LiveSource scheduler = request.source().controller();
        return scheduler != null ? scheduler.priorities(diagnostics) : Map.of();
    }

    private Query query(Set<Field> analysed) {
        Selection selection = request.selection();
        Set<Field> fields = Field.all();
        fields.removeIf(Field::optional);
        fields.addAll(analysed);
        fields.addAll(selection.fields());
        if (selection.texts().containsKey(Field.USER)) {
            fields.add(Field.UID);
        }
        return new Query(
                selection.window(),
                selection.texts(),
                request.allClusters(),
                selection.jobs().all(),
                fields,
                request.needs());
    }
}
