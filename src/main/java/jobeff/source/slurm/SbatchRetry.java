package jobeff.source.slurm;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Resources;
import jobeff.model.Retry;
import jobeff.source.script.SubmitLine;
import org.jspecify.annotations.Nullable;

/** The sbatch command that gives a job another try. */
final class SbatchRetry {
    private static final String SHORT_FLAGS = "HhIkOQsVvW";
    private static final String SRUN_FLAGS = "EKluXZ";
    /** Those that take no value, or one only after an equals sign. */
    private static final String LONG_FLAGS =
            "contiguous|exclusive|get-user-env|hold|ignore-pbs|immediate|label|nice|no-kill|no-requeue|no-shell|overcommit|overlap|exact|oversubscribe|parsable|preserve-env|propagate|pty|quiet|reboot|requeue|spread-job|test-only|unbuffered|use-min-nodes|verbose|wait|x11|kill-on-bad-exit|multi-prog";

    /** What may be sbatch's own, at the end of a line that has --wrap before it. */
    private static final Pattern TRAILING_OPTION = Pattern.compile(
            " (--(mem|mem-per-cpu|mem-per-gpu|time|array|partition|cpus-per-task|ntasks|ntasks-per-node|nodes|job-name|account|qos|gres|gpus|constraint|dependency|mail-type|mail-user|nodelist|exclude)[= ]\\S+|--(exclusive|parsable|no-requeue|requeue)|-[acnNt] ?\\d\\S*|-[pJAq] ?(\\S+)|(-[oe] ?|--(output|error)[= ])(\\S*%\\S+|/dev/null))$");

    private static final List<String> MEMORY = List.of("mem-per-cpu", "mem-per-gpu", "mem");

    private SbatchRetry() {}

    private static SubmitLine.OptionSyntax syntax(boolean srun) {
        return new SubmitLine.OptionSyntax(
                word -> word.startsWith("--") ? word.split("=", -1)[0] : word.substring(0, 2),
                word -> standsAlone(word, srun) ? 0 : 1,
                option -> false,
                Set.of("-D", "--chdir"));
    }

    private static boolean standsAlone(String word, boolean srun) {
        if (word.startsWith("--")) {
            return word.contains("=") || word.substring(2).matches("|" + LONG_FLAGS);
        }
        return word.length() > 2 || (SHORT_FLAGS + (srun ? SRUN_FLAGS : "")).contains(word.substring(1));
    }

    static Retry.@Nullable ShellCommand of(Retry retry) {
        Job job = retry.job();
        String recorded = job.text(Field.SUBMIT_LINE);
        Matcher wrap = Pattern.compile("(?s) --wrap[= ](.*)").matcher(requireNonNullElse(recorded, ""));
        String wrapped = recorded != null && wrap.find() ? withoutTrailingOptions(wrap.group(1), job) : null;
        String rest = recorded == null || wrapped == null
                ? recorded
                : recorded.substring(0, wrap.start()) + wrap.group(1).substring(wrapped.length());
        SubmitLine line = new SubmitLine(job, rest, "sbatch", syntax(rest != null && rest.matches("(?s)\\S*srun .*")));
        if (job.id().form() == JobId.Form.COMPONENT || (wrapped == null && !line.hasCommand())) {
            return null;
        }
        // What the job waited for is past, and Slurm refuses a dependency on a job that it has forgotten.
        line.drop("-b", "--begin", "--deadline", "-H", "--hold");
        if (!line.values("-d", "--dependency").equals(List.of("singleton"))) {
            line.drop("-d", "--dependency");
        }
        chooseTasks(retry, line);
        raiseMemory(retry, line, wrapped != null);
        Long seconds = retry.changes().timeSeconds();
        if (seconds != null) {
            line.drop("-t", "--time", "--time-min");
            line.add("--time=" + SbatchValues.clock(seconds));
        }
        avoid(retry.avoided(), line);
        if (retry.otherCluster() && job.text(Field.CLUSTER) != null) {
            line.drop("-M", "--cluster", "--clusters");
            line.add("--clusters=" + job.text(Field.CLUSTER));
        }
        if (wrapped != null) {
            line.add("--wrap", wrapped);
            if (!wrapped.equals(wrap.group(1))) {
                line.guess("Quotes were not recorded, so check where the command after --wrap ends.");
            }
        }
        return line.finished();
    }

    private static String withoutTrailingOptions(String command, Job job) {
        List<@Nullable String> own = Stream.of(Field.PARTITION, Field.NAME, Field.ACCOUNT, Field.QOS)
                .<@Nullable String>map(job::text)
                .toList();
        String rest = command;
        for (Matcher option = TRAILING_OPTION.matcher(rest);
                option.find() && (option.group(4) == null || own.contains(option.group(4)));
                option = TRAILING_OPTION.matcher(rest)) {
            rest = rest.substring(0, option.start());
        }
        return rest;
    }

    private static void chooseTasks(Retry retry, SubmitLine line) {
        String throttle = line.values("-a", "--array").stream()
                .filter(tasks -> tasks.contains("%"))
                .map(tasks -> tasks.substring(tasks.indexOf('%')))
                .findFirst()
                .orElse("");
        if (retry.tasks() != null) {
            line.drop("-a", "--array");
            line.add("--array=" + retry.taskList() + throttle);
        }
    }

    /** sbatch 22.05 refuses --mem on its command line where the script has --mem-per-cpu, so the job's own option is raised. */
    private static void raiseMemory(Retry retry, SubmitLine line, boolean wrapped) {
        Changes changes = retry.changes();
        if (changes.memoryPerNodeBytes() == null) {
            return;
        }
        String option = MEMORY.stream()
                .filter(name -> !line.values("--" + name).isEmpty())
                .findFirst()
                .orElseGet(() -> memoryOption(line.scriptText()));
        if (option == null
                && !wrapped
                && line.scriptText().isEmpty()
                && retry.job().text(Field.SUBMIT_LINE) != null) {
            line.guess("The script could not be read. If it has --mem-per-cpu, raise that instead of --mem.");
        }
        Resources held = changes.before();
        String name = requireNonNullElse(
                option, held.nodes() > 1 && retry.job().flag(Field.MEM_PER_CPU) ? "mem-per-cpu" : "mem");
        long shares =
                Math.max(1, name.equals("mem") ? held.nodes() : name.equals("mem-per-cpu") ? held.cpus() : held.gpus());
        line.drop("--mem", "--mem-per-cpu", "--mem-per-gpu");
        line.add("--" + name + "=" + Changes.size((changes.totalMemoryBytes() + shares - 1) / shares));
    }

    private static @Nullable String memoryOption(String script) {
        try {
            return new SbatchScript(script, "").memoryOption();
        } catch (Failure unreadable) {
            return null;
        }
    }

    private static void avoid(List<String> hosts, SubmitLine line) {
        if (hosts.isEmpty()) {
            return;
        }
        List<String> excluded = new ArrayList<>(line.values("-x", "--exclude"));
        excluded.addAll(hosts);
        line.drop("-x", "--exclude", "-w", "--nodelist");
        line.add("--exclude=" + String.join(",", excluded));
    }
}
