package jobeff.source.slurm;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.List;
import java.util.Locale;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.Resources;
import org.jspecify.annotations.Nullable;

/** Sets an option against the job's record, to tell whether sbatch was given it or it stood inside another word's quotes. */
final class RecordCheck {
    /** Sites' default time limits are whole half hours. */
    private static final long USUAL_LIMIT_STEP = 1800;

    /** What the record says of an option. */
    enum Agreement {
        /** The job has what it asks for, and would hardly have that without it. */
        CONFIRMED,
        POSSIBLE,
        REFUTED
    }

    private RecordCheck() {}

    static Agreement of(SbatchOption option, Job job) {
        String value = option.value();
        Resources asked = job.requested();
        Resources held = job.allocated();
        long cpus = Amount.or(asked.cpus(), held.cpus());
        long nodes = Math.max(1, held.nodes());
        long bytes = Amount.or(asked.memoryBytes(), held.memoryBytes());
        return switch (option.name()) {
            case "job-name" -> text(value, job.text(Field.NAME));
            case "comment" -> text(value, job.text(Field.COMMENT));
            case "account" -> text(value.toLowerCase(Locale.ROOT), job.text(Field.ACCOUNT));
            case "qos" -> text(value.toLowerCase(Locale.ROOT), job.text(Field.QOS));
            case "partition" ->
                List.of(value.split(",", -1)).contains(requireNonNullElse(job.text(Field.PARTITION), ""))
                        ? Agreement.CONFIRMED
                        : text(value, job.text(Field.PARTITION));
            case "chdir" -> path(value, job.text(Field.WORKDIR));
            case "output" -> path(value, job.text(Field.OUTPUT_PATH));
            case "error" -> path(value, job.text(Field.ERROR_PATH));
            case "time" -> time(value, job.times().limit());
            case "mem" -> memory(value, nodes, bytes);
            case "mem-per-cpu" -> memory(value, cpus, bytes);
            case "nodes" -> value.contains("-") ? Agreement.POSSIBLE : count(value, held.nodes(), 1);
            case "cpus-per-task", "ntasks", "ntasks-per-node" -> share(value, cpus);
            case "gpus" -> count(value, held.gpus(), 0);
            case "gpus-per-node" -> count(value, known(held.gpus()) ? held.gpus() / nodes : UNKNOWN, 0);
            case "gres" -> value.startsWith("gpu") && held.gpus() > 0 ? Agreement.CONFIRMED : Agreement.POSSIBLE;
            case "array" -> job.id().inArray() && value.matches("[\\d,:%-]+") ? Agreement.CONFIRMED : Agreement.REFUTED;
            default -> Agreement.POSSIBLE;
        };
    }

    private static Agreement text(String value, @Nullable String recorded) {
        if (recorded == null || recorded.endsWith("+")) {
            return Agreement.POSSIBLE;
        }
        return recorded.equals(value) ? Agreement.CONFIRMED : Agreement.REFUTED;
    }

    /** The record may have made a path absolute, and filled in its pattern. Only Slurm has such patterns. */
    private static Agreement path(String value, @Nullable String recorded) {
        if (value.matches("(?s).*%\\d?[jAax].*") || (recorded != null && recorded.endsWith(value))) {
            return Agreement.CONFIRMED;
        }
        return recorded == null || value.contains("%") || value.startsWith(".") || value.endsWith("/")
                ? Agreement.POSSIBLE
                : Agreement.REFUTED;
    }

    private static Agreement time(String value, long limit) {
        long seconds = SbatchValues.seconds(value);
        if (!known(seconds)) {
            return Agreement.REFUTED;
        }
        if (!known(limit)) {
            return Agreement.POSSIBLE;
        }
        // Slurm rounds a limit up to minutes.
        if (seconds > limit || seconds <= limit - 60) {
            return Agreement.REFUTED;
        }
        return value.matches("\\d+") && limit % USUAL_LIMIT_STEP == 0 ? Agreement.POSSIBLE : Agreement.CONFIRMED;
    }

    private static Agreement memory(String value, long times, long recorded) {
        long bytes = SbatchValues.bytes(value);
        if (!known(bytes)) {
            return Agreement.REFUTED;
        }
        if (bytes == Long.MAX_VALUE || !known(recorded) || !known(times)) {
            return Agreement.POSSIBLE;
        }
        return bytes * times == recorded ? Agreement.CONFIRMED : Agreement.REFUTED;
    }

    /** {@code usual} is what a job has without the option. A count of GPUs may follow their type. */
    private static Agreement count(String value, long recorded, long usual) {
        String digits = value.substring(value.lastIndexOf(':') + 1);
        if (!digits.matches("\\d{1,9}") || (known(recorded) && Long.parseLong(digits) != recorded)) {
            return Agreement.REFUTED;
        }
        return recorded > usual ? Agreement.CONFIRMED : Agreement.POSSIBLE;
    }

    /** The record has only the product of tasks and CPUs for each. */
    private static Agreement share(String value, long cpus) {
        if (!value.matches("0*[1-9]\\d{0,8}") || (known(cpus) && cpus % Long.parseLong(value) != 0)) {
            return Agreement.REFUTED;
        }
        return cpus > 1 && Long.parseLong(value) == cpus ? Agreement.CONFIRMED : Agreement.POSSIBLE;
    }
}
