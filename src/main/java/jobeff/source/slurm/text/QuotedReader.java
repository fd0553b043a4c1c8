package jobeff.source.slurm.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.EntrySink;
import jobeff.source.Diagnostics;
import jobeff.source.text.Row;
import jobeff.source.text.TextCache;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads what a spreadsheet saves: values between commas, semicolons or tabs, in quotes where needed. */
final class QuotedReader {
    private static final Pattern TRES_ITEM = Pattern.compile("([a-z][\\w/:.-]*)=[^=]*");

    private final TextContext context;
    private final Diagnostics diagnostics;
    private final EntrySink.Batch batch;
    private final TextCache texts = new TextCache();
    private final Row row = new Row();
    private final String delimiter;
    private Layout layout;
    private RowReader reader;
    /** A row that is short of fields, which the next lines may complete. */
    private final List<String> open = new ArrayList<>();

    private long openLine;

    QuotedReader(TextContext context, Layout layout, Diagnostics diagnostics) {
        this.context = context;
        this.layout = layout;
        this.diagnostics = diagnostics;
        delimiter = new String(layout.delimiter(), UTF_8);
        batch = context.sink().newBatch();
        reader = context.reader(layout, row, texts, batch, diagnostics, context.sequence());
    }

    void read(long linesBefore) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreEmptyLines(false)
                .setTrailingData(true)
                .setLenientEof(true)
                .setIgnoreSurroundingSpaces(layout.padded())
                .get();
        context.input().nextRecord();
        try (CSVParser parser = CSVParser.parse(new InputStreamReader(context.input(), UTF_8), format)) {
            Iterator<CSVRecord> records = parser.iterator();
            long line = linesBefore + 1;
            while (records.hasNext()) {
                List<String> values = records.next().toList();
                long next = linesBefore + parser.getCurrentLineNumber() + 1;
                context.input().nextRecord();
                if (context.input().brokeOff() && !records.hasNext()) {
                    diagnostics.skip(context.input().name(), line, "it may be cut off");
                } else {
                    take(delimiter.equals(",") && values.size() > layout.width() ? rejoinLists(values) : values, line);
                }
                line = next;
            }
        } catch (UncheckedIOException cause) {
            throw requireNonNull(cause.getCause());
        }
        close(true);
        batch.commit();
    }

    private void take(List<String> values, long line) {
        fill(values);
        boolean begins = layout.idColumn() < 0
                ? values.size() >= layout.width()
                : values.size() > Math.max(1, layout.idColumn())
                        && reader.cells().id(layout.idColumn()) != null;
        Layout announced =
                begins && layout.idColumn() >= 0 ? null : Headers.parse(String.join(delimiter, values), delimiter);
        if (announced != null) {
            close(false);
            announced.check(context.input().name(), diagnostics);
            layout = announced;
            reader = context.reader(layout, row, texts, batch, diagnostics, context.sequence());
        } else if (!begins
                && !row.blank()
                && !open.isEmpty()
                && open.size() <= layout.width()
                && layout.field(open.size() - 1).type() == SacctField.Syntax.TEXT
                && open.get(open.size() - 1).length() < 1 << 16) {
            open.set(open.size() - 1, open.get(open.size() - 1) + "\n" + values.get(0));
            open.addAll(values.subList(1, values.size()));
        } else if (!row.blank()) {
            close(false);
            open.addAll(values);
            openLine = line;
        }
        if (open.size() >= layout.width()) {
            close(false);
        }
    }

    private void close(boolean atEnd) {
        if (open.isEmpty()) {
            return;
        }
        reader.cells().moveTo(openLine);
        if (!(shape(atEnd) && reader.read(openLine))) {
            context.stray(String.join(delimiter, open), openLine, open.size(), layout, diagnostics);
        }
        open.clear();
    }

    /** Brings the open row to the layout's width, if its values allow that. */
    private boolean shape(boolean atEnd) {
        fill(open);
        if (row.count() == layout.width() || open.size() == 1) {
            return open.size() > 1;
        }
        row.dropEmptyBeyond(layout.width());
        // Spreadsheets leave out empty cells at the end of a row; at the end of the file it may be a cut instead.
        if (!atEnd || row.count() >= layout.width() - (layout.trailing() ? 1 : 0)) {
            row.padTo(layout.width());
        }
        if (DelimiterRepair.apply(row, layout, reader.cells())) {
            return true;
        }
        fill(open);
        return DelimiterRepair.apply(row, layout, reader.cells());
    }

    private void fill(List<String> values) {
        row.clear(String.join(delimiter, values).getBytes(UTF_8));
        int at = 0;
        for (String value : values) {
            int length = value.getBytes(UTF_8).length;
            row.add(at, at + length);
            at += length + layout.delimiter().length;
        }
    }

    /** {@code sacct --delimiter=,} quotes nothing, so its TRES lists and bracketed ranges fall apart. */
    private static List<String> rejoinLists(List<String> values) {
        List<StringBuilder> joined = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        boolean inBrackets = false;
        for (String value : values) {
            Matcher item = TRES_ITEM.matcher(value);
            String key = item.matches() ? item.group(1) : null;
            boolean sameList = key != null
                    && !keys.isEmpty()
                    && !keys.contains(key)
                    && !keys.contains("node")
                    && !keys.contains("vmem");
            if (inBrackets || sameList) {
                joined.get(joined.size() - 1).append(',').append(value);
            } else {
                joined.add(new StringBuilder(value));
                keys.clear();
            }
            if (key != null) {
                keys.add(key);
            }
            inBrackets = value.lastIndexOf('[') > value.lastIndexOf(']') || (inBrackets && value.indexOf(']') < 0);
        }
        return joined.stream().map(StringBuilder::toString).toList();
    }
}
