package jobeff.source.export;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import jobeff.model.Dialect;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.JobId;
import jobeff.model.Slots;
import jobeff.model.StoredValues;
import jobeff.model.WarningCode;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.JsonInput;

/** Turns the lines of an export back into jobs and steps. */
final class ExportRecords {
    /** Rows that had no id are numbered anew, above the numbers that other readers give, so that two exports never merge them. */
    private static final AtomicLong UNNAMED = new AtomicLong(1L << 40);

    private final Input input;
    private final List<Dialect> dialects;
    private final EntrySink.Batch batch;
    private final Diagnostics diagnostics;
    private final Map<Long, Long> serials = new HashMap<>();

    /** A step names no scheduler, and has that of the job above it. */
    private Dialect dialect;

    ExportRecords(Input input, List<Dialect> dialects, EntrySink.Batch batch, Diagnostics diagnostics) {
        this.input = input;
        this.dialects = dialects;
        this.batch = batch;
        this.diagnostics = diagnostics;
        dialect = dialects.get(0);
    }

    void read(JsonParser parser) throws IOException {
        long number = parser.currentLocation().getLineNr();
        JsonNode line = JsonInput.tree(parser);
        input.nextRecord();
        if (line.has(ExportWriter.MARK)) {
            serials.clear();
            if (line.path(ExportWriter.MARK).asLong() > ExportWriter.VERSION) {
                throw Failure.of(input.name() + " was exported in format "
                        + line.path(ExportWriter.MARK).asText() + " by a newer jobeff; upgrade to read it");
            }
            if (line.path("incomplete").asBoolean()) {
                diagnostics.warn(
                        WarningCode.CUT_OFF,
                        input.name() + " was exported from damaged or incomplete input, so runs may be missing");
            }
            return;
        }
        try {
            batch.add(entry(line));
        } catch (IllegalArgumentException damaged) {
            diagnostics.skip(input.name(), number, "its id, state or scheduler is missing or damaged");
        }
    }

    private Entry entry(JsonNode line) {
        Slots slots = line.path("record").asText().equals("step") ? Slots.STEP : Slots.JOB;
        if (slots == Slots.JOB && !dialect.key().equals(line.path("scheduler").asText())) {
            dialect = dialects.stream()
                    .filter(one -> one.key().equals(line.path("scheduler").asText()))
                    .findFirst()
                    .orElseThrow(IllegalArgumentException::new);
        }
        if (!line.path(Field.STATE.key()).isTextual()) {
            throw new IllegalArgumentException();
        }
        EntryBuilder entry = new EntryBuilder(slots, id(line));
        for (Field field : slots.fields()) {
            JsonNode value = line.path(field.key());
            if (!StoredValues.textual(field)) {
                StoredValues.restore(entry, field, value.asLong(UNKNOWN));
            } else if (value.isTextual()) {
                StoredValues.restore(entry, field, value.textValue());
            }
        }
        return entry.build();
    }

    private JobId id(JsonNode line) {
        JobId.Form form = JobId.Form.valueOf(line.path("id_form").asText());
        long number = line.path("id_number").asLong(UNKNOWN);
        long index = line.path("id_index").asLong(UNKNOWN);
        String text = line.path("id_text").textValue();
        if (!known(number) || !known(index) || (form == JobId.Form.RANGE && text == null)) {
            throw new IllegalArgumentException();
        }
        return new JobId(
                dialect,
                form,
                number,
                form == JobId.Form.UNNAMED ? serials.computeIfAbsent(index, key -> UNNAMED.incrementAndGet()) : index,
                text);
    }
}
