package jobeff.analysis.table;

import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.model.Amount;
import jobeff.model.Dialect;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Run;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/** One run's labels and figures, whether it has just been rolled up or is in a {@link RunBlock}. Selections and totals need no more. */
public abstract class RunRow {
    private static final JobState[] STATES = JobState.values();

    /** NaN where it is unknown. */
    public abstract double get(Figure figure);

    public abstract @Nullable String label(Label label);

    public abstract Site site();

    public abstract Dialect dialect();

    /** Finds the run again in its store. */
    public abstract long handle();

    /** All of the run. From a history's columns that reads its day's file, so it is for the few runs that are shown. */
    public abstract Run run();

    public static RunRow of(Run run) {
        return of(run, Amount.UNKNOWN);
    }

    public static RunRow of(Run run, long handle) {
        return new RolledRow(run, handle);
    }

    /** {@link Amount#UNKNOWN} where it is unknown. */
    public final long amount(Figure figure) {
        double value = get(figure);
        return Double.isNaN(value) ? Amount.UNKNOWN : (long) value;
    }

    /** NaN unless both are known and the whole is above zero. */
    public final double ratio(Figure part, Figure whole) {
        double all = get(whole);
        return all > 0 ? get(part) / all : Double.NaN;
    }

    public final @Nullable String text(Field field) {
        Label label = Label.of(field);
        return label == null ? run().text(field) : label(label);
    }

    public JobState state() {
        return STATES[(int) get(Figure.STATE)];
    }

    public final boolean started() {
        return get(Figure.STARTED) > 0;
    }

    /** Whether it started and ended, and so counts in totals. */
    public final boolean counted() {
        return started() && state().finished();
    }

    public final boolean succeeded() {
        return site().succeeds(state());
    }

    public final boolean has(Note note) {
        return new Notes((long) get(Figure.NOTES)).has(note);
    }

    public Diagnosis diagnosis() {
        return Diagnosis.unpacked((long) get(Figure.DIAGNOSIS));
    }

    /** Unknown while it has not ended. */
    public final long end() {
        return state().finished() ? amount(Figure.END) : Amount.UNKNOWN;
    }

    /** NaN where its start or submission is unknown. */
    public final double waitSeconds() {
        double wait = get(Figure.START) - get(Figure.SUBMIT);
        return wait >= 0 ? wait : Double.NaN;
    }

    public final Site.@Nullable Partition partition() {
        return site().partition(label(Label.PARTITION));
    }

    private static final class RolledRow extends RunRow {
        private final Run run;
        private final long handle;
        private final JobState state;
        private @Nullable Diagnosis diagnosis;

        RolledRow(Run run, long handle) {
            this.run = run;
            this.handle = handle;
            state = run.state();
        }

        @Override
        public double get(Figure figure) {
            return figure == Figure.DIAGNOSIS ? (double) diagnosis().packed() : figure.of(run);
        }

        @Override
        public Diagnosis diagnosis() {
            diagnosis = diagnosis == null ? Diagnosis.of(run) : diagnosis;
            return diagnosis;
        }

        @Override
        public @Nullable String label(Label label) {
            return label.of(run);
        }

        @Override
        public JobState state() {
            return state;
        }

        @Override
        public Site site() {
            return run.site();
        }

        @Override
        public Dialect dialect() {
            return run.id().dialect();
        }

        @Override
        public long handle() {
            return handle;
        }

        @Override
        public Run run() {
            return run;
        }
    }
}
