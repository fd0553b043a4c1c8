package jobeff.source.slurm.text;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.ZoneId;
import java.util.Arrays;
import jobeff.model.Amount;
import jobeff.model.JobState;
import jobeff.model.Outcome;
import jobeff.model.WarningCode;
import jobeff.source.Diagnostics;
import jobeff.source.slurm.States;
import jobeff.source.slurm.Tres;
import jobeff.source.slurm.Values;
import jobeff.source.text.ByteWords;
import jobeff.source.text.Row;
import jobeff.source.text.TextCache;
import org.jspecify.annotations.Nullable;

/** The typed values of the current row. An unreadable one is reported, and counts as unknown. */
final class Cells {
    private static final long CLEAN_EXIT = ByteWords.of("0:0");

    private final String file;
    private final Layout layout;
    private final Row row;
    private final Diagnostics diagnostics;
    private final TextCache texts;
    private final TimeParser times;
    private long line;
    private boolean textsGuessed;

    Cells(String file, Layout layout, Row row, Diagnostics diagnostics, TextCache texts, ZoneId zone) {
        this.file = file;
        this.layout = layout;
        this.row = row;
        this.diagnostics = diagnostics;
        this.texts = texts;
        this.times = new TimeParser(zone);
    }

    void moveTo(long newLine) {
        line = newLine;
    }

    boolean has(SacctField field) {
        return layout.has(field);
    }

    /** Whether the column exists and holds something. */
    boolean filled(SacctField field) {
        int column = layout.column(field);
        return column >= 0 && !row.isEmpty(column);
    }

    boolean startsWith(SacctField field, String text) {
        int column = layout.column(field);
        return column >= 0 && Values.startsWith(row.bytes(), row.start(column), row.end(column), text);
    }

    /** Whether two columns exist and hold the same text. */
    boolean alike(SacctField one, SacctField other) {
        int left = layout.column(one);
        int right = layout.column(other);
        byte[] bytes = row.bytes();
        return (left | right) >= 0
                && Arrays.equals(bytes, row.start(left), row.end(left), bytes, row.start(right), row.end(right));
    }

    /** The last byte, or 0. */
    int suffix(SacctField field) {
        return filled(field) ? row.bytes()[row.end(layout.column(field)) - 1] : 0;
    }

    @Nullable
    String text(SacctField field) {
        int column = layout.column(field);
        return column < 0 || row.isEmpty(column) ? null : texts.of(row.bytes(), row.start(column), row.end(column));
    }

    /** A value that has no spaces around it of its own. */
    @Nullable
    String word(SacctField field) {
        if (filled(field)) {
            row.trim(layout.column(field));
        }
        return text(field);
    }

    /** Slurm stores a double quote in a name or directory as a backtick, so a pair around one is another tool's quoting. */
    @Nullable
    String unquoted(SacctField field) {
        String text = text(field);
        return text != null && text.length() > 2 && text.startsWith("\"") && text.endsWith("\"")
                ? text.substring(1, text.length() - 1)
                : text;
    }

    @Nullable
    RowId id(int column) {
        row.trim(column);
        return RowId.parse(row.bytes(), row.start(column), row.end(column), texts);
    }

    @Nullable
    JobState state() {
        int column = layout.column(SacctField.STATE);
        row.trim(column);
        return States.parse(row.bytes(), row.start(column), row.end(column));
    }

    Outcome outcome(JobState state) {
        int column = layout.column(SacctField.EXIT_CODE);
        if (column < 0 || row.isEmpty(column)) {
            return Outcome.of(state);
        }
        if (ByteWords.of(row.bytes(), row.start(column), row.end(column)) == CLEAN_EXIT) {
            return new Outcome(state, 0, 0);
        }
        long packed = checked(SacctField.EXIT_CODE, exitCode(column));
        return known(packed) ? new Outcome(state, packed >> 16, packed & 0xFFFF) : Outcome.of(state);
    }

    private long exitCode(int column) {
        int colon = Values.indexOf(row.bytes(), row.start(column), row.end(column), ':');
        long code = colon < 0 ? Values.BAD : Values.digits(row.bytes(), row.start(column), colon);
        long signal = colon < 0 ? Values.BAD : Values.digits(row.bytes(), colon + 1, row.end(column));
        return known(code) && known(signal) && code < 1L << 32 && signal <= 0xFFFF ? code << 16 | signal : Values.BAD;
    }

    long count(SacctField field) {
        int column = layout.column(field);
        return column < 0 || row.isEmpty(column)
                ? UNKNOWN
                : checked(field, Values.count(row.bytes(), row.start(column), row.end(column)));
    }

    long millis(SacctField field) {
        int column = layout.column(field);
        return column < 0 || row.isEmpty(column) ? UNKNOWN : checked(field, duration(column));
    }

    private long duration(int column) {
        long millis = Values.millis(row.bytes(), row.start(column), row.end(column));
        // sacct never writes a bare 4:30; a spreadsheet does, and means hours.
        return known(millis) && row.end(column) - row.start(column) <= 5 && layout.spreadsheet() ? Values.BAD : millis;
    }

    long seconds(SacctField field) {
        long millis = millis(field);
        return known(millis) ? millis / 1000 : millis;
    }

    long time(SacctField field) {
        int column = layout.column(field);
        return column < 0
                ? UNKNOWN
                : Amount.or(checked(field, times.parse(row.bytes(), row.start(column), row.end(column))), UNKNOWN);
    }

    long laterReading(long time) {
        return times.later(time);
    }

    /** Leaves out a closing {@code n} or {@code c}. */
    long size(SacctField field, long bareUnit) {
        int column = layout.column(field);
        if (column < 0 || row.isEmpty(column)) {
            return UNKNOWN;
        }
        if (row.bytes()[row.start(column)] == '0'
                && row.end(column) - row.start(column) >= 5
                && !startsWith(field, "0.50")) {
            diagnostics.warn(
                    WarningCode.ROUNDED_SIZES,
                    file
                            + ": sizes were rounded by sacct's --units, so small ones are inexact; --noconvert keeps them exact");
        }
        return checked(field, size(column, bareUnit));
    }

    private long size(int column, long bareUnit) {
        int last = row.isEmpty(column) ? 0 : row.bytes()[row.end(column) - 1] | 0x20;
        return Values.size(
                row.bytes(), row.start(column), row.end(column) - (last == 'n' || last == 'c' ? 1 : 0), bareUnit);
    }

    void tres(SacctField field, Tres into, boolean usage) {
        int column = layout.column(field);
        if (column < 0 || row.isEmpty(column)) {
            into.clear();
        } else if (!into.parse(row.bytes(), row.start(column), row.end(column), usage)) {
            report(field);
        } else if (suffix(field) == '+') {
            diagnostics.warn(
                    WarningCode.CUT_TEXT,
                    file + ": " + field.sacctName()
                            + " is cut short with '+', so other columns are used; sacct -P never cuts");
        }
    }

    /** Whether the cell at {@code column} could be a value of the field, whatever column that field is in. */
    boolean fits(SacctField field, int column) {
        byte[] bytes = row.bytes();
        int from = row.start(column);
        int to = row.end(column);
        return switch (field.type()) {
            case ID -> id(column) != null;
            case STATE -> States.parse(bytes, from, to) != null;
            case EXIT_CODE -> from == to || exitCode(column) != Values.BAD;
            // Any spelling of a time has a digit, and none has a path's leading slash.
            case TIME ->
                times.parse(bytes, from, to) != Values.BAD
                        || (Values.indexOf(bytes, from, to, ':') > from && Character.isDigit(bytes[to - 1]));
            case DURATION -> duration(column) != Values.BAD || Values.is(bytes, from, to, "INVALID");
            case COUNT -> Values.count(bytes, from, to) != Values.BAD;
            case SIZE -> size(column, 1) != Values.BAD || bytes[to - 1] == '?';
            case TRES ->
                from == to
                        || (Values.indexOf(bytes, from, to, '=') > from && Values.indexOf(bytes, from, to, '\n') < 0);
            case WORD -> Values.indexOf(bytes, from, to, '\n') < 0;
            case TEXT -> true;
        };
    }

    private long checked(SacctField field, long value) {
        return value == Values.BAD ? retry(field) : value;
    }

    /** Stray spaces are rare, so they are looked for only after a value has failed. */
    private long retry(SacctField field) {
        int column = layout.column(field);
        int length = row.end(column) - row.start(column);
        row.trim(column);
        if (row.end(column) - row.start(column) < length) {
            throw Untrimmed.INSTANCE;
        }
        report(field);
        return UNKNOWN;
    }

    /** Asks for the row to be read again, now that a cell has lost its spaces. */
    static final class Untrimmed extends RuntimeException {
        private static final long serialVersionUID = 1;

        @SuppressWarnings("StaticAssignmentOfThrowable")
        static final Untrimmed INSTANCE = new Untrimmed();

        private Untrimmed() {
            super(null, null, false, false);
        }
    }

    private void report(SacctField field) {
        String value = field.sacctName() + " " + Diagnostics.quote(row.text(layout.column(field)));
        if (suffix(field) == '+') {
            diagnostics.warn(
                    WarningCode.CUT_VALUE,
                    file,
                    line,
                    value + " is cut short and counts as unknown; sacct -P never cuts");
        } else if (field.type() == SacctField.Syntax.TIME) {
            diagnostics.warn(
                    WarningCode.TIME_FORMAT,
                    file,
                    line,
                    value
                            + " is not a whole, unambiguous time, and counts as unknown; save times as 2026-01-31T23:59:00");
        } else {
            String hint =
                    layout.spreadsheet() ? "; a spreadsheet may have changed it (import the columns as text)" : "";
            diagnostics.warn(WarningCode.BAD_VALUE, file, line, value + " cannot be read and counts as unknown" + hint);
        }
    }

    void skip(String why) {
        diagnostics.skip(file, line, why);
    }

    void warn(WarningCode code, String text) {
        diagnostics.warn(code, file, line, text);
    }

    void warnOnce(WarningCode code, String text) {
        diagnostics.warn(code, file + ": " + text);
    }

    @Nullable
    String assumedZone() {
        return times.assumedZone();
    }

    long clockChange() {
        return times.takeClockChange();
    }

    /** Holds until it is set again. */
    void guessTexts(boolean guessed) {
        textsGuessed = guessed;
    }

    boolean textsGuessed() {
        return textsGuessed;
    }
}
