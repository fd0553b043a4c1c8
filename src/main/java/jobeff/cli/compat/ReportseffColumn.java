package jobeff.cli.compat;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.NodeUse;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;

/** One token of reportseff's {@code --format}, and the value that it stands for. */
record ReportseffColumn(
        String title, char alignment, int width, boolean keepsEnd, Function<Run, @Nullable Object> value) {
    static final String NONE = "---";

    private static final Pattern TOKEN = Pattern.compile("([^%:]+)(?:[%:](?=.)([<^>])?(?:(\\d{1,4})([e$])?)?)?");

    static List<ReportseffColumn> parse(String format, ZoneId zone) {
        Map<String, Function<Run, @Nullable Object>> values = values(zone);
        List<ReportseffColumn> columns = new ArrayList<>();
        for (String token : format.replaceAll("(?i)(^|,)GPU([%:][^,]*)?(?=,|$)", "$1GPUEff$2,GPUMem$2")
                .split(",", -1)) {
            Matcher parts = TOKEN.matcher(token);
            if (parts.matches()) {
                String title = values.keySet().stream()
                        .filter(parts.group(1)::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> Failure.usage("the field '" + parts.group(1)
                                + "' is not supported; there are " + String.join(", ", values.keySet())));
                columns.add(new ReportseffColumn(
                        title,
                        parts.group(2) == null ? '^' : parts.group(2).charAt(0),
                        parts.group(3) == null ? -1 : Integer.parseInt(parts.group(3)),
                        parts.group(4) != null,
                        requireNonNull(values.get(title))));
            } else if (!token.isEmpty()) {
                throw Failure.usage("cannot read the format token '" + token + "'; write it as JobID%>20");
            }
        }
        return columns;
    }

    private static Map<String, Function<Run, @Nullable Object>> values(ZoneId zone) {
        Map<String, Function<Run, @Nullable Object>> values = new LinkedHashMap<>();
        values.put("JobID", run -> run.id().label());
        values.put("JobIDRaw", run -> Amount.orNull(run.job().rawId()));
        values.put("State", run -> run.state().shown());
        values.put("CPUEff", run -> percent(run.cpuEfficiency()));
        values.put("MemEff", run -> percent(run.memoryEfficiency()));
        values.put("TimeEff", run -> percent(run.timeEfficiency()));
        values.put("GPUEff", run -> percent(run.used().gpuEfficiency()));
        values.put("GPUMem", run -> percent(run.gpuMemoryEfficiency()));
        Stream.of("Energy", "ConsumedEnergy", "ConsumedEnergyRaw")
                .forEach(name -> values.put(name, Run::measuredJoules));
        values.put("Account", text(Field.ACCOUNT));
        values.put("Cluster", text(Field.CLUSTER));
        values.put("Comment", text(Field.COMMENT));
        values.put("Group", text(Field.GROUP));
        values.put("JobName", text(Field.NAME));
        values.put("Partition", text(Field.PARTITION));
        values.put("QOS", text(Field.QOS));
        values.put("UID", text(Field.UID));
        values.put("User", text(Field.USER));
        values.put("WorkDir", text(Field.WORKDIR));

        values.put("NodeList", run -> run.job().started() ? run.text(Field.NODE_LIST) : "None assigned");
        values.put("StdOut", run -> run.text(Field.OUTPUT_PATH));
        values.put("StdErr", run -> run.text(Field.ERROR_PATH));
        values.put("ExitCode", run -> exit(run.amount(Field.EXIT_CODE), run.amount(Field.SIGNAL)));
        values.put("End", run -> time(run.amount(Field.END), zone));
        values.put("Start", run -> time(run.amount(Field.START), zone));
        values.put("Submit", run -> time(run.amount(Field.SUBMIT), zone));

        addAmounts(values);
        return values;
    }

    private static void addAmounts(Map<String, Function<Run, @Nullable Object>> values) {
        values.put("Elapsed", run -> run.state() == JobState.PENDING ? null : clock(run.elapsedSeconds()));
        values.put("ElapsedRaw", Run::elapsedSeconds);
        values.put(
                "Timelimit",
                run -> run.job().flag(Field.TIME_UNLIMITED)
                        ? "UNLIMITED"
                        : clock(Amount.orNull(run.job().times().limit())));
        values.put(
                "TimelimitRaw",
                run -> known(run.job().times().limit()) ? run.job().times().limit() / 60 : null);
        values.put("TotalCPU", run -> cpuTime(run.used().cpuSeconds()));
        values.put("CPUTime", run -> clock(run.held().coreSeconds()));
        values.put(
                "CPUTimeRAW",
                run -> run.held().coreSeconds() == null
                        ? null
                        : Math.round(run.held().coreSeconds()));
        Stream.of("NNodes", "AllocNodes")
                .forEach(name -> values.put(
                        name, run -> Amount.orNull(run.job().allocated().nodes())));
        Stream.of("NCPUS", "AllocCPUS")
                .forEach(name -> values.put(
                        name, run -> Amount.orNull(run.job().allocated().cpus())));
        values.put("ReqCPUS", run -> Amount.orNull(run.job().requested().cpus()));
        values.put("NTasks", run -> Amount.orNull(run.used().tasks()));
        values.put(
                "ReqMem",
                run -> known(run.job().requested().memoryBytes())
                        ? Changes.size(run.job().requested().memoryBytes())
                        : null);
        values.put("MaxRSS", run -> size(largestTasks(run).max().orElse(UNKNOWN)));
        values.put("TotalMaxRSS", run -> size(largestTasks(run).reduce(UNKNOWN, Amount::plus)));
        values.put("AllocTRES", run -> resources(run.job().allocated()));
        values.put("ReqTRES", run -> resources(run.job().requested()));
    }

    private static Function<Run, @Nullable Object> text(Field field) {
        return run -> requireNonNullElse(run.text(field), "");
    }

    private static String time(long moment, ZoneId zone) {
        return known(moment) ? Human.time(moment, zone).replace(' ', 'T') : "Unknown";
    }

    private static @Nullable String exit(long code, long signal) {
        return known(code) ? code + ":" + Math.max(0, signal) : null;
    }

    private static LongStream largestTasks(Run run) {
        return run.steps().stream().mapToLong(step -> step.usage().largestTaskBytes());
    }

    /** Its value in a node's row. */
    @Nullable
    Object ofNode(NodeUse node) {
        return switch (title) {
            case "JobID" -> "  " + node.name();
            case "CPUEff" -> percent(node.cpuEfficiency());
            case "MemEff" -> percent(node.memoryEfficiency());
            case "GPUEff" -> node.gpus().isEmpty() ? "" : percent(node.gpuEfficiency());
            case "GPUMem" -> node.gpus().isEmpty() ? "" : percent(node.gpuMemoryEfficiency());
            default -> "";
        };
    }

    @Nullable
    Object ofGpu(NodeUse.GpuUse gpu) {
        return switch (title) {
            case "JobID" -> "    " + gpu.name();
            case "GPUEff" -> percent(gpu.efficiency());
            case "GPUMem" -> percent(gpu.memoryEfficiency());
            default -> "";
        };
    }

    private static @Nullable BigDecimal percent(@Nullable Double fraction) {
        return fraction == null ? null : new BigDecimal(fraction * 100).setScale(1, RoundingMode.HALF_EVEN);
    }

    private static @Nullable String clock(@Nullable Number seconds) {
        return seconds == null ? null : Human.duration(seconds);
    }

    /** As sacct writes it. */
    private static @Nullable String cpuTime(@Nullable Double seconds) {
        if (seconds == null) {
            return null;
        }
        long millis = Math.round(seconds * 1000);
        return millis >= 3_600_000 || millis % 1000 == 0
                ? clock(millis / 1000)
                : String.format(Locale.ROOT, "%02d:%02d.%03d", millis / 60_000, millis / 1000 % 60, millis % 1000);
    }

    private static @Nullable String size(long bytes) {
        int power = bytes <= 0 ? 0 : Math.getExponent((double) bytes) / 10;
        return !known(bytes)
                ? null
                : (long) Math.rint(bytes / Math.pow(1024, power))
                        + " KMGTPE".substring(power, power + 1).strip();
    }

    private static String resources(Resources held) {
        return Stream.of(
                        held.billing() > 0 ? "billing=" + held.billing() : "",
                        held.cpus() > 0 ? "cpu=" + held.cpus() : "",
                        held.gpus() > 0 ? "gres/gpu=" + held.gpus() : "",
                        held.memoryBytes() > 0 ? "mem=" + Changes.size(held.memoryBytes()) : "",
                        held.nodes() > 0 ? "node=" + held.nodes() : "")
                .filter(item -> !item.isEmpty())
                .collect(Collectors.joining(","));
    }

    String fitted(String text, int cells) {
        int length = text.codePointCount(0, text.length());
        if (length >= cells) {
            return keepsEnd
                    ? text.substring(text.offsetByCodePoints(0, length - cells))
                    : text.substring(0, text.offsetByCodePoints(0, cells));
        }
        int left = alignment == '<' ? 0 : alignment == '>' ? cells - length : (cells - length) / 2;
        return " ".repeat(left) + text + " ".repeat(cells - length - left);
    }

    /** The code of reportseff's colour for a value, or nothing. */
    String colour(@Nullable Object shown) {
        if (shown instanceof BigDecimal percent) {
            double value = percent.doubleValue();
            boolean higherIsBetter = title.equals("CPUEff") || title.equals("GPUEff");
            return !higherIsBetter && value > 105
                    ? "35"
                    : value < 20 || (!higherIsBetter && value > 90)
                            ? "31"
                            : value > (higherIsBetter ? 80 : 60) ? "32" : "";
        }
        return switch (title.equals("State") ? String.valueOf(shown) : "") {
            case "FAILED", "TIMEOUT", "OUT_OF_MEMORY" -> "31";
            case "COMPLETED" -> "32";
            case "CANCELLED" -> "33";
            case "PENDING" -> "34";
            case "RUNNING" -> "36";
            default -> "";
        };
    }
}
