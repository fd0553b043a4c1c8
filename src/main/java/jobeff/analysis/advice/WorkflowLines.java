package jobeff.analysis.advice;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Changes;

/** Advice in the words of the workflow engine that submits the jobs. Rules and processes are named by plain words. */
public final class WorkflowLines {
    private static final long FEWEST_RETRIES = 3;
    private static final long MOST_RETRIES = 10;

    private WorkflowLines() {}

    /** A complete file for {@code nextflow -c}. */
    public static List<String> nextflowFile(List<Recommendation> processes) {
        List<String> lines = new ArrayList<>(List.of("process {"));
        processes.forEach(process -> nextflowBlock(process).forEach(line -> lines.add("    " + line)));
        lines.add("}");
        return lines;
    }

    static List<String> nextflowBlock(Recommendation process) {
        Changes changes = process.changes();
        // Job names join a process's scopes with underscores, where selectors have colons.
        List<String> lines = new ArrayList<>(
                List.of("withName: '" + process.workload().name().replace("_", "[_:]") + "' {"));
        if (changes.cpus() != null) {
            lines.add("    cpus = " + changes.cpus());
        }
        if (changes.memoryPerNodeBytes() != null) {
            lines.add(scaling(
                    "memory",
                    changes.memoryPerNodeBytes(),
                    process.limits().nodeBytes(),
                    bytes -> Changes.size(bytes).replaceFirst("[MG]", ".$0B")));
        }
        if (changes.timeSeconds() != null) {
            lines.add(scaling(
                    "time",
                    changes.timeSeconds(),
                    process.limits().seconds(),
                    seconds -> seconds % 3600 == 0 ? seconds / 3600 + ".h" : seconds / 60 + ".m"));
        }
        // A kill gives 128 plus its signal, and a task that left no exit code has the largest integer.
        lines.add("    errorStrategy = { task.exitStatus > 128 ? 'retry' : 'finish' }");
        lines.add("    maxRetries = " + Math.min(MOST_RETRIES, Math.max(FEWEST_RETRIES, process.attempts() - 1)));
        lines.add("}");
        return lines;
    }

    private static String scaling(String directive, long first, long most, LongFunction<String> unit) {
        String scaled = unit.apply(first) + " * task.attempt";
        return "    " + directive + " = { "
                + (known(most) && most / (MOST_RETRIES + 1) < first
                        ? "[" + scaled + ", " + unit.apply(most) + "].min()"
                        : scaled)
                + " }";
    }

    /**
     * A profile, in the list form that Snakemake 7 reads too. The Slurm plugin prefers {@code cpus_per_task} to threads and
     * {@code mem_mb_per_cpu} to {@code mem_mb}, so a rule that sets those would ignore the others.
     */
    public static List<String> snakemakeProfile(List<Recommendation> rules) {
        List<String> threads = new ArrayList<>(List.of("set-threads:"));
        List<String> resources = new ArrayList<>(List.of("set-resources:"));
        for (Recommendation rule : rules) {
            Changes changes = rule.changes();
            String item = "  - " + rule.workload().name();
            if (changes.cpus() != null) {
                threads.add(item + "=" + changes.cpus());
                resources.add(item + ":cpus_per_task=" + changes.cpus());
            }
            if (changes.memoryPerNodeBytes() != null) {
                long mebibytes = Changes.mebibytes(changes.memoryPerNodeBytes());
                long asked = Amount.or(
                        rule.latest().job().requested().cpus(), changes.before().cpus());
                long cpus = requireNonNullElse(
                        changes.cpus(), Math.max(1, asked / rule.shape().nodeCount()));
                resources.add(item + ":mem_mb=" + mebibytes);
                resources.add(item + ":mem_mb_per_cpu=" + (mebibytes + cpus - 1) / cpus);
            }
            if (changes.timeSeconds() != null) {
                resources.add(item + ":runtime=" + changes.timeSeconds() / 60);
            }
        }
        return Stream.of(threads, resources)
                .filter(part -> part.size() > 1)
                .flatMap(List::stream)
                .toList();
    }
}
