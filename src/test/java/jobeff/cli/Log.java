package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes sacct output for made-up jobs, each with one batch step. */
public final class Log {
    public static final long START = Instant.parse("2026-06-01T00:00:00Z").getEpochSecond();

    private final StringBuilder text = new StringBuilder(
            "JobID|User|Account|Partition|State|ExitCode|Submit|Start|End|ElapsedRaw|TimelimitRaw|ReqCPUS|AllocTRES|"
                    + "TotalCPU|MaxRSS|Comment|JobName\n");
    private long next = 100;
    private static final Set<String> KEYS = Set.of(
            "user",
            "account",
            "partition",
            "state",
            "exit",
            "name",
            "comment",
            "cpus",
            "gpus",
            "nodes",
            "id",
            "submit",
            "wait",
            "seconds",
            "limit",
            "asked",
            "mib",
            "busy",
            "peak");

    /** A job to describe, and then to {@link #add}. */
    public final class Line {
        private final Map<String, Object> values = new HashMap<>(Map.of(
                "user",
                "ann",
                "account",
                "lab",
                "partition",
                "cpu",
                "state",
                "COMPLETED",
                "exit",
                "0:0",
                "name",
                "work",
                "comment",
                "",
                "cpus",
                1,
                "gpus",
                0,
                "nodes",
                1));

        /** Also id, submit, wait, seconds, limit (minutes), asked (CPUs), mib, busy (CPUs) and peak (MiB). */
        public Line set(Object... keysAndValues) {
            for (int index = 0; index < keysAndValues.length; index += 2) {
                assertThat(keysAndValues[index]).as("a key of a made-up job").isIn(KEYS);
                values.put((String) keysAndValues[index], keysAndValues[index + 1]);
            }
            return this;
        }

        private double number(String key, double usual) {
            return ((Number) values.getOrDefault(key, usual)).doubleValue();
        }

        /** By default jobs come two hours apart, run for one of four hours, and use 1 of 8 GiB. */
        public Log add() {
            Object id = values.getOrDefault("id", next);
            long submit = (long) number("submit", START + (next++ - 100) * 7200);
            long start = submit + (long) number("wait", 0);
            long seconds = (long) number("seconds", 3600);
            long cpu = Math.round(seconds * number("busy", 1));
            String times = join(submit, start, start + seconds, seconds);
            String used = String.format(Locale.ROOT, "%02d:%02d:%02d", cpu / 3600, cpu / 60 % 60, cpu % 60);
            String tres = "cpu=" + values.get("cpus") + ",gres/gpu=" + values.get("gpus") + ",mem="
                    + (long) number("mib", 8192) + "M,node=" + values.get("nodes");
            text.append(join(
                            id,
                            values.get("user"),
                            values.get("account"),
                            values.get("partition"),
                            values.get("state"),
                            values.get("exit"),
                            times,
                            (long) number("limit", 240),
                            values.getOrDefault("asked", values.get("cpus")),
                            tres,
                            used,
                            "",
                            values.get("comment"),
                            values.get("name")))
                    .append('\n');
            text.append(join(
                            id + ".batch",
                            "",
                            "",
                            "",
                            "COMPLETED",
                            "0:0",
                            times,
                            "",
                            "",
                            "",
                            used,
                            (long) (number("peak", 1024) * 1024) + "K",
                            "",
                            "batch"))
                    .append('\n');
            return Log.this;
        }
    }

    private static String join(Object... fields) {
        return Stream.of(fields).map(Object::toString).collect(Collectors.joining("|"));
    }

    public Log job(Object... keysAndValues) {
        return new Line().set(keysAndValues).add();
    }

    public Log jobs(int count, Object... keysAndValues) {
        IntStream.range(0, count).forEach(index -> job(keysAndValues));
        return this;
    }

    public Reply json(String... arguments) {
        return Jobeff.report(toString(), arguments);
    }

    public Reply text(String... arguments) {
        return Jobeff.on(toString(), arguments);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
