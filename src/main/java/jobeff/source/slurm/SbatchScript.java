package jobeff.source.slurm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.Net;
import jobeff.model.Resource;
import jobeff.model.Resources;
import jobeff.model.Retry;
import jobeff.source.JobScript;
import jobeff.source.script.ScriptBody;
import jobeff.source.script.ScriptText;
import jobeff.source.slurm.SbatchRequest.ExtraCpus;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** A batch script, read as sbatch reads it: the directives above its first command, of which the last for each option holds. */
final class SbatchScript implements JobScript {
    private static final Pattern LINE = Pattern.compile("(?md)^.*\\n?");
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|[^\\s\"'#]++)++|[#\"']");
    private static final Map<Character, String> SHORT =
            Map.of('J', "job-name", 'c', "cpus-per-task", 'n', "ntasks", 't', "time", 'N', "nodes");
    private static final List<String> LONG = List.of(
            "job-name",
            "cpus-per-task",
            "cpus-per-gpu",
            "ntasks",
            "ntasks-per-node",
            "tasks-per-node",
            "ntasks-per-gpu",
            "time",
            "time-min",
            "mem",
            "mem-per-cpu",
            "mem-per-gpu",
            "nodes",
            "open-mode");

    private static final List<String> TASK_OPTIONS = List.of("ntasks", "ntasks-per-node", "ntasks-per-gpu", "nodes");
    private static final List<String> CPU_OPTIONS = List.of("cpus-per-task", "cpus-per-gpu", "mincpus");
    private static final List<String> PLACE_OPTIONS = List.of("partition", "exclusive", "constraint", "nodelist");

    private final Map<String, ScriptText.Place> options = new HashMap<>();
    /** Each --mem-per-cpu, from its name to the end of its value. */
    private final List<ScriptText.Place> memoryPerCpu = new ArrayList<>();

    private final ScriptText text;
    private final String fileName;
    private final ForeignDirectives foreign;
    private boolean ignoresForeign;
    private int lastDirectiveEnd;
    private final String source;

    /** The words of all directives that are no values of the options above. */
    private final StringBuilder otherWords = new StringBuilder();

    SbatchScript(String source, String fileName) {
        this.text = new ScriptText(source);
        this.fileName = fileName;
        this.source = source;
        for (Matcher line = LINE.matcher(source);
                line.find()
                        && (line.group().isBlank()
                                || line.group().stripLeading().startsWith("#")); ) {
            if (line.group().startsWith("#SBATCH")) {
                read(WORD.matcher(source).region(line.start() + "#SBATCH".length(), line.end()));
            }
            lastDirectiveEnd = line.group().startsWith("#SBATCH") || line.start() == 0 ? line.end() : lastDirectiveEnd;
        }
        foreign = new ForeignDirectives(ignoresForeign ? "" : source);
        if (source.contains("\n#SBATCH")
                && !source.substring(0, lastDirectiveEnd).contains("#SBATCH")) {
            throw Failure.of(
                    "its #SBATCH lines stand below its first command, where sbatch does not read them; if it writes or"
                            + " submits another script, edit that");
        }
    }

    private void read(Matcher word) {
        while (word.find() && !word.group().equals("#")) {
            String first = word.group();
            int start = word.start();
            if (first.matches("(?i)hetjob|packjob|[\"']")) {
                throw first.length() == 1
                        ? text.unreadable(place(word, 0), "the open quote")
                        : Failure.of("it is a heterogeneous job, whose parts have to be edited one by one");
            }
            ignoresForeign |= first.startsWith("--ig") && "--ignore-pbs".startsWith(first);
            otherWords.append(' ').append(first);
            boolean isLong = first.startsWith("--");
            int equals = first.indexOf('=');
            // Options with no value may stand before another behind one dash.
            int letter = 1;
            while (letter < first.length() && "HOQsvW".indexOf(first.charAt(letter)) >= 0) {
                letter++;
            }
            String option = isLong
                    ? longName(first.substring(2, equals < 0 ? first.length() : equals))
                    : letter < first.length() && first.startsWith("-") ? SHORT.get(first.charAt(letter)) : null;
            boolean attached = isLong ? equals >= 0 : first.length() > letter + 1;
            if (option != null && (attached || word.find())) {
                options.put(
                        option.equals("tasks-per-node") ? "ntasks-per-node" : option,
                        place(word, !attached ? 0 : isLong ? equals + 1 : letter + 1));
                if (option.equals("mem-per-cpu")) {
                    memoryPerCpu.add(new ScriptText.Place(start, word.end(), ""));
                }
            }
        }
    }

    /** sbatch takes any start of an option that fits only that one. */
    private static @Nullable String longName(String typed) {
        List<String> fitting =
                LONG.stream().filter(name -> name.startsWith(typed)).toList();
        return fitting.contains(typed) ? typed : fitting.size() == 1 ? fitting.get(0) : null;
    }

    private static ScriptText.Place place(Matcher word, int skipped) {
        String value = word.group().substring(skipped);
        int quote = value.matches("\".*\"|'.*'") ? 1 : 0;
        return new ScriptText.Place(
                word.start() + skipped + quote, word.end() - quote, value.substring(quote, value.length() - quote));
    }

    @Override
    public String jobName() {
        ScriptText.Place name = options.get("job-name");
        String given = foreign.jobName() == null && name != null ? name.value() : foreign.jobName();
        return given == null ? fileName : new String(given.getBytes(ISO_8859_1), UTF_8);
    }

    private long value(String option, ToLongFunction<String> reading, long otherwise) {
        ScriptText.Place place = options.get(option);
        long value = place == null ? otherwise : reading.applyAsLong(place.value());
        if (place != null && !known(value)) {
            throw text.unreadable(place, "--" + option);
        }
        return value;
    }

    private long count(String option, long otherwise) {
        return value(option, digits -> digits.matches("0*[1-9]\\d{0,8}") ? Long.parseLong(digits) : UNKNOWN, otherwise);
    }

    private void set(String option, String value) {
        ScriptText.Place place = options.get(option);
        if (place == null) {
            text.insert(lastDirectiveEnd, "#SBATCH --" + option + "=" + value);
        } else {
            text.replace(place, value);
        }
    }

    /** Returns what the option is afterwards; one that is absent is 1. */
    private long lower(String option, long most) {
        if (count(option, 1) > most) {
            set(option, Long.toString(most));
        }
        return Math.min(most, count(option, 1));
    }

    @Override
    public boolean sharesMemoryByCpu() {
        return "mem-per-cpu".equals(memoryOption());
    }

    @Override
    public ScriptRequest request(Job job) {
        long nodes = options.containsKey("nodes")
                ? Notation.count(requireNonNull(options.get("nodes")).value())
                : 1;
        boolean plain = Stream.of("cpus-per-gpu", "ntasks-per-gpu").noneMatch(options::containsKey)
                && Stream.of("ntasks", "ntasks-per-node", "cpus-per-task").anyMatch(options::containsKey);
        long cpus = plain
                ? Amount.times(
                        Math.max(count("ntasks", nodes), count("ntasks-per-node", 1) * nodes),
                        count("cpus-per-task", 1))
                : UNKNOWN;
        String option = requireNonNullElse(memoryOption(), "mem");
        long shares = switch (option) {
            case "mem-per-cpu" -> Amount.or(cpus, job.allocated().cpus());
            case "mem-per-gpu" -> job.allocated().gpus();
            default -> nodes;
        };
        long each = value(option, SbatchValues::bytes, UNKNOWN);
        long memory = each == Long.MAX_VALUE ? each : Amount.times(each, shares);
        ForeignDirectives obeyed = foreignFor(job);
        return new ScriptRequest(
                obeyed.sets(Resource.CPUS) ? UNKNOWN : cpus,
                obeyed.sets(Resource.MEMORY) ? UNKNOWN : memory,
                obeyed.sets(Resource.TIME) ? UNKNOWN : value("time", SbatchValues::seconds, UNKNOWN));
    }

    private ForeignDirectives foreignFor(Job job) {
        return requireNonNullElse(job.text(Field.SUBMIT_LINE), "").contains(" --ignore-pbs")
                ? new ForeignDirectives("")
                : foreign;
    }

    @Override
    public String edited(Changes changes) {
        ForeignDirectives obeyed = foreignFor(changes.job());
        obeyed.requireNoneFor(Resource.CPUS, changes.cpus());
        obeyed.requireNoneFor(Resource.MEMORY, changes.memoryPerNodeBytes());
        obeyed.requireNoneFor(Resource.TIME, changes.timeSeconds());
        Resources before = changes.before();
        long nodes = Math.max(1, before.nodes());
        long gpus = Math.max(1, before.gpus() / nodes);
        long asked = cpusOnEachNode(changes.cpus(), nodes, gpus, before.cpus());
        String option = requireNonNullElse(memoryOption(), "mem");
        // Only memory for each CPU depends on how the job was submitted.
        SbatchRetry submitted = sharesMemoryByCpu() ? new SbatchRetry(Retry.of(changes.job())) : null;
        TypedCpus typed = submitted != null && changes.cpus() == null && asked * nodes != before.cpus()
                ? typedCpus(submitted, changes.job())
                : TypedCpus.NONE;
        boolean grew = asked * nodes == changes.job().requested().cpus() && memoryGrewWithCpus(changes.job());
        long cpus = grew || typed == TypedCpus.WITH_OWN_MEMORY ? Math.max(1, before.cpus() / nodes) : asked;
        long shares = option.equals("mem") ? 1 : option.equals("mem-per-cpu") ? cpus : gpus;
        long memory = value(option, SbatchValues::bytes, UNKNOWN);
        Long bytes = changes.memoryPerNodeBytes();
        ExtraCpus extra = submitted != null ? submitted.request().extraCpus(changes.job()) : ExtraCpus.AS_BEFORE;
        if (bytes != null && (extra != ExtraCpus.AS_BEFORE || typed == TypedCpus.SHARING_MEMORY)) {
            askForEachNode(bytes, extra);
        } else if (bytes != null) {
            long each = Changes.mebibytes((bytes + shares - 1) / shares) * Amount.MIB;
            boolean newShares = option.equals("mem-per-cpu") && changes.cpus() != null;
            if (!known(memory)
                    || ScriptText.behind(memory, newShares ? each : before.memoryBytes() / nodes / shares, each)) {
                set(option, Changes.size(each));
            }
        }
        editTime(changes);
        return text.edited();
    }

    /** CPUs that a run got through its command line, which the script's next job may or may not get. */
    private enum TypedCpus {
        NONE,
        /** Each task or step has its own memory, so the need grows with the CPUs. */
        WITH_OWN_MEMORY,
        /** One program needs the same on any number of CPUs. */
        SHARING_MEMORY
    }

    private TypedCpus typedCpus(SbatchRetry submitted, Job job) {
        boolean tasks = !submitted.typedOverScript(TASK_OPTIONS).isEmpty();
        boolean cpus = !submitted.typedOverScript(CPU_OPTIONS).isEmpty()
                || (memoryGrewWithCpus(job)
                        && !submitted.typedOverScript(PLACE_OPTIONS).isEmpty());
        if (!tasks && !cpus) {
            return TypedCpus.NONE;
        }
        boolean onlyLaunchedTasks = !cpus && ScriptBody.launcher(source) != null;
        return onlyLaunchedTasks || ScriptBody.mayRunStepsInParallel(source)
                ? TypedCpus.WITH_OWN_MEMORY
                : TypedCpus.SHARING_MEMORY;
    }

    /** --mem gives the same on any number of CPUs. Each step then takes all of it, so steps could not run side by side. */
    private void askForEachNode(long bytes, ExtraCpus extra) {
        if (extra == ExtraCpus.PERHAPS_MORE) {
            throw Failure.of(
                    "it has been edited since its last run, and with --exclusive its --mem-per-cpu counts for all of a"
                            + " node's CPUs; see that this gives " + Changes.size(bytes)
                            + ", or run it once and ask again");
        }
        if (ScriptBody.mayRunStepsInParallel(source)) {
            throw Failure.of("it has been edited since its last run, which got more CPUs than it asked for; set"
                    + " --mem-per-cpu by hand, to give " + Changes.size(bytes) + " on each node");
        }
        memoryPerCpu.forEach(place -> text.replace(place, "--mem=" + Changes.size(bytes)));
    }

    /** With whole cores or --exclusive, each extra CPU brings its memory. Extra CPUs for the sake of MaxMemPerCPU bring none. */
    private static boolean memoryGrewWithCpus(Job job) {
        Resources asked = job.requested();
        Resources held = job.allocated();
        return asked.cpus() > 0
                && held.cpus() > asked.cpus()
                && asked.memoryBytes() > 0
                && held.memoryBytes() / held.cpus() == asked.memoryBytes() / asked.cpus();
    }

    /** Lowers whichever options hold the CPUs. Advice lowers them only for a job on one node that launches no tasks. */
    private long cpusOnEachNode(@Nullable Long advised, long nodes, long gpus, long held) {
        long tasks = Math.max(
                count("ntasks-per-node", 1), Math.max(count("ntasks", 1) / nodes, count("ntasks-per-gpu", 0) * gpus));
        long each = count("cpus-per-task", 1);
        long asked = options.containsKey("cpus-per-gpu") ? count("cpus-per-gpu", 1) * gpus : tasks * each;
        if (advised == null) {
            return asked;
        } else if (options.containsKey("cpus-per-gpu")) {
            return lower("cpus-per-gpu", (advised + gpus - 1) / gpus) * gpus;
        } else if (options.containsKey("ntasks-per-gpu")) {
            return tasks * lower("cpus-per-task", (advised + tasks - 1) / tasks);
        } else if (Stream.of("ntasks", "ntasks-per-node", "cpus-per-task").noneMatch(options::containsKey)
                && held > 1) {
            set("cpus-per-task", Long.toString(advised));
            return advised;
        }
        long most = (advised + each - 1) / each;
        return Math.max(lower("ntasks", most), lower("ntasks-per-node", most)) * lower("cpus-per-task", advised);
    }

    private void editTime(Changes changes) {
        long limit = value("time", SbatchValues::seconds, UNKNOWN);
        long least = value("time-min", SbatchValues::seconds, 0);
        if (changes.timeSeconds() != null) {
            // sbatch refuses a limit under --time-min.
            long seconds = Math.max(changes.timeSeconds(), least == Long.MAX_VALUE ? 0 : least);
            ScriptText.Place place = options.get("time");
            if (place == null || ScriptText.behind(limit, changes.before(Resource.TIME), seconds)) {
                set(
                        "time",
                        place != null && place.value().matches("\\d+")
                                ? Long.toString((seconds + 59) / 60)
                                : SbatchValues.clock(seconds));
            }
        }
    }

    @Override
    public @Nullable String whyNoNet() {
        boolean shell =
                Pattern.compile("#![^\\n]*\\b(ba|da|k|z)?sh\\b").matcher(source).lookingAt();
        return shell
                ? SlurmNet.obstacleIn(otherWords.toString())
                : "the net's line needs a script for sh, bash, ksh or zsh";
    }

    @Override
    public String withNet(Job job, Net net) {
        if (!(otherWords + " ").contains(" --requeue ")) {
            text.insert(lastDirectiveEnd, "#SBATCH --requeue");
        }
        set("open-mode", "append");
        Matcher line = SlurmNet.LINE.matcher(source);
        if (line.find()) {
            widen(line, "--retry-mem", net.memoryPerNodeBytes(), SbatchValues::bytes, Changes::size);
            widen(line, "--retry-time", net.timeSeconds(), SbatchValues::seconds, SlurmNet::limit);
        } else {
            // The script starts over under the net, so any command above the line would run twice.
            text.insert(
                    lastDirectiveEnd,
                    new String(SlurmNet.line(net, readsProfile()).getBytes(UTF_8), ISO_8859_1));
        }
        return text.edited();
    }

    private boolean readsProfile() {
        return Pattern.compile("#![^\\n]*\\s(-[a-z]*l|--login)").matcher(source).lookingAt()
                || otherWords.toString().contains("--get-user-env");
    }

    private void widen(
            Matcher line,
            String option,
            @Nullable Long wayBack,
            ToLongFunction<String> reading,
            LongFunction<String> writing) {
        if (wayBack == null) {
            return;
        }
        Matcher given = Pattern.compile("(?<=" + option + "[= ]) *+(\\S+)")
                .matcher(source)
                .useTransparentBounds(true)
                .region(line.start(), line.end());
        if (!given.find()) {
            text.replace(new ScriptText.Place(line.end(), line.end(), ""), " " + option + " " + writing.apply(wayBack));
            return;
        }
        ScriptText.Place place = place(given, given.start(1) - given.start());
        long own = reading.applyAsLong(place.value());
        if (!known(own)) {
            throw text.unreadable(place, option);
        } else if (own < wayBack) {
            text.replace(place, writing.apply(wayBack));
        }
    }

    /** The one of sbatch's three options for memory that the script uses, if any. */
    @Nullable
    String memoryOption() {
        return Stream.of("mem-per-cpu", "mem-per-gpu", "mem")
                .filter(options::containsKey)
                .findFirst()
                .orElse(null);
    }
}
