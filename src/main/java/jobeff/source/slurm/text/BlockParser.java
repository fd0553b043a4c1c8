package jobeff.source.slurm.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.stream.IntStream;
import jobeff.model.EntrySink;
import jobeff.model.WarningCode;
import jobeff.source.Diagnostics;
import jobeff.source.text.Row;
import jobeff.source.text.TextCache;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records in one block of delimited text. No record reaches past a whole row or a header, so a file can be
 * cut before any such line, and its blocks read on separate threads, with the same result.
 */
final class BlockParser {
    private static final int MOST_REPAIRS = 100;

    private final TextContext context;
    private final byte[] bytes;
    private final int limit;
    private final TextCache texts;
    private final EntrySink.Batch batch;
    private final RowReader.Sequence sequence;
    private final Diagnostics diagnostics = new Diagnostics();
    private final Row row = new Row();
    private Layout layout;
    private RowReader reader;
    private long line;

    /** What a block gave. {@code last} is the layout that holds at its end. */
    record Parsed(EntrySink.Batch batch, Diagnostics diagnostics, long lines, Layout last) {}

    BlockParser(
            TextContext context, Layout layout, byte[] bytes, int limit, TextCache texts, RowReader.Sequence sequence) {
        this.context = context;
        this.layout = layout;
        this.bytes = bytes;
        this.limit = limit;
        this.texts = texts;
        this.sequence = sequence;
        batch = context.sink().newBatch();
        reader = context.reader(layout, row, texts, batch, diagnostics, sequence);
    }

    Parsed parse() {
        int at = 0;
        while (at < limit) {
            line++;
            int end = row.splitLine(bytes, at, limit, layout.delimiter());
            boolean plain =
                    row.count() == layout.width() && end < limit && !(layout.endsInText() && continues(end + 1));
            at = (plain && reader.read(line) ? end : irregular(at, end)) + 1;
        }
        return new Parsed(batch, diagnostics, line, layout);
    }

    /** The start of the last line that no record reaches past, or 0, and the layout that holds from there. */
    Map.Entry<Integer, Layout> lastBoundary() {
        int end = limit - 1;
        while (end > 0 && bytes[end] != '\n') {
            end--;
        }
        while (end > 0) {
            int start = end;
            while (start > 0 && bytes[start - 1] != '\n') {
                start--;
            }
            if (whole(start)) {
                return Map.entry(start, layout);
            }
            Layout announced = header(start, end);
            if (announced != null) {
                return Map.entry(start, announced);
            }
            end = start - 1;
        }
        return Map.entry(0, layout);
    }

    private boolean whole(int start) {
        row.splitLine(bytes, start, limit, layout.delimiter());
        return row.count() == layout.width()
                && (layout.idColumn() < 0
                        ? reader.looksLikeData()
                        : reader.cells().id(layout.idColumn()) != null);
    }

    private @Nullable Layout header(int start, int end) {
        boolean digitFirst = start < end && bytes[start] >= '0' && bytes[start] <= '9';
        return digitFirst
                ? null
                : Headers.parse(
                        new String(bytes, start, end - start, ISO_8859_1), new String(layout.delimiter(), ISO_8859_1));
    }

    /** Whether the line here is the rest of the text that ended the line above: words with no delimiter. */
    private boolean continues(int start) {
        byte delimiter = layout.delimiter()[0];
        int end = start;
        while (end < limit && bytes[end] != '\n' && bytes[end] != delimiter) {
            end++;
        }
        if (end == limit || bytes[end] != '\n') {
            return false;
        }
        String text = new String(bytes, start, end - start, ISO_8859_1).strip();
        return !text.isEmpty()
                && !text.contains("sacct")
                && !text.endsWith("$")
                && !text.startsWith("#")
                && header(start, end) == null;
    }

    /** Handles all but the plain row, and returns where the last line that it used ends. */
    private int irregular(int start, int end) {
        if (row.blank()) {
            return end;
        }
        int fields = row.count();
        long first = line;
        reader.cells().moveTo(first);
        Layout announced = whole(start) ? null : header(start, end);
        if (announced != null) {
            announced.check(context.input().name(), diagnostics);
            layout = announced;
            reader = context.reader(layout, row, texts, batch, diagnostics, sequence);
            return end;
        }
        int last = end;
        if (opens(start)) {
            int count = fields;
            for (int repairs = 0; repairs < MOST_REPAIRS; ) {
                boolean more = last + 1 < limit && !beginsRecord(last + 1);
                boolean ready = count >= layout.width() && !(more && layout.endsInText() && continues(last + 1));
                if ((ready || !more) && readRange(start, last, first, !more)) {
                    return last;
                }
                if (!more) {
                    break;
                }
                repairs += ready ? 1 : 0;
                last = row.splitLine(bytes, last + 1, limit, layout.delimiter());
                count += row.count() - 1;
                line++;
            }
        }
        context.stray(new String(bytes, start, Math.min(end - start, 200), UTF_8), first, fields, layout, diagnostics);
        return last;
    }

    private boolean readRange(int start, int end, long first, boolean last) {
        if (end == limit && context.input().brokeOff()) {
            return false;
        }
        row.split(bytes, start, end, layout.delimiter());
        if (last && layout.trailing() && end < limit && row.count() == layout.width() - 1) {
            row.padTo(layout.width());
        }
        boolean oneLine = line == first;
        if (!(oneLine && row.count() == layout.width() && end < limit)
                && !DelimiterRepair.apply(row, layout, reader.cells())) {
            // Rows may end with a delimiter that the header lacks.
            row.dropEmptyBeyond(layout.width());
            if (row.count() != layout.width() || !DelimiterRepair.apply(row, layout, reader.cells())) {
                return false;
            }
        }
        SacctField closing = layout.field(layout.width() - 1);
        if (!oneLine
                && layout.endsInText()
                && row.text(layout.width() - 1).contains("\n")
                && !closing.incidental()
                && layout.delimiter()[0] != SacctText.DELIMITER.charAt(0)) {
            reader.cells()
                    .warn(
                            WarningCode.AMBIGUOUS_TEXT,
                            "the next line is taken as the rest of this row's " + closing.sacctName());
        }
        if (end == limit && mayBeCut(closing)) {
            reader.cells()
                    .warn(
                            WarningCode.NO_LINE_END,
                            "the last line has no line end; if the file was cut off, its " + closing.sacctName()
                                    + " is too small");
        }
        return reader.read(first);
    }

    /** Whether the last value would look just the same with its end missing. */
    private boolean mayBeCut(SacctField field) {
        String value = row.text(layout.width() - 1);
        return !value.isEmpty()
                && switch (field.type()) {
                    case COUNT, TRES, ID -> true;
                    case SIZE -> Character.isDigit(value.charAt(value.length() - 1));
                    case DURATION -> value.length() < 8;
                    case STATE, EXIT_CODE, TIME, WORD, TEXT -> false;
                };
    }

    /** Whether the line's fields fit their columns, up to the first text column. */
    private boolean opens(int start) {
        row.splitLine(bytes, start, limit, layout.delimiter());
        if (row.count() == 1 && layout.field(0).type() != SacctField.Syntax.TEXT) {
            return false;
        }
        int idColumn = layout.idColumn();
        for (int column = 0;
                column < Math.min(row.count(), layout.width())
                        && layout.field(column).type() != SacctField.Syntax.TEXT;
                column++) {
            if (!reader.cells().fits(layout.field(column), column)) {
                return false;
            }
            if (column == idColumn) {
                break;
            }
        }
        return true;
    }

    private boolean beginsRecord(int start) {
        if (whole(start) || row.count() > layout.width() || header(start, Row.lineEnd(bytes, start, limit)) != null) {
            return true;
        }
        int idColumn = layout.idColumn();
        boolean idComesFirst = idColumn >= 0
                && IntStream.range(0, idColumn)
                        .noneMatch(column -> layout.field(column).type() == SacctField.Syntax.TEXT);
        return idComesFirst && row.count() > idColumn + 1 && opens(start);
    }
}
