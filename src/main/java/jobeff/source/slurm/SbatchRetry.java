package jobeff.source.slurm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Resource;
import jobeff.model.Resources;
import jobeff.model.Retry;
import jobeff.model.ShellWords;
import jobeff.source.script.ScriptBody;
import jobeff.source.script.ScriptInputs;
import jobeff.source.script.SubmitLine;
import org.jspecify.annotations.Nullable;

/** The sbatch command that gives a job another try. An option on it replaces the script's own, so it carries over what the script has. */
final class SbatchRetry {
    private static final SubmitLine.OptionSyntax SYNTAX = new SubmitLine.OptionSyntax(
            word -> SbatchOption.inWord(word, false).stream()
                    .map(SbatchOption::name)
                    .findFirst()
                    .orElse(word),
            word -> 0,
            option -> false,
            Set.of("chdir"));
    static final List<String> MEMORY = List.of("mem-per-cpu", "mem-per-gpu", "mem");

    private static final Pattern ARRAY_RANGE = Pattern.compile("\\bSLURM_ARRAY_TASK_(COUNT|MIN|MAX|STEP)\\b");

    private final Retry retry;
    private final SubmitLine line;
    private final SbatchRequest request;
    private final @Nullable SbatchOption wrap;
    private final SbatchDefaults defaults;
    private final ScriptInputs inputs;
    private final boolean sameJob;

    SbatchRetry(Retry retry) {
        this.retry = retry;
        Job job = retry.job();
        String recorded = job.text(Field.SUBMIT_LINE);
        SbatchReadings.LineReading reading = recorded == null ? null : SbatchReadings.only(job, recorded);
        line = line(job, reading);
        request = new SbatchRequest(line);
        if (request.inScript("chdir") && line.values("chdir").isEmpty()) {
            line.noteChangeOfDirectory(List.of("--chdir", request.given("chdir")));
        }
        wrap = reading == null || !reading.command().isEmpty()
                ? null
                : reading.options().get(reading.options().size() - 1);
        defaults = new SbatchDefaults(retry, wrap != null);
        inputs = new ScriptInputs(wrap == null ? line.scriptText() : wrap.value());
        boolean read = recorded == null
                ? line.hasCommand()
                : reading != null && wrapEndsClearly(recorded, reading) && readArguments(reading.command());
        sameJob = read && job.id().form() != JobId.Form.COMPONENT;
    }

    /** With no reading, it knows at most the script that bears the job's name. */
    private static SubmitLine line(Job job, SbatchReadings.@Nullable LineReading reading) {
        if (reading == null) {
            return new SubmitLine(job, null, "sbatch", SYNTAX);
        }
        boolean batch = reading.program().equals("sbatch");
        SubmitLine line = new SubmitLine(
                job,
                reading.program(),
                reading.options().stream().map(SbatchOption::words).toList(),
                reading.command(),
                batch,
                SYNTAX);
        if (batch && line.values("chdir").isEmpty()) {
            line.findScriptAbove(script ->
                    SbatchRequest.directives(script).getOrDefault("chdir", "").replaceFirst("^\\./", ""));
        }
        return line;
    }

    static @Nullable File script(Job job) {
        String recorded = job.text(Field.SUBMIT_LINE);
        SbatchReadings.LineReading reading = recorded == null ? null : SbatchReadings.only(job, recorded);
        return recorded != null && reading == null ? null : line(job, reading).script();
    }

    /** Null where the job's line was not recorded, or has no single reading. */
    static @Nullable List<String> work(Job job) {
        String recorded = job.text(Field.SUBMIT_LINE);
        SbatchReadings.LineReading reading = recorded == null ? null : SbatchReadings.only(job, recorded);
        return reading == null ? null : line(job, reading).work("wrap", "export", "input");
    }

    /** Memory or time just after the wrapped command may be the program's own option, with a value that happens to be the site's default. */
    private boolean wrapEndsClearly(String recorded, SbatchReadings.LineReading reading) {
        for (SbatchOption option : reading.options()) {
            boolean follows = wrap != null
                    && recorded.contains(String.join(" ", wrap.words()) + " " + String.join(" ", option.words()));
            if (follows && MEMORY.contains(option.name())) {
                return defaults.memoryIsUnusual();
            }
            if (follows && option.name().equals("time")) {
                return defaults.limitIsUnusual();
            }
        }
        return true;
    }

    /** Returns whether they could be read. */
    private boolean readArguments(List<String> command) {
        SbatchArguments arguments =
                SbatchArguments.of(retry.job(), command.stream().skip(1).toList(), inputs.arguments());
        if (arguments == null) {
            return false;
        }
        line.setArguments(arguments.values());
        if (!arguments.certain()) {
            line.guess(arguments.assumption());
        }
        return true;
    }

    SbatchRequest request() {
        return request;
    }

    /** Those of some options that the line gives to a script, whose own they override. */
    List<String> typedOverScript(List<String> options) {
        return options.stream()
                .filter(option -> wrap == null && !line.values(option).isEmpty())
                .map(option -> "--" + option)
                .toList();
    }

    /** The job's commands and their arguments. Null where its script cannot be read, or has been edited since. */
    @Nullable
    String submittedScript() {
        if (wrap != null) {
            return wrap.value();
        }
        boolean known = retry.job().text(Field.SUBMIT_LINE) != null
                && !line.scriptText().isEmpty()
                && line.scriptIsAsSubmitted();
        return known ? line.scriptText() + "\n" + String.join(" ", line.work()) : null;
    }

    /** A variable of the script's that would change if only some of the array's tasks ran. */
    private @Nullable String arrayRange() {
        return retry.tasks() == null ? null : line.firstUsed(ARRAY_RANGE);
    }

    /** A loop may write the same file for each sample in turn. */
    private boolean scriptIsForAnotherJob() {
        String name = request.directives().get("job-name");
        String recorded = retry.job().text(Field.NAME);
        File script = line.script();
        return name != null
                && recorded != null
                && retry.job().text(Field.SUBMIT_LINE) != null
                && line.values("job-name").isEmpty()
                && !name.equals(recorded)
                && script != null
                && script.lastModified() / 1000 >= retry.job().times().submit();
    }

    private boolean asksForWholeNode() {
        return retry.changes().memoryPerNodeBytes() != null
                && SbatchValues.bytes(request.given("mem")) == Long.MAX_VALUE;
    }

    private boolean hadWholeNode() {
        return asksForWholeNode()
                && !(request.scriptWasEdited() && request.typed("mem").isEmpty());
    }

    /** Whether the job had less than its script asked for, with no option to explain that, as after {@code scontrol update}. */
    boolean wasCutAfterSubmission(Resource resource) {
        List<String> overriding = resource == Resource.TIME
                ? List.of("time", "time-min")
                : List.of("mem", "mem-per-cpu", "mem-per-gpu", "cpus-per-task", "ntasks");
        if (wrap != null
                || submittedScript() == null
                || !typedOverScript(overriding).isEmpty()) {
            return false;
        }
        try {
            Job job = retry.job();
            long had = retry.changes().before(resource);
            long written = new SbatchScript(line.scriptText(), "")
                    .request(job)
                    .of(resource, Math.max(1, job.allocated().nodes()));
            return had > 0 && written < Long.MAX_VALUE && written > had + had / 10;
        } catch (Failure unclear) {
            return false;
        }
    }

    /** Memory for each CPU cannot be worked out for a node whose CPUs are not known. */
    private boolean memoryIsForUnknownCpus() {
        return retry.changes().memoryPerNodeBytes() != null
                && !request.given("mem-per-cpu").isEmpty()
                && request.extraCpus(retry.job()) != SbatchRequest.ExtraCpus.AS_BEFORE;
    }

    Retry.@Nullable ShellCommand command() {
        if (!sameJob || hadWholeNode() || memoryIsForUnknownCpus() || arrayRange() != null || scriptIsForAnotherJob()) {
            return null;
        }
        Map<String, String> changed = changedOptions();
        // What the job waited for is past, and Slurm refuses a dependency on a job that it has forgotten.
        String dependency = request.given("dependency");
        if (!dependency.isEmpty() && !dependency.equals("singleton")) {
            line.drop("dependency");
            if (dependency.contains("singleton") || request.inScript("dependency")) {
                changed.put("dependency", dependency.contains("singleton") ? "singleton" : "");
            }
        }
        line.drop("begin", "deadline", "hold", "wrap");
        Stream.of("deadline", "hold")
                .filter(request::inScript)
                .forEach(name -> line.guess("The script has --" + name + ", which holds for this job too."));
        keepOverridden("partition", Field.PARTITION);
        keepOverridden("account", Field.ACCOUNT);
        keepOverridden("qos", Field.QOS);
        if (retry.job().text(Field.SUBMIT_LINE) != null) {
            keepPartitionAndLimit(changed.containsKey("time"));
        }
        nameVariables();
        if (MEMORY.stream().anyMatch(changed::containsKey)) {
            line.drop(MEMORY.toArray(String[]::new));
            nameStepsOwnLimit();
            if (wrap == null
                    && line.scriptText().isEmpty()
                    && changed.containsKey("mem")
                    && retry.job().text(Field.SUBMIT_LINE) != null
                    && !requireNonNull(retry.job().text(Field.SUBMIT_LINE)).contains("--mem")) {
                line.guess("The script could not be read. If it has --mem-per-cpu, raise that instead of --mem.");
            }
        }
        changed.forEach((name, value) -> {
            line.drop(name);
            line.add("--" + name + "=" + value);
        });
        if (wrap != null) {
            line.add("--wrap", wrap.value());
        }
        return line.finished();
    }

    /** A variable such as SBATCH_PARTITION overrides the script, and only the record shows that it did. */
    private void keepOverridden(String name, Field field) {
        SbatchOption written = new SbatchOption(name, request.given(name), List.of());
        if (line.values(name).isEmpty()
                && request.inScript(name)
                && !request.scriptWasEdited()
                && RecordCheck.of(written, retry.job()) == RecordCheck.Agreement.REFUTED) {
            line.add("--" + name + "=" + retry.job().text(field));
        }
    }

    /** What neither the line nor the script explains came from a default, or from a variable such as SBATCH_TIMELIMIT. */
    private void keepPartitionAndLimit(boolean limitIsRaised) {
        List<String> unexplained = new ArrayList<>();
        String partition = retry.job().text(Field.PARTITION);
        if (partition != null && request.given("partition").isEmpty()) {
            if (defaults.partitionIsUnusual()) {
                line.add("--partition=" + partition);
            } else if (!retry.inDefaultPartition().getAsBoolean()) {
                unexplained.add("partition (" + partition + ")");
            }
        }
        long limit = retry.job().times().limit();
        // Backfill lowers the limit of a job with --time-min, so its record does not show what it asked for.
        if (!limitIsRaised
                && limit > 0
                && limit < Long.MAX_VALUE
                && line.values("time").isEmpty()
                && request.given("time-min").isEmpty()) {
            boolean inScript = request.inScript("time");
            long written = SbatchValues.seconds(request.given("time"));
            // Slurm rounds a limit up to minutes. A job that had less than its script's may have been cut while it
            // waited.
            if (inScript ? written <= limit - 60 && !request.scriptWasEdited() : defaults.limitIsUnusual()) {
                line.add("--time=" + SbatchValues.clock(limit));
            } else if (!inScript) {
                unexplained.add("time limit (" + SbatchValues.clock(limit) + ")");
            }
        }
        if (!unexplained.isEmpty()) {
            line.note("If the " + String.join(" or the ", unexplained)
                    + " came from an SBATCH_ variable, set that again.");
        }
    }

    private void nameStepsOwnLimit() {
        ScriptBody.literals(line.scriptText()).stream()
                .filter(ScriptBody.Literal::limitsStepMemory)
                .findFirst()
                .ifPresent(own -> line.guess("Line " + own.line() + " of the script gives its step " + own.text()
                        + ". If that step was killed, raise this too, or it is killed again."));
    }

    List<String> shellVariables() {
        return inputs.variables(request.given("export"));
    }

    private void nameVariables() {
        List<String> names = shellVariables().stream().map(name -> "$" + name).toList();
        if (!names.isEmpty()) {
            line.guess("The job reads " + String.join(", ", names)
                    + ", which Slurm does not record. Set in your shell what you had set then.");
        }
    }

    /** What to do where there is no command, as sentences without the last full stop. */
    String byHand() {
        if (hadWholeNode()) {
            return "With --mem=0 the job had all of its node's memory, so asking for more cannot help. Use larger"
                    + " nodes, or split the work";
        }
        if (memoryIsForUnknownCpus()) {
            return (request.extraCpus(retry.job()) == SbatchRequest.ExtraCpus.PERHAPS_MORE
                            ? "The script now has --exclusive, so --mem-per-cpu counts for all of a node's CPUs."
                            : "The job got more CPUs than it asked for, and the edited script may not, so --mem-per-cpu"
                                    + " may count for fewer.")
                    + " Run your own command again, and see that this gives at least "
                    + Changes.size(requireNonNull(retry.changes().memoryPerNodeBytes())) + " on each node";
        }
        List<String> options = changedOptions().entrySet().stream()
                .map(option -> "--" + option.getKey() + "=" + option.getValue())
                .toList();
        return whyNoCommand() + "Run your own command again"
                + (options.isEmpty() ? "" : ", with " + ShellWords.line(options));
    }

    private String whyNoCommand() {
        if (scriptIsForAnotherJob()) {
            return "The script now has another job's name, so first write it again as it was for this one. ";
        }
        String variable = arrayRange();
        if (variable != null) {
            return Retry.differsInPartOfArray(variable);
        }
        String recorded = retry.job().text(Field.SUBMIT_LINE);
        if (recorded == null || retry.job().id().form() == JobId.Form.COMPONENT) {
            return "";
        }
        return SbatchReadings.lacksScript(retry.job(), recorded)
                ? "The script came from standard input, so Slurm recorded no path for it. "
                : "Slurm recorded the command without its quotes, and it could be read in more than one way. ";
    }

    private Map<String, String> changedOptions() {
        Map<String, String> changed = new LinkedHashMap<>();
        if (retry.tasks() != null) {
            changed.put("array", retry.taskList() + request.given("array").replaceFirst("^[^%]*", ""));
        }
        if (retry.changes().memoryPerNodeBytes() != null && !asksForWholeNode()) {
            raiseMemory(changed);
        }
        Long seconds = retry.changes().timeSeconds();
        if (seconds != null) {
            changed.put("time", SbatchValues.clock(seconds));
        }
        if (!retry.avoided().isEmpty()) {
            avoidNodes(changed);
        }
        if (retry.otherCluster() && retry.job().cluster() != null) {
            changed.put("clusters", retry.job().cluster());
        }
        return changed;
    }

    /** A list of nodes with a slash in it is the name of a file, to which no node can be added. */
    private void avoidNodes(Map<String, String> changed) {
        String nodes = String.join(", ", retry.avoided());
        if ((request.given("exclude") + request.given("nodelist")).contains("/")
                || !request.given("nodefile").isEmpty()) {
            line.guess("The job takes a list of nodes from a file, so edit that to keep it off " + nodes + ".");
            return;
        }
        List<String> required = HostList.expand(request.given("nodelist").replace(' ', ','));
        List<String> avoided = retry.avoided().stream()
                .filter(host -> !required.contains(host))
                .toList();
        if (avoided.isEmpty()) {
            line.guess("The job asks for " + nodes + " by name, so it may run there again.");
            return;
        }
        changed.put(
                "exclude",
                (request.given("exclude").isEmpty() ? "" : request.given("exclude") + ",") + String.join(",", avoided));
    }

    /** sbatch refuses --mem on its command line where the script has --mem-per-cpu, so the job's own option is raised. */
    private void raiseMemory(Map<String, String> changed) {
        Resources held = retry.changes().before();
        boolean perCpu = retry.job().flag(Field.MEM_PER_CPU)
                && (held.nodes() > 1
                        || requireNonNullElse(retry.job().text(Field.SUBMIT_LINE), "")
                                .contains("--mem-per-cpu"));
        String name = Stream.concat(
                        MEMORY.stream().filter(option -> !line.values(option).isEmpty()),
                        MEMORY.stream().filter(request::inScript))
                .findFirst()
                .orElse(perCpu ? "mem-per-cpu" : "mem");
        long nodes = request.nodesOfNextTry(retry.job());
        // Fewer nodes must hold it all. With more, the script's own node needs as much as before.
        long total = retry.changes().totalMemoryBytes()
                * Math.max(nodes, Math.max(1, held.nodes()))
                / Math.max(1, held.nodes());
        long shares = Math.max(
                1,
                switch (name) {
                    case "mem-per-cpu" -> request.cpusOfNextTry(retry.job());
                    case "mem-per-gpu" -> held.gpus();
                    default -> nodes;
                });
        changed.put(name, Changes.size((total + shares - 1) / shares));
    }
}
