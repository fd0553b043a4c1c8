package jobeff.source.slurm.json;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import jobeff.model.Amount;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Slots;
import jobeff.model.Step;
import jobeff.model.TaskRange;
import jobeff.model.Times;
import jobeff.source.slurm.Jobstats;
import jobeff.source.slurm.Slurm;
import jobeff.source.slurm.States;
import jobeff.source.slurm.Tres;
import org.jspecify.annotations.Nullable;

/** Builds jobs and steps from Slurm's JSON. It follows each value's shape, since the version in {@code meta} can mislead. */
final class JsonEntries {
    /** Slurm's 32-bit "no value"; one more is "infinite". */
    private static final long NO_VALUE = 0xFFFF_FFFEL;

    private static final double LARGEST = 0x1p60;

    private JsonEntries() {}

    /** Null where the object is no job. */
    static @Nullable Job job(JsonNode job, Set<Field> wanted, Consumer<String> problem) {
        long raw = number(job.path("job_id"));
        JobState state = state(job.path("state").path("current"));
        if (!known(raw) || state == null || !job.path("time").isObject()) {
            return null;
        }
        JsonNode time = job.path("time");
        Tres given = tres(job.path("tres").path("allocated"));
        Resources allocated = given.resources();
        long start = moment(time.path("start"));
        long elapsed = number(time.path("elapsed"));
        // In 22.05 an attempt can lose its start if it is requeued and updated within seconds, as by a safety net.
        boolean placed = (known(start) || state == JobState.REQUEUED) && known(allocated.cpus());
        boolean started = state != JobState.PENDING && (elapsed > 0 || placed);
        Resources requested = requested(job);
        if (!known(allocated.memoryBytes())) {
            allocated = allocated.largest(new Resources(UNKNOWN, UNKNOWN, UNKNOWN, requested.memoryBytes(), UNKNOWN));
        }
        String administrator = job.path("comment").path("administrator").asText("");
        long submit = moment(time.path("submission"));
        long end = moment(time.path("end"));
        EntryBuilder entry = Job.of(id(job, raw))
                .set(Field.JOB_ID_RAW, raw)
                .outcome(outcome(state, job.path("exit_code")))
                .set(Field.STARTED, started)
                .times(new Times(submit, started ? start : UNKNOWN, end, elapsed, limit(time.path("limit"))))
                .requested(requested)
                .allocated(started ? allocated : Resources.NONE)
                .set(Field.CPU_MILLIS, cpuMillis(time))
                .notes(given.notes());
        entry.set(Field.MEM_PER_CPU, perCpu(job.path("required"), requested));
        for (Field field : Slots.JOB.texts()) {
            entry.set(field, wanted.contains(field) ? label(job, field) : null);
        }
        if (administrator.startsWith(Jobstats.PREFIX)) {
            Jobstats.addTo(entry, allocated.gpus(), administrator, wanted, problem);
        }
        return entry.job();
    }

    /** A step comes before its job's id, which is set later. */
    static EntryBuilder step(JsonNode step, Map<String, Tres> lists) {
        JsonNode time = step.path("time");
        Tres none = new Tres();
        Tres total = lists.getOrDefault("total", none);

        Tres most = lists.getOrDefault("max", none);
        Tres least = lists.getOrDefault("min", none);
        Step.Usage usage = new Step.Usage(
                cpuMillis(time),
                total.cpuMillis(),
                total.memory(),
                most.memory(),
                least.memory(),
                total.gpuPercent(),
                total.gpuMemory());
        long tasks = Amount.positive(number(step.path("tasks").path("count")));
        JsonNode energy = step.path("statistics").path("energy");
        return Step.of(JobId.plain(Slurm.DIALECT, 0), stepId(step.path("step").path("id")))
                .set(Field.NAME, text(step.path("step").path("name")))
                .set(Field.NODE_LIST, text(step.path("nodes").path("range")))
                .outcome(outcome(
                        requireNonNullElse(state(step.path("state")), JobState.UNSTATED), step.path("exit_code")))
                .set(Field.START, moment(time.path("start")))
                .set(Field.END, moment(time.path("end")))
                .set(Field.ELAPSED_SECONDS, number(time.path("elapsed")))
                .set(Field.NODES, Amount.positive(number(step.path("nodes").path("count"))))
                .set(
                        Field.CPUS,
                        lists.getOrDefault("allocated", none).resources().cpus())
                .set(Field.TASKS, tasks)
                .set(Field.LEAST_TASK_CPU_MILLIS, tasks > 1 ? least.cpuMillis() : UNKNOWN)
                .set(Field.MOST_TASK_CPU_MILLIS, tasks > 1 ? most.cpuMillis() : UNKNOWN)
                .set(Field.READ_BYTES, total.diskBytes())
                .set(Field.WRITTEN_BYTES, lists.getOrDefault("written", none).diskBytes())
                .set(Field.ENERGY_JOULES, Amount.positive(amount(energy.path("consumed"))))
                .usage(usage);
    }

    /** 22.05 has one member for both, which only the total can tell apart. */
    private static boolean perCpu(JsonNode required, Resources asked) {
        return number(required.path("memory_per_cpu")) > 0
                || (asked.cpus() > asked.nodes()
                        && Amount.times(number(required.path("memory")), asked.cpus() * Amount.MIB)
                                == asked.memoryBytes());
    }

    /** {@code "batch"} or {@code 0} up to 22.05, an object in 23.02, then {@code "12.batch"}. */
    private static String stepId(JsonNode id) {
        String text = (id.isObject() ? id.path("step_id") : id).asText("?");
        return text.substring(text.indexOf('.') + 1);
    }

    private static JobId id(JsonNode job, long raw) {
        JsonNode array = job.path("array");
        long arrayId = number(array.path("job_id"));
        long task = number(array.path("task_id"));
        String waiting = array.path("task").asText("");
        if (arrayId > 0 && known(task)) {
            return JobId.task(Slurm.DIALECT, arrayId, task);
        }
        if (!waiting.isEmpty()) {
            long throttle =
                    number(array.path("limits").path("max").path("running").path("tasks"));
            return JobId.range(
                    Slurm.DIALECT,
                    arrayId > 0 ? arrayId : raw,
                    tasks(waiting) + (throttle > 0 && !waiting.contains("%") ? "%" + throttle : ""));
        }
        long leader = number(job.path("het").path("job_id"));
        long offset = number(job.path("het").path("job_offset"));
        return leader > 0 && known(offset)
                ? new JobId(Slurm.DIALECT, JobId.Form.COMPONENT, leader, offset, null)
                : JobId.plain(Slurm.DIALECT, raw);
    }

    /** A waiting range is a bitmap in hexadecimal. */
    private static String tasks(String text) {
        if (!text.startsWith("0x")) {
            return text;
        }
        int last = text.length() - 1;
        return TaskRange.format(LongStream.range(0, (last - 1) * 4L)
                .filter(task ->
                        (Math.max(0, Character.digit(text.charAt(last - (int) (task / 4)), 16)) >> (int) (task % 4) & 1)
                                == 1));
    }

    private static @Nullable String label(JsonNode job, Field label) {
        return switch (label) {
            case CLUSTER -> text(job.path("cluster"));
            case USER ->
                text(
                        job.path("user").isTextual()
                                ? job.path("user")
                                : job.path("association").path("user"));

            case GROUP -> text(job.path("group"));
            case ACCOUNT -> text(job.path("account"));
            case PARTITION -> text(job.path("partition"));
            case QOS -> text(job.path("qos"));
            case NAME -> text(job.path("name"));
            case COMMENT -> text(job.path("comment").path("job"));
            case CANCELLED_BY -> text(job.path("kill_request_user"));
            case OUTPUT_PATH -> text(job.path("stdout"));
            case ERROR_PATH -> text(job.path("stderr"));
            case SUBMIT_LINE -> text(job.path("submit_line"));
            case WORKDIR -> text(job.path("working_directory"));
            case NODE_LIST -> "None assigned".equals(text(job.path("nodes"))) ? null : text(job.path("nodes"));
            default -> null;
        };
    }

    private static @Nullable String text(JsonNode node) {
        return node.isTextual() && !node.textValue().isEmpty() ? node.textValue() : null;
    }

    /** {@code required.memory} does not say whether it is for each CPU or node, so only the explicit members stand in for TRES. */
    private static Resources requested(JsonNode job) {
        Resources tres = tres(job.path("tres").path("requested")).resources();
        JsonNode required = job.path("required");
        long cpus = Amount.or(tres.cpus(), Amount.positive(number(required.path("CPUs"))));
        long nodes = Amount.or(tres.nodes(), Amount.positive(number(job.path("allocation_nodes"))));
        long mebibytes = Math.max(
                Amount.times(number(required.path("memory_per_cpu")), cpus),
                Amount.times(number(required.path("memory_per_node")), nodes));
        long bytes = Amount.or(tres.memoryBytes(), Amount.positive(Amount.times(mebibytes, Amount.MIB)));
        return new Resources(nodes, cpus, tres.gpus(), bytes, tres.billing());
    }

    private static Tres tres(JsonNode list) {
        Tres tres = new Tres();
        list.forEach(item -> tres.item(
                item.path("type").asText(""), item.path("name").asText(""), amount(item.path("count")), false));
        return tres;
    }

    /** From 23.11 a list, in which a flag such as REQUEUED wins over the PENDING before it. */
    private static @Nullable JobState state(JsonNode node) {
        JobState state = node.isTextual() ? States.parse(node.textValue()) : null;
        for (JsonNode item : node) {
            JobState next = States.parse(item.asText());
            state = state == null || next == JobState.REQUEUED || next == JobState.RESIZING || next == JobState.REVOKED
                    ? next
                    : state;
        }
        return state;
    }

    private static Outcome outcome(JobState state, JsonNode exit) {
        JsonNode signal = exit.path("signal");
        long number = Math.max(number(signal.path("signal_id")), number(signal.path("id")));
        long code = number > 0 ? 0 : number(exit.path("return_code"));
        return known(code) ? new Outcome(state, code, Math.max(0, number)) : Outcome.of(state);
    }

    /** Microseconds can exceed a million. Up to 22.05 a job's total is always 0, which its steps make up for. */
    private static long cpuMillis(JsonNode time) {
        long micros = Math.max(
                micros(time.path("total")), Amount.plus(micros(time.path("user")), micros(time.path("system"))));
        return known(micros) ? micros / 1000 : UNKNOWN;
    }

    private static long micros(JsonNode span) {
        return Amount.plus(Amount.times(amount(span.path("seconds")), 1_000_000), amount(span.path("microseconds")));
    }

    private static long limit(JsonNode minutes) {
        boolean unlimited = minutes.path("infinite").asBoolean()
                || minutes.asText("").equals("Infinity")
                || minutes.asLong() == NO_VALUE + 1;
        return unlimited ? Times.UNLIMITED : Amount.times(Amount.positive(number(minutes)), 60);
    }

    private static long moment(JsonNode node) {
        return Amount.positive(number(node));
    }

    /** A 32-bit quantity. */
    private static long number(JsonNode node) {
        long value = amount(node);
        return value >= NO_VALUE ? UNKNOWN : value;
    }

    /** A plain number, or from 23.02 {@code {set, infinite, number}}. Slurm's "no value" is negative or huge. */
    static long amount(JsonNode node) {
        JsonNode value = node.isObject()
                        && node.path("set").asBoolean()
                        && !node.path("infinite").asBoolean()
                ? node.path("number")
                : node;
        double number = value.isNumber() || value.isTextual() ? value.asDouble(-1) : -1;
        return number >= 0 && number < LARGEST ? value.isIntegralNumber() ? value.longValue() : (long) number : UNKNOWN;
    }
}
