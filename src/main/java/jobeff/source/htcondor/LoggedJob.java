package jobeff.source.htcondor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rebuilds a job's ad from its events. */
final class LoggedJob {
    private static final Pattern ALIAS = Pattern.compile("[?&]alias=([^&>]+)");
    private static final Pattern ADDRESS = Pattern.compile("host: <?([^?>]+?)(?::\\d+)?(?:[?>]|$)");
    private static final Pattern SLOT = Pattern.compile("^SlotName: [^@]*+@(\\S+)");
    private static final Pattern DAG_NODE = Pattern.compile("(?:^DAG Node: |DAGNodeName = \")([^\"]+)");
    private static final Pattern BATCH_NAME = Pattern.compile("JobBatchName = \"((?:[^\"\\\\]++|\\\\.)++)\"");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:([0-3][0-7]{2})|(.))");
    private static final Pattern NODE_NUMBER = Pattern.compile("^Node (\\d{1,9}) executing");
    private static final Pattern RESIDENT = Pattern.compile("^(\\d+)\\s+-\\s+ResidentSetSize ");
    private static final Pattern MEMORY = Pattern.compile("^(\\d+)\\s+-\\s+MemoryUsage ");
    private static final Pattern EXIT_CODE = Pattern.compile("\\(return value (\\d+)\\)");
    private static final Pattern SIGNAL = Pattern.compile("\\(signal (\\d+)\\)");
    private static final Pattern HOLD_CODE = Pattern.compile("^Code (\\d+) Subcode");
    private static final Pattern HOLD_SUBCODE = Pattern.compile("^Code \\d+ Subcode (\\d+)");
    private static final String DURATION = "(\\d{1,6})\\s+(\\d\\d):(\\d\\d):(\\d\\d)";
    private static final String CPU = "^Usr " + DURATION + ", Sys " + DURATION + "\\s+-\\s+";
    private static final Pattern RUN_CPU = Pattern.compile(CPU + "Run Remote Usage");
    private static final Pattern TOTAL_CPU = Pattern.compile(CPU + "Total Remote Usage");
    private static final Map<Attribute, Pattern> SLOT_SIZE = Map.of(
            Attribute.CpusProvisioned, Pattern.compile("^Cpus = (\\d+)$"),
            Attribute.MemoryProvisioned, Pattern.compile("^Memory = (\\d+)$"),
            Attribute.GPUsProvisioned, Pattern.compile("(?i)^GPUs = (\\d+)$"));

    private static final int IDLE = 1;
    private static final int RUNNING = 2;
    private static final int REMOVED = 3;
    private static final int COMPLETED = 4;
    private static final int HELD = 5;

    private final Ad ad = new Ad();
    private final LoggedStarts starts = new LoggedStarts();
    private final boolean submitted;
    private long status = IDLE;
    private EventTime latest;
    private @Nullable EventTime transferSince;
    private double residentKib;
    private double memoryMib;

    LoggedJob(long cluster, long process, LogEvent first) {
        ad.put(Attribute.ClusterId, (double) cluster);
        ad.put(Attribute.ProcId, (double) process);
        submitted = first.kind() == LogEvent.EventKind.SUBMITTED;
        latest = first.time();
    }

    private boolean finished() {
        return status == REMOVED || status == COMPLETED;
    }

    /** {@code problem} hears of values that cannot be read. */
    void take(LogEvent event, Consumer<String> problem) {
        // A shadow that restarts can write a job's end a second time.
        if (finished() && event.kind() != LogEvent.EventKind.EXECUTING) {
            return;
        }
        EventTime time = event.time();
        switch (event.kind()) {
            case SUBMITTED -> submit(event);
            case FILE_TRANSFER -> transfer(event);
            case EXECUTING -> execute(event);
            case NODE_EXECUTING -> addNode(event);
            case SIZE_UPDATED -> {
                residentKib = Math.max(residentKib, requireNonNullElse(event.number(RESIDENT), 0.0));
                memoryMib = Math.max(memoryMib, requireNonNullElse(event.number(MEMORY), 0.0));
            }
            case SUSPENDED -> {
                starts.suspend(time);
                status = AdMapping.SUSPENDED;
            }
            case RESUMED -> {
                starts.resume(time);
                status = starts.running() ? RUNNING : status;
            }
            case EVICTED -> {
                stop(time, status == HELD ? HELD : IDLE);
                starts.addCpu(cpuSeconds(event, RUN_CPU));
                resources(event, problem);
            }
            case LOST -> stop(time, status == HELD ? HELD : IDLE);
            case TERMINATED -> terminate(event, problem);
            case ABORTED -> stop(time, REMOVED);
            case HELD -> hold(event);
            case RELEASED -> status = starts.running() ? status : IDLE;
        }
        latest = time;
    }

    private void submit(LogEvent event) {
        ad.put(Attribute.QDate, (double) event.time().epochSecond());
        ad.put(Attribute.GlobalJobId, event.text(ALIAS));
        ad.put(Attribute.DAGNodeName, unescaped(event.text(DAG_NODE)));
        ad.put(Attribute.JobBatchName, unescaped(event.text(BATCH_NAME)));
    }

    /** 25.14 writes names as ClassAd strings, with each byte beyond ASCII in octal. */
    private static @Nullable String unescaped(@Nullable String text) {
        if (text == null || text.indexOf('\\') < 0) {
            return text;
        }
        String bytes = ESCAPE.matcher(text)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null
                                ? escape.group(2)
                                : Character.toString(Integer.parseInt(escape.group(1), 8))));
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    /** The slot is taken while input is on its way, which is before the job is said to execute. */
    private void transfer(LogEvent event) {
        if (event.lines().get(0).startsWith("Started transferring input")) {
            starts.end(latest);
            transferSince = event.time();
        }
    }

    private void execute(LogEvent event) {
        // A start that no event has closed, as after a crash of the access point, lasted at least until its last one.
        starts.end(latest);
        starts.begin(requireNonNullElse(transferSince, event.time()));
        transferSince = null;
        status = RUNNING;
        ad.put(Attribute.LastRemoteHost, hostOf(event));
        SLOT_SIZE.forEach((attribute, line) -> ad.put(attribute, event.number(line)));
    }

    private static @Nullable String hostOf(LogEvent event) {
        return Stream.of(SLOT, ALIAS, ADDRESS)
                .map(event::text)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private void addNode(LogEvent event) {
        double nodes = requireNonNullElse(event.number(NODE_NUMBER), 0.0) + 1;
        ad.put(Attribute.JobUniverse, (double) AdMapping.PARALLEL_UNIVERSE);
        ad.put(Attribute.MaxHosts, Math.max(nodes, (double) ad.number(Attribute.MaxHosts)));
    }

    private void stop(EventTime time, long next) {
        starts.end(time);
        transferSince = null;
        status = next;
    }

    private void hold(LogEvent event) {
        stop(event.time(), HELD);
        ad.put(Attribute.HoldReason, event.lines().size() > 1 ? event.lines().get(1) : null);
        ad.put(Attribute.HoldReasonCode, event.number(HOLD_CODE));
        ad.put(Attribute.HoldReasonSubCode, event.number(HOLD_SUBCODE));
    }

    /** Whether the event says how the job ended, without which it would count as a success. */
    static boolean hasOutcome(LogEvent event) {
        return event.find(EXIT_CODE) != null || event.find(SIGNAL) != null;
    }

    private void terminate(LogEvent event, Consumer<String> problem) {
        Double slotSeconds = resources(event, problem).used("timeslotbusy");
        starts.terminate(event.time(), slotSeconds == null ? UNKNOWN : slotSeconds.longValue());
        long cpu = cpuSeconds(event, RUN_CPU);
        if (!known(cpu)) {
            problem.accept("the event has no readable line of 'Run Remote Usage'");
        }
        starts.addCpu(cpu);
        // Otherwise the total may cover starts whose wall time is not in this log.
        if (submitted) {
            starts.totalCpu(cpuSeconds(event, TOTAL_CPU));
        }
        status = COMPLETED;
        ad.put(Attribute.ExitCode, event.number(EXIT_CODE));
        ad.put(Attribute.ExitSignal, event.number(SIGNAL));
        ad.put(Attribute.ExitBySignal, ad.has(Attribute.ExitSignal));
    }

    private ResourceTable resources(LogEvent event, Consumer<String> problem) {
        ResourceTable table = new ResourceTable(event, problem);
        table.copyTo(ad);
        memoryMib = Math.max(memoryMib, requireNonNullElse(table.used("memory"), 0.0));
        return table;
    }

    private static long cpuSeconds(LogEvent event, Pattern line) {
        Matcher usage = event.find(line);
        return usage == null ? UNKNOWN : seconds(usage, 1) + seconds(usage, 5);
    }

    private static long seconds(Matcher usage, int group) {
        return Duration.ofDays(Long.parseLong(usage.group(group)))
                .plusHours(Long.parseLong(usage.group(group + 1)))
                .plusMinutes(Long.parseLong(usage.group(group + 2)))
                .plusSeconds(Long.parseLong(usage.group(group + 3)))
                .toSeconds();
    }

    boolean partOfCpu() {
        return starts.partOfCpu();
    }

    /** The zone in which its times were read, unless they had their own or are unknown. */
    @Nullable
    String assumedZone() {
        return latest.dated() && !latest.utc() ? latest.clock().getZone().getId() : null;
    }

    Ad ad() {
        starts.copyTo(ad);
        ad.put(Attribute.JobStatus, (double) status);
        ad.put(Attribute.EnteredCurrentStatus, (double) latest.epochSecond());
        // The resident size is exact, but only the figure in whole MiB is sure to have the job's last moments.
        ad.put(Attribute.MemoryUsage, memoryMib);
        ad.put(Attribute.ResidentSetSize, Math.ceil(residentKib / 1024) >= memoryMib ? residentKib : 0.0);
        return ad;
    }
}
