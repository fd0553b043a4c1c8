package jobeff.source.slurm.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.source.CommandRunner;

/** The owner's jobs that wait for a job to succeed. Slurm 22.05 shows such a dependency as {@code afterok:12(failed)}. */
final class Dependents {
    private Dependents() {}

    static List<Long> of(Job job, CommandRunner runner) {
        String user = job.text(Field.USER);
        if (user == null || runner.find("squeue") == null) {
            return List.of();
        }
        Pattern failed = Pattern.compile("\\bafter(ok|corr):(" + job.id().number() + "(_[\\d*]+)?|" + job.rawId()
                + ")(\\+\\d+)?\\(failed\\)");
        List<Long> found = new ArrayList<>();
        try {
            runner.run(
                    List.of("squeue", "--all", "--noheader", "--states=PENDING", "--user=" + user, "--format=%F %E"),
                    SlurmQueue.pinnedVariables(),
                    input -> new BufferedReader(new InputStreamReader(input, UTF_8))
                            .lines()
                            .filter(line -> line.matches("\\d{1,10} .*") && failed.matcher(line).find())
                            // With question marks between them, any one of the dependencies is enough.
                            .filter(line -> !(line.contains("?") && line.contains("(unfulfilled)")))
                            .forEach(line -> found.add(Long.parseLong(line.substring(0, line.indexOf(' '))))));
        } catch (Failure unavailable) {
            return List.of();
        }
        return found.stream().distinct().sorted().toList();
    }
}
