package jobeff.source.slurm.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.Query;
import jobeff.source.SavedFormat;
import jobeff.source.TextOptions;
import org.jspecify.annotations.Nullable;

/** sacct's text in any form: delimited, quoted or fixed-width, below a header or with its columns named by the user. */
public final class SacctText implements SavedFormat {
    /** The unit separator, which nobody types. */
    public static final String DELIMITER = "\u001f";

    private static final int PREAMBLE_LINES = 40;
    private static final List<String> USUAL_DELIMITERS = List.of("\u001f", "^|^", "|", "\t", ";", ",");

    private final TextOptions options;

    public SacctText(TextOptions options) {
        this.options = options;
    }

    @Override
    public @Nullable Reading recognise(String head) {
        String given = options.delimiter() == null
                ? null
                : new String(options.delimiter().getBytes(UTF_8), ISO_8859_1);
        List<String> lines = new ArrayList<>();
        int offset = 0;
        while (offset < head.length()
                && (lines.size() < PREAMBLE_LINES || options.fields().isEmpty())) {
            String line = lineAt(head, offset);
            int start = offset;
            int before = lines.size();
            offset = Math.min(
                    head.length(), offset + line.length() + (head.startsWith("\r\n", offset + line.length()) ? 2 : 1));
            if (FixedWidthReader.Columns.of(line, lineAt(head, offset)) != null) {
                return below(
                        lines,
                        (input, query, sink, diagnostics) ->
                                new FixedWidthReader(context(input, start, query, sink), diagnostics).read(before));
            }
            Layout layout = Headers.parse(line, given);
            // Far down in other text, such as a job's own output, only JobID shows a header.
            if (layout != null && (before < PREAMBLE_LINES || layout.idColumn() >= 0)) {
                boolean lonelyReturn = head.startsWith("\r", start + line.length())
                        && !head.startsWith("\n", start + line.length() + 1);

                return below(lines, delimited(layout, offset, before + 1, lonelyReturn || line.contains("\"")));
            }
            lines.add(line);
        }
        return withoutHeader(lines.subList(0, Math.min(lines.size(), PREAMBLE_LINES)), given);
    }

    /** Titles above a header lose nothing, but rows do. */
    private static Reading below(List<String> above, Reading reading) {
        return (input, query, sink, diagnostics) -> {
            for (int line = 0; line < above.size(); line++) {
                if (above.get(line).matches("\\d[\\w.+]*+[|\u001f].*\\d\\d:\\d\\d.*")) {
                    diagnostics.skip(
                            input.name(), line + 1, "it stands above the first header, so its columns are unknown");
                }
            }
            reading.read(input, query, sink, diagnostics);
        };
    }

    private static String lineAt(String head, int offset) {
        int end = offset;
        while (end < head.length() && head.charAt(end) != '\n' && head.charAt(end) != '\r') {
            end++;
        }
        return head.substring(offset, end);
    }

    private Reading delimited(Layout layout, int offset, int linesBefore, boolean quoted) {
        return (input, query, sink, diagnostics) -> {
            layout.check(input.name(), diagnostics);
            TextContext context = context(input, offset, query, sink);
            if (quoted || layout.spreadsheet()) {
                new QuotedReader(context, layout, diagnostics).read(linesBefore);
            } else {
                new BlockReader(context, layout, linesBefore, diagnostics).read();
            }
        };
    }

    private TextContext context(Input input, int offset, Query query, EntrySink sink) throws IOException {
        input.skipNBytes(offset);
        return new TextContext(input, options, query.fields(), sink, new RowReader.Sequence());
    }

    private @Nullable Reading withoutHeader(List<String> lines, @Nullable String given) {
        List<SacctField> fields =
                options.fields().stream().map(SacctField::named).toList();
        List<String> rows = lines.stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
        if (rows.isEmpty()) {
            return null;
        }
        for (String delimiter : given != null ? List.of(given) : candidates(rows)) {
            for (boolean trailing : fields.isEmpty() ? List.<Boolean>of() : List.of(true, false)) {
                long fitting = rows.stream()
                        .filter(row -> count(row, delimiter) == fields.size() + (trailing ? 1 : 0)
                                && (!trailing || row.endsWith(delimiter)))
                        .count();
                if (fitting * 2 > rows.size()) {
                    return delimited(new Layout(fields, delimiter, trailing, false), 0, 0, false);
                }
            }
        }
        if (rows.stream()
                .anyMatch(row -> row.contains("  ")
                        && row.length() < 4000
                        && Stream.of(row.split(" +", -1))
                                        .map(SacctField::named)
                                        .filter(field -> field != SacctField.OTHER)
                                        .distinct()
                                        .count()
                                > 2)) {
            return refusal(
                    " looks like sacct's fixed-width output without the rule of dashes under its header, which is what shows the columns; keep that line, or use sacct -P");
        }
        if (mostly(rows, Pattern.compile(" *\\d[\\w.+\\[\\],%-]* {2,}\\S.*"))) {
            return refusal(
                    " looks like sacct's fixed-width output without its header, which is what shows the columns; keep the header, or use sacct -P");
        }
        if (!fields.isEmpty()) {
            String delimiter = given != null
                    ? given
                    : candidates(rows).stream()
                            .filter(rows.get(0)::contains)
                            .findFirst()
                            .orElse("|");
            return refusal(": --fields names " + fields.size() + " columns, but the first row has "
                    + count(rows.get(0), delimiter) + " between "
                    + Diagnostics.quote(new String(delimiter.getBytes(ISO_8859_1), UTF_8))
                    + "; check --fields and --delimiter");
        }
        return mostly(rows, Pattern.compile(".*\\d\\d:\\d\\d:\\d\\d[|\u001f;,\t\u0080-\u00ff^].*", Pattern.DOTALL))
                ? refusal(
                        " has no header; name its columns with --fields JobID,State,... in the order of sacct's --format")
                : null;
    }

    /** The usual delimiters, and whatever follows a job id at the start of the first row. */
    private static List<String> candidates(List<String> rows) {
        Matcher afterId = Pattern.compile("\\d[\\d_]*+([^\\w .]{1,8}+)").matcher(rows.isEmpty() ? "" : rows.get(0));
        return afterId.lookingAt()
                ? Stream.concat(Stream.of(afterId.group(1)), USUAL_DELIMITERS.stream())
                        .toList()
                : USUAL_DELIMITERS;
    }

    private static int count(String row, String delimiter) {
        return row.split(Pattern.quote(delimiter), -1).length;
    }

    private static boolean mostly(List<String> rows, Pattern form) {
        return rows.stream().filter(row -> form.matcher(row).matches()).count() * 2 > rows.size();
    }

    private static Reading refusal(String why) {
        return (input, query, sink, diagnostics) -> {
            throw Failure.of(input.name() + why);
        };
    }
}
