package jobeff.engine;

import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Scan;
import jobeff.analysis.Selection;
import jobeff.analysis.Tally;
import jobeff.model.Field;
import jobeff.source.Diagnostics;
import jobeff.source.Query;
import jobeff.store.RunTableBuilder;

/** Answers one request: reads what its analysis needs, scans it once, and says what is missing or suspect. */
public final class Engine {
    private final Request request;
    private final Diagnostics diagnostics;

    /** The answer's warnings begin with those in {@code diagnostics}. */
    public Engine(Request request, Diagnostics diagnostics) {
        this.request = request;
        this.diagnostics = diagnostics;
    }

    public Request request() {
        return request;
    }

    public <T extends Tally<T>, R> Answer<R> answer(Analysis<T, R> analysis) {
        Query query = query(analysis.fields());
        RunTableBuilder builder = new RunTableBuilder();
        request.source().read(query, builder, diagnostics);
        // A live source asks only the clusters named, and one can answer under a longer name.
        Selection selection =
                request.source().live() ? request.selection().withoutText(Field.CLUSTER) : request.selection();
        Scan<T> scan = Scan.of(builder.build(request.settings()), selection, analysis.tallies(), request.settings());

        AnswerChecks checks = new AnswerChecks(scan, query, request.source(), request.caller(), diagnostics);
        checks.report();
        List<String> errors = checks.missingJobs(request.mayBeMissing());
        String emptiness = scan.coverage().selected() == 0 && !query.needs(Query.Need.QUEUE)
                ? checks.nothingMatched(selection, request.zone())
                : null;
        R result = analysis.conclusion().apply(scan);
        return new Answer<>(
                result,
                scan.totals(),
                scan.coverage(),
                selection.window(),
                request.now(),
                request.zone(),
                scan.site(),
                diagnostics.skipped() + scan.coverage().orphanSteps(),
                diagnostics.warnings(),
                errors,
                emptiness);
    }

    /** Fair-share priorities by submitter, where the source has them. */
    public Map<String, Double> priorities() {
        return request.source().priorities(diagnostics);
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
