package jobeff.analysis.diagnosis;

import java.util.List;
import jobeff.model.Note;
import jobeff.model.Run;
import jobeff.model.Timeline;

/**
 * What a recorded run's use over time shows, which its averages cannot.
 *
 * @param parallelCpus the cores that it kept busy while it used several; 0 if it hardly ever did
 * @param episodes at most one for each symptom
 */
public record Curve(double parallelCpus, boolean gpusWorked, List<Episode> episodes) {
    private static final Curve NONE = new Curve(0, false, List.of());

    /** Starting and ending are much of a shorter run, and splitting it would gain nothing. */
    private static final long SHORTEST_MILLIS = 600_000;

    /** A record of some nodes, or of part of the time, cannot show that nothing else was at work. */
    public static Curve of(Run run) {
        Timeline timeline = Timeline.of(run.job());
        if (timeline == null || timeline.lengthMillis() < SHORTEST_MILLIS || run.has(Note.RECORD_PARTIAL)) {
            return NONE;
        }
        return new CurveReading(run, Stretches.of(timeline)).curve();
    }

    public boolean has(Symptom symptom) {
        for (Episode episode : episodes) {
            if (episode.symptom() == symptom) {
                return true;
            }
        }
        return false;
    }

    /** How long it had done no work when it ended, or has done none by now. */
    long idleAtEndSeconds() {
        for (Episode episode : episodes) {
            if (episode instanceof Episode.Phase phase && phase.symptom() == Symptom.IDLE_PHASE && phase.last()) {
                return phase.seconds();
            }
        }
        return 0;
    }

    /** Whether it shows why the GPUs' average use is low. */
    boolean explainsGpus() {
        return has(Symptom.LATE_GPU)
                || has(Symptom.EARLY_GPU)
                || has(Symptom.UNUSED_GPU)
                || has(Symptom.GPU_WAITS_FOR_CORE)
                || (gpusWorked && has(Symptom.IDLE_PHASE));
    }
}
