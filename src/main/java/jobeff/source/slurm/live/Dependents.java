package jobeff.source.slurm.live;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.ShellWords;
import jobeff.model.StrandedJob;
import jobeff.source.CommandRunner;

/** The owner's jobs that wait for a job to succeed. Slurm 22.05 shows such a dependency as {@code afterok:12(failed)}. */
final class Dependents {
    private static final Pattern LINE = Pattern.compile("(\\d[\\d_+\\[\\],:-]*)(?:%\\d+(]))? ([a-z\\d:_*+(),?]+)");

    private Dependents() {}

    static List<StrandedJob> of(Job job, CommandRunner runner) {
        String user = job.text(Field.USER);
        if (user == null) {
            return List.of();
        }
        // Slurm stops at the first dependency that has failed, and leaves later ones unfulfilled. Part of an array may
        // still run.
        Pattern failed = Pattern.compile("\\b(after(?:ok|corr)):(" + job.id().number() + "(_[\\d*]+)?|" + job.rawId()
                + ")(\\+\\d+)?\\(" + (job.id().inArray() ? "failed" : "\\w+") + "\\)");
        return Squeue.linesIfAny(runner, List.of("--states=PENDING", "--user=" + user, "--format=%i %E")).stream()
                .map(LINE::matcher)
                .filter(line -> line.matches() && isStranded(line.group(3), failed))
                .map(line -> mended(line, failed))
                .toList();
    }

    /** With question marks between them, any one of the dependencies is enough. */
    private static boolean isStranded(String dependencies, Pattern failed) {
        return failed.matcher(dependencies).find()
                && !(dependencies.contains("?")
                        && failed.matcher(dependencies).replaceAll("").contains("(unfulfilled)"));
    }

    private static StrandedJob mended(Matcher line, Pattern failed) {
        String id = line.group(1) + requireNonNullElse(line.group(2), "");
        String dependencies =
                failed.matcher(line.group(3)).replaceAll("$1:NEW_ID$4").replaceAll("_\\*|\\(\\w+\\)", "");
        return new StrandedJob(
                id,
                "scontrol update JobId=" + ShellWords.quoted(id) + " Dependency=" + ShellWords.quoted(dependencies));
    }
}
