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
import jobeff.model.Amount;
import jobeff.model.EntrySink;
import jobeff.model.Extras;
import jobeff.model.Failure;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Labels;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Scheduler;
import jobeff.model.Step;
import jobeff.model.Times;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.JsonInput;
import org.jspecify.annotations.Nullable;

/** Turns the lines of an export back into jobs and steps. */
final class ExportRecords {
    private static final long LAST_EPOCH_SECOND = 1L << 36;
    /** Rows that had no id are numbered anew, above the numbers that other readers give, so that two exports never merge them. */
    private static final AtomicLong UNNAMED = new AtomicLong(1L << 40);

    private final Input input;
    private final EntrySink.Batch batch;
    private final Diagnostics diagnostics;
    private final Map<Long, Long> serials = new HashMap<>();

    ExportRecords(Input input, EntrySink.Batch batch, Diagnostics diagnostics) {
        this.input = input;
        this.batch = batch;
        this.diagnostics = diagnostics;
    }

    void read(JsonParser parser) throws IOException {
        long number = parser.currentLocation().getLineNr();
        JsonNode line = JsonInput.tree(parser, name -> true);
        input.nextRecord();
        if (line.has(ExportWriter.MARK)) {
            serials.clear();
            if (line.path(ExportWriter.MARK).asLong() > ExportWriter.VERSION) {
                throw Failure.of(input.name() + " was exported in format "
                        + line.path(ExportWriter.MARK).asText() + " by a newer jobeff; upgrade to read it");
            }
            return;
        }
        try {
            batch.add(line.path("record").asText().equals("step") ? step(line) : job(line));
        } catch (IllegalArgumentException damaged) {
            diagnostics.skip(input.name(), number, "its id, state or scheduler is missing or damaged");
        }
    }

    private Job job(JsonNode line) {
        Measured measured = !line.has("measured_by")
                ? null
                : new Measured(
                        MemorySource.valueOf(line.path("measured_by").asText()),
                        number(line, "measured_cpu_millis"),
                        number(line, "measured_mem_bytes"),
                        number(line, "measured_node_mem_bytes"),
                        number(line, "measured_gpu_millionths"),
                        number(line, "measured_gpu_mem_bytes"));
        Extras extras = !line.has("extras")
                ? null
                : new Extras(
                        number(line, "starts"),
                        number(line, "evicted_seconds"),
                        number(line, "disk_requested_bytes"),
                        number(line, "disk_used_bytes"),
                        number(line, "network_in_bytes"),
                        number(line, "network_out_bytes"),
                        number(line, "input_bytes"),
                        time(line, "snapshot"),
                        text(line, "hold_reason"),
                        text(line, "site"),
                        text(line, "submitter"),
                        line.path("remote").asBoolean(),
                        line.path("forwarded").asBoolean());
        List<String> codes = List.of(line.path("notes").asText().split(" ", -1));
        Notes notes = Notes.NONE;
        for (Note note : Note.values()) {
            notes = notes.withIf(codes.contains(note.code()), note);
        }
        return new Job(
                Scheduler.valueOf(line.path("scheduler").asText()),
                id(line),
                number(line, "job_id_raw"),
                number(line, "attempt"),
                new Labels(label -> text(line, label.key())),
                outcome(line),
                line.path("started").asBoolean(),
                times(line),
                resources(line, "requested_"),
                resources(line, "allocated_"),
                number(line, "cpu_millis"),
                measured,
                extras,
                notes);
    }

    private Step step(JsonNode line) {
        return new Step(
                id(line),
                text(line, "cluster"),
                line.path("step").asText(),
                text(line, "name"),
                outcome(line),
                times(line),
                number(line, "nodes"),
                number(line, "cpus"),
                number(line, "tasks"),
                new Step.Usage(
                        number(line, "cpu_millis"),
                        number(line, "sampled_cpu_millis"),
                        number(line, "mem_bytes"),
                        number(line, "largest_task_bytes"),
                        number(line, "smallest_task_bytes"),
                        number(line, "gpu_peak_percent"),
                        number(line, "gpu_mem_bytes")));
    }

    private JobId id(JsonNode line) {
        JobId.Form form = JobId.Form.valueOf(line.path("id_form").asText());
        long index = number(line, "id_index");
        String text = text(line, "id_text");
        if (!known(number(line, "id_number")) || !known(index) || (form == JobId.Form.RANGE && text == null)) {
            throw new IllegalArgumentException();
        }
        return new JobId(
                form,
                number(line, "id_number"),
                form == JobId.Form.UNNAMED ? serials.computeIfAbsent(index, key -> UNNAMED.incrementAndGet()) : index,
                text);
    }

    private static Outcome outcome(JsonNode line) {
        return new Outcome(
                JobState.valueOf(line.path("state").asText()), number(line, "exit_code"), number(line, "signal"));
    }

    private static Times times(JsonNode line) {
        return new Times(
                time(line, "submit"),
                time(line, "start"),
                time(line, "end"),
                time(line, "elapsed_seconds"),
                line.path("time_unlimited").asBoolean() ? Times.UNLIMITED : number(line, "time_limit_seconds"));
    }

    private static Resources resources(JsonNode line, String prefix) {
        return new Resources(
                number(line, prefix + "nodes"),
                number(line, prefix + "cpus"),
                number(line, prefix + "gpus"),
                number(line, prefix + "mem_bytes"),
                number(line, prefix + "billing"));
    }

    private static long time(JsonNode line, String key) {
        return number(line, key) < LAST_EPOCH_SECOND ? number(line, key) : UNKNOWN;
    }

    private static long number(JsonNode line, String key) {
        return Amount.or(line.path(key).asLong(UNKNOWN), UNKNOWN);
    }

    private static @Nullable String text(JsonNode line, String key) {
        return line.path(key).textValue();
    }
}
