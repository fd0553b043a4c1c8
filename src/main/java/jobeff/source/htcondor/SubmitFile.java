package jobeff.source.htcondor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.model.Job;
import jobeff.model.Net;
import jobeff.model.Resource;
import jobeff.source.JobScript;
import jobeff.source.script.ScriptText;
import org.jspecify.annotations.Nullable;

/** A submit file. Commands ignore letter case and underscores, and a comment is always a whole line. */
final class SubmitFile implements JobScript {
    private static final String MEMORY = "request_memory";
    private static final Pattern COMMAND =
            Pattern.compile("(?m)^[ \\t]*+(?:\\+|(?i:my)\\.)?(\\w++)[ \\t]*+=[ \\t]*+((?:.*\\S)?)");
    private static final Pattern QUEUE = Pattern.compile("(?im)^[ \\t]*+queue\\b(?![ \\t]*=)");

    private final Map<String, List<ScriptText.Place>> commands = new HashMap<>();
    private final ScriptText text;
    private final int firstQueue;
    private final String source;

    private SubmitFile(String source, int firstQueue) {
        this.text = new ScriptText(source);
        this.firstQueue = firstQueue;
        this.source = source;
        for (Matcher line = COMMAND.matcher(source); line.find(); ) {
            // A line that ends in a backslash takes the next for the rest of its value.
            if (line.start() > 1
                    && source.substring(source.lastIndexOf('\n', line.start() - 2) + 1, line.start())
                            .matches("(?s)[ \\t]*+[^#].*\\\\\\s*")) {
                continue;
            }
            commands.computeIfAbsent(
                            line.group(1).replace("_", "").toLowerCase(Locale.ROOT), absent -> new ArrayList<>())
                    .add(new ScriptText.Place(line.start(2), line.end(2), line.group(2)));
        }
    }

    static @Nullable SubmitFile of(String source) {
        Matcher queue = QUEUE.matcher(source);
        return !source.startsWith("#!") && queue.find() ? new SubmitFile(source, queue.start()) : null;
    }

    private ScriptText.@Nullable Place only(String command) {
        List<ScriptText.Place> places = commands.getOrDefault(command.replace("_", ""), List.of());
        if (places.size() > 1) {
            throw Failure.of(command + " is set more than once, so its jobs may differ");
        }
        return places.isEmpty() ? null : places.get(0);
    }

    @Override
    public @Nullable String jobName() {
        for (String command : List.of("batch_name", "job_batch_name", "executable")) {
            ScriptText.Place place = only(command);
            if (place != null) {
                String name = new String(place.value().replace("\"", "").getBytes(ISO_8859_1), UTF_8);
                // Numbers are folded out of a workload's name, so any stands for the job's own.
                name = (command.equals("executable") ? name.substring(name.lastIndexOf('/') + 1) : name)
                        .replaceAll("(?i)\\$\\((cluster|process|clusterid|procid)\\)", "0");
                return name.contains("$(") ? null : name;
            }
        }
        return null;
    }

    @Override
    public ScriptRequest request(Job job) {
        return new ScriptRequest(
                amount("request_cpus", 1), amount(MEMORY, Amount.MIB), UNKNOWN, amount("request_disk", Amount.KIB));
    }

    private long amount(String command, long bareUnit) {
        ScriptText.Place place = firstRequest(command);
        return place == null ? UNKNOWN : ScriptText.bytes(place.value(), bareUnit);
    }

    /** Refuses a file in which a line may not be read where it stands, or in which a value has a second use. */
    private void requirePlain(String command, ScriptText.@Nullable Place place) {
        String name = command.replace("_", "_?");
        if (Pattern.compile("(?im)^[ \\t]*+(if\\s|include\\b[^=\\n]*:|\\w+[ \\t]*@=)")
                .matcher(source)
                .find()) {
            throw Failure.of(
                    "it has conditions, included files or blocks of text, so its lines do not plainly say what it asks for");
        } else if (place != null && place.start() > firstQueue) {
            throw Failure.of(command + " stands below a queue statement, so its jobs may differ");
        } else if (Pattern.compile("(?im)^[ \\t]*+(\\+|my\\.)" + name + "\\b")
                .matcher(source)
                .find()) {
            throw Failure.of(command + " is set as an attribute, which takes no unit");
        } else if (!command.equals("request_cpus")
                && Pattern.compile("(?i)\\$\\w*\\(" + name + "\\b")
                        .matcher(source)
                        .find()) {
            throw Failure.of("another line uses the value of " + command);
        }
    }

    @Override
    public String edited(Changes changes) {
        edit("request_cpus", 1, changes.before().cpus(), changes.cpus());
        edit(MEMORY, Amount.MIB, changes.before(Resource.MEMORY), changes.memoryPerNodeBytes());
        edit("request_disk", Amount.KIB, changes.before(Resource.DISK), changes.diskBytes());
        if (changes.memoryPerNodeBytes() != null) {
            // A raise must not leave a retry with less than the first start.
            widenNet(changes.memoryPerNodeBytes());
        }
        return text.edited();
    }

    @Override
    public String withNet(Job job, Net net) {
        long later = requireNonNull(net.memoryPerNodeBytes());
        ScriptText.Place first = requireNonNull(only(MEMORY));
        if (growing(1) != null || commands.keySet().stream().anyMatch(name -> name.startsWith("retryrequestmemory"))) {
            widenNet(later);
        } else if (CondorNet.hasCommand(job)) {
            text.insert(firstQueue, CondorNet.COMMAND + " = " + Changes.size(later) + "B");
        } else {
            text.replace(first, CondorNet.growing(amount(MEMORY, Amount.MIB), later));
            addRelease();
        }
        return text.edited();
    }

    private void addRelease() {
        ScriptText.Place own = only("periodic_release");
        requirePlain("periodic_release", own);
        if (own == null) {
            text.insert(firstQueue, "periodic_release = " + CondorNet.RELEASE);
        } else if (own.value().isEmpty() || own.value().endsWith("\\")) {
            throw text.unreadable(own, "periodic_release");
        } else if (!own.value().contains(CondorNet.RELEASE)) {
            text.replace(own, "(" + own.value() + ") || (" + CondorNet.RELEASE + ")");
        }
    }

    /** A list of sizes, or one that grows in steps, is its owner's, and stays. */
    private void widenNet(long bytes) {
        ScriptText.Place later = growing(1) != null ? growing(1) : only(CondorNet.COMMAND);
        long own = later == null ? UNKNOWN : ScriptText.bytes(later.value(), Amount.MIB);
        if (later != null && known(own) && own < bytes) {
            text.replace(later, size(MEMORY, bytes));
        }
    }

    private ScriptText.@Nullable Place firstRequest(String command) {
        return command.equals(MEMORY) && growing(2) != null ? growing(2) : only(command);
    }

    /** A size in a request for memory that has the form of {@link CondorNet#GROWING}. */
    private ScriptText.@Nullable Place growing(int group) {
        ScriptText.Place request = only(MEMORY);
        Matcher sizes = CondorNet.GROWING.matcher(source);
        return request != null && sizes.region(request.start(), request.end()).matches()
                ? new ScriptText.Place(sizes.start(group), sizes.end(group), sizes.group(group))
                : null;
    }

    /** An expression takes no unit. */
    private String size(String command, long bytes) {
        return command.equals(MEMORY) && growing(1) != null
                ? Long.toString(Changes.mebibytes(bytes))
                : Changes.size(bytes) + "B";
    }

    private void edit(String command, long bareUnit, long before, @Nullable Long advised) {
        if (advised == null) {
            return;
        }
        ScriptText.Place place = firstRequest(command);
        requirePlain(command, place);
        String value = bareUnit == 1 ? advised.toString() : size(command, advised);
        if (place == null) {
            text.insert(firstQueue, command + " = " + value);
        } else if (!known(ScriptText.bytes(place.value(), bareUnit))) {
            throw text.unreadable(place, command);
        } else if (ScriptText.behind(ScriptText.bytes(place.value(), bareUnit), before, advised)) {
            text.replace(place, value);
        }
    }
}
