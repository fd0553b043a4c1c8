package jobeff.source.pbs;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.Retry;
import jobeff.model.TaskRange;
import jobeff.source.script.SubmitLine;
import org.jspecify.annotations.Nullable;

/** The qsub command that gives a job another try. An option on it replaces the script's own, so it carries over what the script has. */
final class PbsRetry {
    private static final SubmitLine.OptionSyntax SYNTAX = new SubmitLine.OptionSyntax(
            word -> word.substring(0, 2),
            PbsRetry::values,
            option -> option.get(0).equals("--"),
            Set.of("-d"));

    /** The server refuses these beside select. */
    private static final Set<String> JOB_WIDE = Set.of("mem", "vmem", "ncpus", "ngpus", "nodes", "host", "arch");

    private final Retry retry;
    private final SubmitLine line;
    private final @Nullable PbsScript script;

    PbsRetry(Retry retry) {
        this.retry = retry;
        line = line(retry.job());
        script = readable(line.scriptText());
    }

    /** Torque's -F holds the script's arguments. */
    private static int values(String word) {
        boolean flag = PbsScript.FLAGS.contains(word.substring(1)) && !word.equals("-F");
        return word.length() > 2 || word.equals("--") || flag ? 0 : 1;
    }

    private static @Nullable PbsScript readable(String text) {
        try {
            return text.isEmpty() ? null : new PbsScript(text);
        } catch (Failure unclear) {
            return null;
        }
    }

    static SubmitLine line(Job job) {
        return new SubmitLine(job, job.text(Field.SUBMIT_LINE), "qsub", SYNTAX);
    }

    /** Null where the record has no command line, or the script came from standard input. */
    static @Nullable List<String> work(Job job) {
        if (job.text(Field.SUBMIT_LINE) == null) {
            return null;
        }
        SubmitLine line = line(job);
        return line.hasCommand() ? line.work("-v", "-F") : null;
    }

    /** {@code changed} has the new value of each resource that changes. */
    Retry.@Nullable ShellCommand command(Map<String, String> changed) {
        if (!line.hasCommand()) {
            return null;
        }
        String arrayOption = retry.job().id().dialect().equals(Pbs.TORQUE) ? "-t" : "-J";
        String throttle =
                given(arrayOption).reduce((earlier, later) -> later).orElse("").replaceFirst("^[^%]*", "");
        line.drop("-a", "-h", "-J", "-t");
        dropDependencies();
        changed.forEach((resource, value) -> {
            if (resource.equals("select")) {
                raiseMemory(value);
            } else {
                set(resource, value);
            }
        });
        String tasks = retry.taskList();
        List<String> ranges = tasks != null && arrayOption.equals("-t")
                ? List.of(tasks)
                : retry.ranges().stream().map(PbsRetry::range).toList();
        if (ranges.size() > 1 && !throttle.isEmpty()) {
            line.guess("Each range becomes an array of its own, so " + throttle + " limits each and not their sum.");
        }
        return line.forEach(
                arrayOption, ranges.stream().map(range -> range + throttle).toList());
    }

    /** An option's values in the script, and then those on the line. */
    private Stream<String> given(String option) {
        return Stream.concat(
                script == null ? Stream.empty() : script.given(option).stream(), line.values(option).stream());
    }

    /** In {@code -W depend=afterok:1,afterany:2} the comma does not start another attribute. */
    private void dropDependencies() {
        line.dropItems("-W", key -> key.equals("depend") || key.matches("(after|before|on|runone|sync)[a-z]*:.*"));
        if (given("-W").anyMatch(value -> value.matches("(.*,)?depend=.*"))) {
            line.guess("The script has -W depend. Take that out if the jobs that it names are gone.");
        }
    }

    /** OpenPBS records a job-wide request as a select too, so only the line and the script tell which form the job used. */
    private void raiseMemory(String select) {
        List<String> asked = given("-l")
                .flatMap(list -> Stream.of(list.split("[, ]+", -1)))
                .map(pair -> pair.split("=", -1)[0])
                .toList();
        String memory = PbsForm.of(retry.job()).memory();
        String total = PbsScript.size(retry.changes().totalMemoryBytes());
        if (!asked.contains("select") && asked.stream().anyMatch(JOB_WIDE::contains)) {
            set(memory, total);
            return;
        }
        if (script == null && !asked.contains("select")) {
            line.guess("The script could not be read. If it has a job-wide request such as -l mem, give -l " + memory
                    + "=" + total + " instead of the select.");
        }
        set("select", select);
    }

    private void set(String resource, String value) {
        line.dropItems("-l", resource::equals);
        line.add("-l", resource + "=" + value);
    }

    /** PBS Pro wants a range that ends after its start, so one task is a range whose step leads past its end. */
    private static String range(TaskRange.Stretch tasks) {
        return tasks.first() == tasks.last()
                ? tasks.first() + "-" + (tasks.first() + 1) + ":" + Math.max(2, tasks.stride())
                : tasks.first() + "-" + tasks.last() + (tasks.stride() > 1 ? ":" + tasks.stride() : "");
    }
}
