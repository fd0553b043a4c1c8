package jobeff.source.slurm;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.Resources;
import jobeff.source.script.SubmitLine;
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
            case "output" -> log(value, job.text(Field.OUTPUT_PATH), job);
            case "error" -> log(value, job.text(Field.ERROR_PATH), job);
            case "time" -> time(value, job);
            // With a range of nodes, the recorded request is for the fewest.
            case "mem" -> memory(value, bytes, LongStream.rangeClosed(1, nodes));
            case "mem-per-cpu" -> memory(value, bytes, LongStream.of(cpus, held.cpus()));
            case "nodes" -> value.contains("-") ? Agreement.POSSIBLE : count(value, held.nodes(), 1);
            case "cpus-per-task", "ntasks", "ntasks-per-node" -> share(value, cpus);
            case "gpus" -> gpus(value, held.gpus());
            case "gpus-per-node" -> gpus(value, known(held.gpus()) ? held.gpus() / nodes : UNKNOWN);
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

    /** The record may have made a path absolute. */
    private static Agreement path(String value, @Nullable String recorded) {
        if (recorded != null && (recorded.equals(value) || recorded.endsWith("/" + value))) {
            return Agreement.CONFIRMED;
        }
        return recorded == null || value.contains("%") || value.startsWith(".") || value.endsWith("/")
                ? Agreement.POSSIBLE
                : Agreement.REFUTED;
    }

    /** The record may have a log's pattern filled in. Where it lacks the log, a file with the job's id in its name shows it. */
    private static Agreement log(String value, @Nullable String recorded, Job job) {
        String number = Long.toString(job.id().number());
        String filled = value.replaceAll("%[jA]", number)
                .replace("%a", Long.toString(job.id().index()))
                .replace("%x", requireNonNullElse(job.text(Field.NAME), ""));
        boolean shown = recorded == null
                ? value.matches("(?s).*%[jA].*") && SubmitLine.file(job, filled).isFile()
                : path(filled, recorded) == Agreement.CONFIRMED;
        return shown ? Agreement.CONFIRMED : path(value, recorded);
    }

    /** Backfill lowers the limit of a job with --time-min, and scontrol changes any. Hardly another program takes a clock's form. */
    private static Agreement time(String value, Job job) {
        long limit = job.times().limit();
        long seconds = SbatchValues.seconds(value);
        if (!known(seconds)) {
            return Agreement.REFUTED;
        }
        if (!known(limit)) {
            return Agreement.POSSIBLE;
        }
        // Slurm rounds a limit up to minutes.
        if (seconds > limit || seconds <= limit - 60) {
            boolean mayBeLowered = seconds > limit
                    && requireNonNullElse(job.text(Field.SUBMIT_LINE), "").contains(" --time-m");
            return mayBeLowered || !value.matches("\\d+") ? Agreement.POSSIBLE : Agreement.REFUTED;
        }
        return value.matches("\\d+") && limit % USUAL_LIMIT_STEP == 0 ? Agreement.POSSIBLE : Agreement.CONFIRMED;
    }

    private static Agreement memory(String value, long recorded, LongStream shares) {
        long bytes = SbatchValues.bytes(value);
        if (!known(bytes)) {
            return Agreement.REFUTED;
        }
        if (bytes == Long.MAX_VALUE || !known(recorded)) {
            return Agreement.POSSIBLE;
        }
        return shares.anyMatch(times -> bytes * times == recorded) ? Agreement.CONFIRMED : Agreement.REFUTED;
    }

    /** A job that has its nodes to itself holds all their GPUs, whatever it asked for. */
    private static Agreement gpus(String value, long held) {
        String digits = value.substring(value.lastIndexOf(':') + 1);
        return digits.matches("[1-9]\\d{0,8}") && Long.parseLong(digits) < held
                ? Agreement.POSSIBLE
                : count(value, held, 0);
    }

    /** Whether sbatch would refuse these options together, or give more CPUs than the job had. */
    static boolean clash(List<SbatchOption> options, Job job) {
        long kindsOfMemory = options.stream()
                .map(SbatchOption::name)
                .filter(name -> name.matches("mem(-per-.pu)?"))
                .distinct()
                .count();
        long cpus = job.allocated().cpus();
        return kindsOfMemory > 1 || (cpus > 0 && last(options, "ntasks") * last(options, "cpus-per-task") > cpus);
    }

    private static long last(List<SbatchOption> options, String name) {
        return options.stream()
                .filter(option -> option.name().equals(name) && option.value().matches("\\d{1,9}"))
                .mapToLong(option -> Long.parseLong(option.value()))
                .reduce(1, (earlier, later) -> later);
    }

    /**
     * How many of the record's facts these options explain. The record has totals, so two options for one resource explain no more than
     * one. Every job has a partition, account, QOS and directory, asked for or not.
     */
    static int explained(List<SbatchOption> options, Job job) {
        return (int) options.stream()
                .filter(option -> of(option, job) == Agreement.CONFIRMED)
                .map(option -> switch (option.name()) {
                    case "cpus-per-task", "ntasks", "ntasks-per-node", "nodes" -> "cpus";
                    case "gpus", "gpus-per-node", "gres" -> "gpus";
                    case "mem", "mem-per-cpu" -> "memory";
                    default -> option.name();
                })
                .filter(fact -> !List.of("partition", "account", "qos", "chdir").contains(fact))
                .distinct()
                .count();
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
