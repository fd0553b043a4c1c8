package jobeff.report.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.model.Warning;
import jobeff.model.Window;
import jobeff.report.Chunks;
import jobeff.report.Human;
import jobeff.report.Plain;
import jobeff.report.Report;
import jobeff.report.Reporter;
import jobeff.report.Style;
import jobeff.report.Table;
import org.jspecify.annotations.Nullable;

/** The whole report as one document with a row to a line, or one section's rows alone. */
public final class JsonReporter implements Reporter {
    private static final int SCHEMA_VERSION = 1;
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .rootValueSeparator("")
            .characterEscapes(new TerminalSafe())
            .build();

    private final boolean rowsAlone;

    public JsonReporter(boolean rowsAlone) {
        this.rowsAlone = rowsAlone;
    }

    @Override
    public void write(Report report, Style style, Writer out) throws IOException {
        ZoneId zone = report.zone();
        if (rowsAlone) {
            Table<?> table = report.section(style.flatSection());
            writeRows(table, zone, "\n", out);
            out.write(table.rows().isEmpty() ? "" : "\n");
            return;
        }
        out.write("{\n  \"schema_version\": " + SCHEMA_VERSION + ",\n  \"command\": \"" + report.command() + "\"");
        List<Column<Window>> ends = List.of(moment("since", Window::since), moment("until", Window::until));
        writeMember(Table.figures("window", ends, report.window()), zone, out);
        for (Table<?> section : report.content().sections().get()) {
            writeMember(section, zone, out);
        }
        List<Column<Warning>> parts = List.of(
                Column.text("code", "", "").of(warning -> warning.code().key()),
                Column.text("message", "", "").of(Warning::message));
        writeMember(Table.of("warnings", parts, report.warnings()), zone, out);
        out.write("\n}\n");
    }

    private static Column<Window> moment(String key, Function<Window, @Nullable Instant> side) {
        return Column.time(key, "", "")
                .of(window -> Optional.ofNullable(side.apply(window))
                        .map(Instant::getEpochSecond)
                        .orElse(null));
    }

    private static void writeMember(Table<?> table, ZoneId zone, Writer out) throws IOException {
        boolean empty = table.rows().isEmpty();
        out.write(",\n  \"" + table.name() + "\": " + (table.single() ? "" : empty ? "[" : "[\n    "));
        writeRows(table, zone, ",\n    ", out);
        out.write(table.single() ? "" : empty ? "]" : "\n  ]");
    }

    private static <T> void writeRows(Table<T> table, ZoneId zone, String between, Writer out) throws IOException {
        List<SerializedString> keys = table.columns().stream()
                .map(column -> new SerializedString(column.key()))
                .toList();
        boolean[] started = {false};
        Chunks.each(table.rows(), rows -> objects(table.columns(), keys, rows, zone, between), text -> {
            out.write(started[0] ? between : "");
            out.write(text);
            started[0] = true;
        });
    }

    private static <T> String objects(
            List<Column<T>> columns, List<SerializedString> keys, List<T> rows, ZoneId zone, String between)
            throws IOException {
        Writer text = new java.io.CharArrayWriter(rows.size() * columns.size() * 30);
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            for (int index = 0; index < rows.size(); index++) {
                T row = rows.get(index);
                json.writeRaw(index == 0 ? "" : between);
                json.writeStartObject();
                for (int column = 0; column < columns.size(); column++) {
                    json.writeFieldName(keys.get(column));
                    writeValue(columns.get(column).kind(), columns.get(column).of(row), zone, json);
                }
                json.writeEndObject();
            }
        }
        return text.toString();
    }

    private static void writeValue(Kind kind, @Nullable Object value, ZoneId zone, JsonGenerator json)
            throws IOException {
        if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                writeValue(Kind.LIST, item, zone, json);
            }
            json.writeEndArray();
        } else if (value instanceof Number number && kind != Kind.TIME) {
            json.writeNumber(Plain.number(number));
        } else {
            json.writeString(Plain.text(kind, value, zone));
        }
    }

    /** JSON allows some characters raw that a terminal would act on. */
    private static final class TerminalSafe extends CharacterEscapes {
        private static final long serialVersionUID = 1;
        private final int[] ascii = standardAsciiEscapesForJSON();

        TerminalSafe() {
            ascii[0x7F] = ESCAPE_STANDARD;
        }

        @Override
        public int[] getEscapeCodesForAscii() {
            return ascii;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int letter) {
            return Human.unsafe(letter) ? new SerializedString(String.format(Locale.ROOT, "\\u%04x", letter)) : null;
        }
    }
}
