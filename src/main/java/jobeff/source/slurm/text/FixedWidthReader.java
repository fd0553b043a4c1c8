package jobeff.source.slurm.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.EntrySink;
import jobeff.model.WarningCode;
import jobeff.source.Diagnostics;
import jobeff.source.slurm.text.SacctField.Syntax;
import jobeff.source.text.Row;
import jobeff.source.text.TextCache;
import org.jspecify.annotations.Nullable;

/** Reads sacct's default output, whose rule of dashes gives the columns. sacct pads by bytes, so lines are read as bytes. */
final class FixedWidthReader {
    /** A table that was pasted into a mail or a script has a mark before each line. */
    private static final Pattern RULE = Pattern.compile("[ >#]*+[- ]++");

    private static final Pattern LIKE_A_ROW = Pattern.compile("^[ >#]*+\\d|\\d\\d:\\d\\d.* {2}| {2}\\d[\\d:-]*:\\d\\d");
    private static final Pattern DASHES = Pattern.compile("-+");

    private final TextContext context;
    private final Diagnostics diagnostics;
    private final EntrySink.Batch batch;
    private final TextCache texts = new TextCache();
    private final Row row = new Row();
    private @Nullable Columns columns;
    private @Nullable RowReader reader;

    /** Where each column starts and ends, and which have their values at the right. */
    record Columns(Layout layout, List<Integer> starts, List<Integer> ends, BitSet rightAligned) {
        /** Null unless these are a header and its rule. */
        static @Nullable Columns of(String header, String rule) {
            if (!rule.contains("- -") || !RULE.matcher(rule).matches()) {
                return null;
            }
            List<SacctField> fields = new ArrayList<>();
            List<Integer> starts = new ArrayList<>();
            List<Integer> ends = new ArrayList<>();
            BitSet rightAligned = new BitSet();
            for (Matcher dashes = DASHES.matcher(rule); dashes.find(); ) {
                String heading = header.substring(
                                Math.min(dashes.start(), header.length()), Math.min(dashes.end(), header.length()))
                        .strip();
                boolean mayBeCut = heading.length() == dashes.end() - dashes.start();
                fields.add(
                        mayBeCut && SacctField.named(heading) == SacctField.OTHER
                                ? SacctField.completing(heading)
                                : SacctField.named(heading));
                rightAligned.set(starts.size(), header.startsWith(heading, dashes.end() - heading.length()));
                starts.add(dashes.start());
                ends.add(dashes.end());
            }
            return Headers.ofSacct(fields, true)
                    ? new Columns(new Layout(fields, " ", false, true), starts, ends, rightAligned)
                    : null;
        }

        int width() {
            return ends.get(ends.size() - 1);
        }
    }

    FixedWidthReader(TextContext context, Diagnostics diagnostics) {
        this.context = context;
        this.diagnostics = diagnostics;
        batch = context.sink().newBatch();
    }

    void read(long linesBefore) throws IOException {
        context.input().nextRecord();
        BufferedReader lines = new BufferedReader(new InputStreamReader(context.input(), ISO_8859_1));
        long number = linesBefore + 1;
        String line = lines.readLine();
        while (line != null) {
            context.input().nextRecord();
            String next = lines.readLine();
            Columns announced = next == null ? null : Columns.of(line, next);
            // A line break inside a value takes one byte of its column, so the two parts add up to one full row.
            boolean joins = columns != null
                    && next != null
                    && !line.isBlank()
                    && line.length() < columns.width()
                    && line.length() + next.length() == columns.width()
                    && !startsRow(next);
            if (announced != null) {
                columns = announced;
                announced.layout.check(context.input().name(), diagnostics);
                if (line.matches("(.* )?Alloc( .*)?")) {
                    diagnostics.warn(
                            WarningCode.CUT_TEXT,
                            context.input().name() + ": the heading 'Alloc' is taken as AllocCPUS, as sacct takes it");
                }
                reader = context.reader(announced.layout, row, texts, batch, diagnostics, context.sequence());
            } else if (next == null && context.input().brokeOff()) {
                diagnostics.skip(context.input().name(), number, "it may be cut off");
            } else if (!line.isBlank()) {
                take(joins ? line + "\n" + next : line, number, next == null);
            }
            boolean two = announced != null || joins;
            number += two ? 2 : 1;
            line = two ? lines.readLine() : next;
        }
        batch.commit();
    }

    private boolean startsRow(String line) {
        Columns known = requireNonNull(columns);
        int column = known.layout.idColumn();
        return column >= 0
                && line.length() > known.ends.get(column)
                && line.substring(known.starts.get(column), known.ends.get(column) + 1)
                        .matches("\\d[\\w.+]* +")
                && line.chars().filter(letter -> letter == ':').count() > 1;
    }

    /** Splits a line as sacct prints one: each value is padded or cut to its column, but a number that is too long pushes the rest to the right. */
    private boolean split(String line, boolean last) {
        Columns known = requireNonNull(columns);
        row.clear(line.getBytes(ISO_8859_1));
        int pushed = 0;
        for (int column = 0; column < known.starts.size(); column++) {
            int start = known.starts.get(column) + pushed;
            int end = known.ends.get(column) + pushed;
            SacctField field = known.layout.field(column);
            boolean numeric =
                    field.type() == Syntax.DURATION || field.type() == Syntax.COUNT || field == SacctField.OTHER;
            for (;
                    numeric && end < line.length() && line.charAt(end) != ' ' && Character.isDigit(line.charAt(start));
                    end++) {
                pushed++;
            }
            boolean endsInside = start < line.length() && line.length() < end;
            boolean cutOff =
                    last && endsInside && column > 0 && known.rightAligned.get(column) && field.type() != Syntax.ID;
            if (cutOff || (end < line.length() && line.charAt(end) != ' ')) {
                return false;
            }
            row.add(Math.min(start, line.length()), Math.min(end, line.length()));
        }
        return line.stripTrailing().length() <= known.width() + pushed && line.length() > known.starts.get(1);
    }

    private void take(String line, long number, boolean last) {
        Columns known = requireNonNull(columns);
        if ((split(line, last) && requireNonNull(reader).read(number)) || line.matches("[ >#]*+")) {
            return;
        }
        if (LIKE_A_ROW.matcher(line.substring(0, Math.min(line.length(), 2000))).find() && !line.contains("sacct ")) {
            diagnostics.skip(
                    context.input().name(),
                    number,
                    Diagnostics.quote(line.strip()) + " is cut off, or does not line up with the header");
        } else {
            context.stray(line, number, 1, known.layout, diagnostics);
        }
    }
}
