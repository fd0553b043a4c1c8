package jobeff.source.gridengine;

import java.time.ZoneId;
import jobeff.source.text.LineBlocks;
import jobeff.source.text.Notation;
import jobeff.source.text.Row;
import jobeff.source.text.TextCache;
import org.jspecify.annotations.Nullable;

/**
 * A line of the classic accounting file. Nothing in it is escaped, and a name, an account or a category may hold colons, so
 * their ends are found from the shapes of the fields after them. It is reused from line to line.
 */
final class ColonValues implements GridValues {
    private static final int FEWEST_FIELDS = 43;
    private static final double FIRST_EPOCH_SECOND = 1e8;

    private final Row row = new Row();
    private final TextCache texts;

    ColonValues(TextCache texts) {
        this.texts = texts;
    }

    /** Returns false for what is no whole record. */
    boolean take(LineBlocks.BlockLine line) {
        row.splitAt(line.bytes(), line.from(), line.to(), ':');
        // Sun 6.0 ends with maxvmem, so only its decimals show that a last line is whole.
        return joinNameAndAccount()
                && joinCategory()
                && (line.whole()
                        || row.count() > FEWEST_FIELDS
                        || row.text(FEWEST_FIELDS - 1).contains("."));
    }

    /** A title or a prompt has few colons. */
    boolean mayBeRecord() {
        return row.count() > 4;
    }

    private boolean joinNameAndAccount() {
        int usual = GridField.PRIORITY.column();
        for (int priority = usual; priority - usual <= row.count() - FEWEST_FIELDS; priority++) {
            if (isNumber(priority)
                    && isTime(priority + 1)
                    && isTime(priority + 2)
                    && isTime(priority + 3)
                    && isNumber(priority + 4)) {
                int job = priority - 2;
                while (job > GridField.JOB.column() && !isNumber(job)) {
                    job--;
                }
                join(job + 1, priority - job - 2);
                join(GridField.NAME.column(), job - GridField.JOB.column());
                return true;
            }
        }
        return false;
    }

    private boolean joinCategory() {
        int usual = GridField.IO_WAIT.column();
        for (int wait = usual; wait + 2 < row.count(); wait++) {
            if (isNumber(wait) && isNumber(wait + 2) && isTaskName(wait + 1)) {
                join(GridField.CATEGORY.column(), wait - usual);
                return true;
            }
        }
        return false;
    }

    private void join(int column, int extra) {
        if (extra > 0) {
            row.join(column, extra);
        }
    }

    private boolean isNumber(int column) {
        return !Double.isNaN(row.number(column));
    }

    private boolean isTime(int column) {
        double time = row.number(column);
        return time == 0 || time >= FIRST_EPOCH_SECOND;
    }

    /** NONE, or such as 1.node7. */
    private boolean isTaskName(int column) {
        for (int at = row.start(column); at < row.end(column); at++) {
            byte letter = row.bytes()[at];
            if (letter == '=' || letter == ',' || letter == ' ') {
                return false;
            }
        }
        return !isNumber(column);
    }

    @Override
    public @Nullable String text(GridField field) {
        int column = field.column();
        return column >= row.count()
                ? null
                : row.isEmpty(column) ? "" : texts.of(row.bytes(), row.start(column), row.end(column));
    }

    @Override
    public double number(GridField field) {
        return field.column() < row.count() ? row.number(field.column()) : Double.NaN;
    }

    @Override
    public long bytes(GridField field) {
        return Notation.whole(number(field));
    }

    @Override
    public @Nullable String assumedZone(ZoneId zone) {
        return null;
    }

    @Override
    public double moment(GridField field, ZoneId zone) {
        return Notation.epochSeconds(number(field));
    }
}
