package jobeff.view.advise;

import java.util.List;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.model.Field;
import jobeff.model.Note;
import jobeff.model.Run;

/** Names {@code jobeff record}, once on a page, where accounting leaves a figure in doubt that a record would settle. */
public final class RecordHint {
    private static final String HINT = "For real memory use, spikes and GPU use, put 'jobeff record' in the script.";

    private RecordHint() {}

    /** For the cards of some runs, and the suggestions under them. */
    public static List<String> of(List<Run> runs, List<Recommendation> advice) {
        boolean helps = runs.stream().anyMatch(run -> couldRecord(run) && inDoubt(run))
                || advice.stream().anyMatch(one -> couldRecord(one.latest()) && inDoubt(one));
        return helps ? List.of(HINT) : List.of();
    }

    /** A workflow's engine writes its tasks' scripts itself. */
    private static boolean couldRecord(Run run) {
        return run.job().started() && !run.recorded() && run.text(Field.WORKFLOW_ENGINE) == null;
    }

    private static boolean inDoubt(Run run) {
        return run.has(Note.TOO_SHORT)
                || Diagnosis.of(run).has(Symptom.PAGE_CACHE)
                || FindingSentences.whyGpuUseIsUnknown(run) != null;
    }

    /** A safety net brings its own recorder. */
    private static boolean inDoubt(Recommendation one) {
        return one.workload().engine() == null
                && !(one.netted() && one.advice().changesSomething())
                && ((one.advice().memory().lowers() && !one.advice().memory().tentative())
                        || one.advice().memoryAlone() == Reason.PAGE_CACHE
                        || one.advice().memoryAlone() == Reason.TOO_SHORT
                        || one.advice().has(Reason.PAGE_CACHE)
                        || one.advice().has(Reason.TOO_SHORT)
                        || FindingSentences.whyGpuUseIsUnknown(one.latest()) != null);
    }
}
