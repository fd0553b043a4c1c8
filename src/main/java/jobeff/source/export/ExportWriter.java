package jobeff.source.export;

import static jobeff.model.Amount.known;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import jobeff.model.Entry;
import jobeff.model.Extras;
import jobeff.model.Job;
import jobeff.model.Label;
import jobeff.model.Measured;
import jobeff.model.Note;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.Step;
import jobeff.model.Times;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/** Writes runs as the records that they were made from. An unknown value is left out. */
public final class ExportWriter {
    static final String MARK = "jobeff_export";
    static final int VERSION = 1;

    private final JsonGenerator json;

    private ExportWriter(JsonGenerator json) {
        this.json = json;
    }

    /** Each record passes through {@code change} on its way out. */
    public static void write(List<Run> runs, Window window, UnaryOperator<Entry> change, OutputStream target)
            throws IOException {
        JsonFactory factory = new JsonFactoryBuilder()
                .rootValueSeparator("")
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .enable(com.fasterxml.jackson.core.json.JsonWriteFeature.ESCAPE_NON_ASCII)
                .build();
        try (JsonGenerator json = factory.createGenerator(target)) {
            ExportWriter writer = new ExportWriter(json);
            json.writeStartObject();
            json.writeNumberField(MARK, VERSION);
            writer.text("since", Objects.toString(window.since(), null));
            writer.text("until", Objects.toString(window.until(), null));
            writer.endLine();
            for (Run run : runs) {
                for (Job job : run.records()) {
                    writer.job((Job) change.apply(job.with(run.attempt(), job.labels(), job.extras())));
                }
                for (Step step : run.steps()) {
                    writer.step((Step) change.apply(step));
                }
            }
        }
    }

    private void begin(String kind, Entry entry) throws IOException {
        json.writeStartObject();
        text("record", kind);
        text("id_form", entry.id().form().name());
        number("id_number", entry.id().number());
        number("id_index", entry.id().index());
        text("id_text", entry.id().text());
        text("state", entry.outcome().state().name());
        number("exit_code", entry.outcome().exitCode());
        number("signal", entry.outcome().signal());
        Times times = entry.times();
        number("submit", times.submit());
        number("start", times.start());
        number("end", times.end());
        number("elapsed_seconds", times.elapsed());
        number("time_limit_seconds", times.limit());
        flag("time_unlimited", times.limit() == Times.UNLIMITED);
    }

    private void job(Job job) throws IOException {
        begin("job", job);
        text("scheduler", job.scheduler().name());
        number("job_id_raw", job.rawId());
        number("attempt", job.attempt());
        for (Label label : Label.values()) {
            text(label.key(), job.labels().get(label));
        }
        flag("started", job.started());
        resources("requested_", job.requested());
        resources("allocated_", job.allocated());
        number("cpu_millis", job.cpuMillis());
        Measured measured = job.measured();
        if (measured != null) {
            text("measured_by", measured.source().name());
            number("measured_cpu_millis", measured.cpuMillis());
            number("measured_mem_bytes", measured.peakBytes());
            number("measured_node_mem_bytes", measured.nodePeakBytes());
            number("measured_gpu_millionths", measured.gpuMillionths());
            number("measured_gpu_mem_bytes", measured.gpuMemoryBytes());
        }
        if (job.extras() != null) {
            extras(job.extras());
        }
        text(
                "notes",
                job.notes().bits() == 0
                        ? null
                        : job.notes().list().stream().map(Note::code).collect(Collectors.joining(" ")));
        endLine();
    }

    private void extras(Extras extras) throws IOException {
        flag("extras", true);
        number("starts", extras.starts());
        number("evicted_seconds", extras.evictedSeconds());
        number("disk_requested_bytes", extras.diskRequestedBytes());
        number("disk_used_bytes", extras.diskUsedBytes());
        number("network_in_bytes", extras.networkInBytes());
        number("network_out_bytes", extras.networkOutBytes());
        number("input_bytes", extras.inputBytes());
        number("snapshot", extras.snapshot());
        text("hold_reason", extras.holdReason());
        text("site", extras.site());
        text("submitter", extras.submitter());
        flag("remote", extras.remote());
        flag("forwarded", extras.forwarded());
    }

    private void resources(String prefix, Resources resources) throws IOException {
        number(prefix + "nodes", resources.nodes());
        number(prefix + "cpus", resources.cpus());
        number(prefix + "gpus", resources.gpus());
        number(prefix + "mem_bytes", resources.memoryBytes());
        number(prefix + "billing", resources.billing());
    }

    private void step(Step step) throws IOException {
        begin("step", step);
        text("cluster", step.cluster());
        text("step", step.step());
        text("name", step.name());
        number("nodes", step.nodes());
        number("cpus", step.cpus());
        number("tasks", step.tasks());
        Step.Usage usage = step.usage();
        number("cpu_millis", usage.cpuMillis());
        number("sampled_cpu_millis", usage.sampledCpuMillis());
        number("mem_bytes", usage.memoryBytes());
        number("largest_task_bytes", usage.largestTaskBytes());
        number("smallest_task_bytes", usage.smallestTaskBytes());
        number("gpu_peak_percent", usage.gpuPeakPercent());
        number("gpu_mem_bytes", usage.gpuMemoryBytes());
        endLine();
    }

    private void number(String key, long value) throws IOException {
        if (known(value)) {
            json.writeNumberField(key, value);
        }
    }

    private void text(String key, @Nullable String value) throws IOException {
        if (value != null) {
            json.writeStringField(key, value);
        }
    }

    private void flag(String key, boolean value) throws IOException {
        if (value) {
            json.writeBooleanField(key, true);
        }
    }

    private void endLine() throws IOException {
        json.writeEndObject();
        json.writeRaw('\n');
    }
}
