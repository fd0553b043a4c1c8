package jobeff.source.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import jobeff.model.Entry;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Run;
import jobeff.model.StoredValues;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/** Writes runs as the records that they were made from. An unknown value is left out. */
public final class ExportWriter {
    static final String MARK = "jobeff_export";
    static final int VERSION = 1;

    private ExportWriter() {}

    /**
     * What an export says that it holds.
     *
     * @param gaps the parts of the window that its input did not cover
     * @param incomplete whether its input was damaged, so that any run may be missing
     */
    public record Header(Window window, Map<String, Set<String>> scope, List<Window> gaps, boolean incomplete) {}

    /** Each record passes through {@code change} on its way out. */
    public static void write(List<Run> runs, Header header, UnaryOperator<Entry> change, OutputStream target)
            throws IOException {
        JsonFactory factory = new JsonFactoryBuilder()
                .rootValueSeparator("")
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .enable(com.fasterxml.jackson.core.json.JsonWriteFeature.ESCAPE_NON_ASCII)
                .build();
        try (JsonGenerator json = factory.createGenerator(target)) {
            write(header, json);
            for (Run run : runs) {
                for (Entry entry : run.entries()) {
                    write(change.apply(entry), json);
                }
            }
        }
    }

    private static void write(Header header, JsonGenerator json) throws IOException {
        json.writeStartObject();
        member(MARK, VERSION, json);
        member("since", Objects.toString(header.window().since(), null), json);
        member("until", Objects.toString(header.window().until(), null), json);
        if (!header.scope().isEmpty()) {
            json.writeObjectFieldStart("scope");
            for (Map.Entry<String, Set<String>> limit : header.scope().entrySet()) {
                json.writeFieldName(limit.getKey());
                json.writeArray(
                        limit.getValue().toArray(String[]::new),
                        0,
                        limit.getValue().size());
            }
            json.writeEndObject();
        }
        if (!header.gaps().isEmpty()) {
            json.writeArrayFieldStart("gaps");
            for (Window gap : header.gaps()) {
                json.writeArray(new String[] {String.valueOf(gap.since()), String.valueOf(gap.until())}, 0, 2);
            }
            json.writeEndArray();
        }
        member("incomplete", header.incomplete() ? true : null, json);
        endLine(json);
    }

    private static void write(Entry entry, JsonGenerator json) throws IOException {
        JobId id = entry.id();
        json.writeStartObject();
        member("record", entry instanceof Job ? "job" : "step", json);
        member("scheduler", entry instanceof Job ? id.dialect().key() : null, json);
        member("id_form", id.form().name(), json);
        member("id_number", id.number(), json);
        member("id_index", id.index(), json);
        member("id_text", id.text(), json);
        for (Field field : entry.slots().fields()) {
            member(field.key(), StoredValues.of(entry, field), json);
        }
        endLine(json);
    }

    private static void member(String key, @Nullable Object value, JsonGenerator json) throws IOException {
        if (value != null) {
            json.writePOJOField(key, value);
        }
    }

    private static void endLine(JsonGenerator json) throws IOException {
        json.writeEndObject();
        json.writeRaw('\n');
    }
}
