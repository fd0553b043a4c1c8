package jobeff.source.pbs;

import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.model.Field;
import jobeff.model.Retry;
import jobeff.model.TaskRange;
import jobeff.source.script.SubmitLine;
import org.jspecify.annotations.Nullable;

/** The qsub command that gives a job another try. */
final class PbsRetry {
    private static final SubmitLine.OptionSyntax SYNTAX = new SubmitLine.OptionSyntax(
            word -> word.substring(0, 2),
            word -> word.length() > 2 || word.equals("--") || PbsScript.FLAGS.contains(word.substring(1)) ? 0 : 1,
            option -> option.get(0).equals("--"),
            Set.of("-d"));

    private PbsRetry() {}

    /** {@code changed} has the new value of each resource that changes. */
    static Retry.@Nullable ShellCommand of(Retry retry, Map<String, String> changed) {
        SubmitLine line = new SubmitLine(retry.job(), retry.job().text(Field.SUBMIT_LINE), "qsub", SYNTAX);
        if (!line.hasCommand()) {
            return null;
        }
        line.drop("-a", "-h", "-J", "-t");
        line.dropItems("-W", Set.of("depend"));
        changed.forEach((resource, value) -> {
            line.dropItems("-l", resource.equals("select") ? Set.of("select", "mem", "ncpus") : Set.of(resource));
            line.add("-l", resource + "=" + value);
        });
        String tasks = retry.taskList();
        return tasks != null && retry.job().id().dialect().equals(Pbs.TORQUE)
                ? line.forEach("-t", List.of(tasks))
                : line.forEach(
                        "-J", retry.ranges().stream().map(PbsRetry::range).toList());
    }

    /** PBS Pro wants a range that ends after its start, so one task is a range whose step leads past its end. */
    private static String range(TaskRange.Stretch tasks) {
        return tasks.first() == tasks.last()
                ? tasks.first() + "-" + (tasks.first() + 1) + ":" + Math.max(2, tasks.stride())
                : tasks.first() + "-" + tasks.last() + (tasks.stride() > 1 ? ":" + tasks.stride() : "");
    }
}
