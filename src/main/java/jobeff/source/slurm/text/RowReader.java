package jobeff.source.slurm.text;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import jobeff.model.EntrySink;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Step;
import jobeff.model.WarningCode;
import jobeff.source.Diagnostics;
import jobeff.source.slurm.Slurm;
import jobeff.source.text.Row;
import org.jspecify.annotations.Nullable;

/** Decides whether a row is a job or a step, and of which job. */
final class RowReader {
    /** The columns that sacct fills on a job's row and never on a step's. */
    private static final List<SacctField> JOB_ONLY = List.of(
            SacctField.USER,
            SacctField.PARTITION,
            SacctField.TIME_LIMIT,
            SacctField.TIME_LIMIT_RAW,
            SacctField.QOS,
            SacctField.WORKDIR,
            SacctField.REQUESTED_TRES,
            SacctField.UID);

    private final Layout layout;
    private final Row row;
    private final Cells cells;
    private final EntryReader entries;
    private final EntrySink.Batch batch;
    private final Sequence sequence;
    private final List<SacctField> jobOnly;

    /** The job above, for the rows that have no whole id of their own. */
    static final class Sequence {
        private static final AtomicLong SERIAL = new AtomicLong();
        private @Nullable JobId job;
        private int nameless;

        private JobId unnamed(@Nullable String shown) {
            return new JobId(Slurm.DIALECT, JobId.Form.UNNAMED, 0, SERIAL.incrementAndGet(), shown);
        }
    }

    RowReader(Layout layout, Row row, Cells cells, EntryReader entries, EntrySink.Batch batch, Sequence sequence) {
        this.layout = layout;
        this.row = row;
        this.cells = cells;
        this.entries = entries;
        this.batch = batch;
        this.sequence = sequence;
        jobOnly = JOB_ONLY.stream().filter(layout::has).toList();
    }

    Cells cells() {
        return cells;
    }

    /** Reads a row that has the layout's width. Returns false, having done nothing, if its id is no id. */
    boolean read(long line) {
        cells.moveTo(line);
        RowId id = null;
        if (layout.idColumn() >= 0) {
            id = cells.id(layout.idColumn());
            if (id == null) {
                return false;
            }
        } else if (!looksLikeData()) {
            return false;
        }
        for (int column = 0; layout.padded() && column < row.count(); column++) {
            row.trim(column);
        }
        JobState state = cells.filled(SacctField.STATE) ? cells.state() : JobState.UNSTATED;
        if (state == null) {
            cells.skip("State " + Diagnostics.quote(requireNonNullElse(cells.text(SacctField.STATE), ""))
                    + " is not a Slurm state");
        } else {
            add(id == null ? withoutId() : id.step() == null ? ofJobRow(id) : id, state);
        }
        cells.guessTexts(false);
        return true;
    }

    /** With no id to go by, a repeated header or an empty row must not pass for a job. */
    boolean looksLikeData() {
        return !row.blank()
                && !"user"
                        .equalsIgnoreCase(requireNonNullElse(cells.text(SacctField.USER), "")
                                .strip());
    }

    private RowId withoutId() {
        return cells.filled(SacctField.USER) || sequence.job == null
                ? new RowId(sequence.unnamed(null), cells.filled(SacctField.USER) ? null : RowId.NAMELESS, false)
                : new RowId(sequence.job, RowId.NAMELESS, false);
    }

    /** A step's row looks like a job's when its id was cut, or when a spreadsheet read {@code 123.0} as a number. */
    private RowId ofJobRow(RowId id) {
        JobId above = sequence.job;
        if (id.cut()) {
            String shown = row.text(layout.idColumn());
            boolean sameStart = above != null && above.label().startsWith(shown.substring(0, shown.length() - 1));
            if (above != null && sameStart && (looksLikeStep() || namedLikeStep())) {
                return new RowId(above, RowId.NAMELESS, false);
            }
            cells.warnOnce(
                    WarningCode.CUT_TEXT,
                    "job ids are cut short with '+', so repeated jobs cannot be merged; sacct -P never cuts");
            return new RowId(sequence.unnamed(shown), null, false);
        }
        if (layout.spreadsheet()
                && looksLikeStep()
                && (!jobOnly.isEmpty() || id.job().equals(above))) {
            cells.warn(
                    WarningCode.SPREADSHEET_REPAIR,
                    "a spreadsheet turned the step " + id.job().label() + ".0 into "
                            + id.job().label() + "; it is read as the step");
            return new RowId(id.job(), "0", false);
        }
        if (layout.spreadsheet() && id.job().equals(above) && !canTellSteps()) {
            cells.warn(
                    WarningCode.SPREADSHEET_DAMAGE,
                    "job " + id.job().label() + " has a second row, which may be its step .0 changed by a spreadsheet,"
                            + " and may count twice; import JobID as text");
        }
        return id;
    }

    private boolean canTellSteps() {
        return !jobOnly.isEmpty()
                || cells.has(SacctField.MAX_RSS)
                || cells.has(SacctField.TASKS)
                || cells.has(SacctField.USAGE_TOTAL);
    }

    private boolean looksLikeStep() {
        if (jobOnly.isEmpty()) {
            return cells.filled(SacctField.MAX_RSS)
                    || cells.filled(SacctField.TASKS)
                    || cells.filled(SacctField.USAGE_TOTAL);
        }
        return jobOnly.stream().noneMatch(cells::filled);
    }

    private boolean namedLikeStep() {
        String name = cells.text(SacctField.NAME);
        return Step.BATCH.equals(name) || Step.EXTERN.equals(name);
    }

    private void add(RowId id, JobState state) {
        String step = id.step();
        if (step == null) {
            sequence.job = id.job();
            sequence.nameless = 0;
        } else if (step.equals(RowId.NAMELESS)) {
            step = namedLikeStep() ? requireNonNull(cells.text(SacctField.NAME)) : RowId.NAMELESS + ++sequence.nameless;
        }
        while (true) {
            try {
                if (step == null) {
                    entries.readJob(id.job(), state, batch);
                } else {
                    batch.add(entries.step(id.job(), step, state));
                }
                return;
            } catch (Cells.Untrimmed again) {
                // Each pass trims one more cell, so this ends.
            }
        }
    }
}
