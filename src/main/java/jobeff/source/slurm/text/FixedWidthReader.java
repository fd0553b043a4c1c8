package jobeff.source.slurm.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.EntrySink;
import jobeff.source.Diagnostics;
import jobeff.source.text.Row;
import jobeff.source.text.TextCache;
import org.jspecify.annotations.Nullable;

/** Reads sacct's default output, whose rule of dashes gives the columns. sacct pads by bytes, so lines are read as bytes. */
final class FixedWidthReader {
    private static final Pattern DASHES = Pattern.compile("-+");

    private final TextContext context;
    private final Diagnostics diagnostics;
    private final EntrySink.Batch batch;
    private final TextCache texts = new TextCache();
    private final Row row = new Row();
    private @Nullable Columns columns;
    private @Nullable RowReader reader;

    /** Where each column starts and ends. */
    record Columns(Layout layout, List<Integer> starts, List<Integer> ends) {
        /** Null unless these are a header and its rule. */
        static @Nullable Columns of(String header, String rule) {
            if (!rule.contains("- -") || !rule.replace('-', ' ').isBlank()) {
                return null;
            }
            List<SacctField> fields = new ArrayList<>();
            List<Integer> starts = new ArrayList<>();
            List<Integer> ends = new ArrayList<>();
            for (Matcher dashes = DASHES.matcher(rule); dashes.find(); ) {
                String heading = header.substring(
                                Math.min(dashes.start(), header.length()), Math.min(dashes.end(), header.length()))
                        .strip();
                boolean mayBeCut = heading.length() == dashes.end() - dashes.start();
                fields.add(
                        mayBeCut && SacctField.named(heading) == SacctField.OTHER
                                ? SacctField.completing(heading)
                                : SacctField.named(heading));
                starts.add(dashes.start());
                ends.add(dashes.end());
            }
            return Headers.knownFields(fields) < 2
                    ? null
                    : new Columns(new Layout(fields, " ", false, true), starts, ends);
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
                    && line.length() + next.length() == columns.width();
            if (announced != null) {
                columns = announced;
                announced.layout.check(context.input().name(), diagnostics);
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

    private void take(String line, long number, boolean last) {
        Columns known = requireNonNull(columns);
        row.clear(line.getBytes(ISO_8859_1));
        boolean aligned = line.stripTrailing().length() <= known.width();
        for (int column = 0; column < known.starts.size(); column++) {
            int start = known.starts.get(column);
            int end = known.ends.get(column);
            aligned &= end >= line.length() || line.charAt(end) == ' ';
            // Values are right-aligned, so a last line that stops inside a number was cut off.
            aligned &= !(last
                    && column > 0
                    && start < line.length()
                    && line.length() < end
                    && known.layout.field(column).type() != SacctField.Syntax.ID);
            row.add(Math.min(start, line.length()), Math.min(end, line.length()));
        }
        if (aligned
                && line.length() > known.starts.get(1)
                && requireNonNull(reader).read(number)) {
            return;
        }
        if (Character.isDigit(line.strip().charAt(0))) {
            diagnostics.skip(
                    context.input().name(),
                    number,
                    Diagnostics.quote(line.strip()) + " is cut off, or does not line up with the header");
        } else {
            context.stray(line, number, 1, known.layout, diagnostics);
        }
    }
}
