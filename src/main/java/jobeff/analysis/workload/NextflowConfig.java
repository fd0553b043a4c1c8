package jobeff.analysis.workload;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.analysis.workload.WorkflowEngine.TunedStep;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.JobRequest;
import jobeff.model.ShellWords;
import org.jspecify.annotations.Nullable;

/** Advice as Nextflow's configuration. */
final class NextflowConfig {
    private NextflowConfig() {}

    static String bothPasses(@Nullable Path file) {
        return "nextflow run PIPELINE -c " + (file == null ? "tuned.config" : ShellWords.quoted(file.toString()))
                + " || nextflow run PIPELINE -resume";
    }

    /** A complete file for {@code nextflow -c}. A process that stays as it is has a block too, so that neither another selector nor a later file changes it. */
    static List<String> file(List<TunedStep> processes, @Nullable Path path) {
        List<String> lines = new ArrayList<>(List.of(
                "// From 'jobeff advise', for Nextflow 24.10 and later. Run it as:",
                "//     " + bothPasses(path),
                "// The first pass gives every result, or it exits with an error. The second then runs what is missing, with the pipeline's own requests.",
                "// Each list has a request for each attempt."));
        if (processes.stream().anyMatch(one -> one.ladder().fallback() == Ladder.Fallback.UNSURE)) {
            lines.add(
                    "// The records show no retry for some processes, so their first request is meant to suffice. --retries turns retries on.");
        }
        if (processes.stream().anyMatch(TunedStep::guessedMemory)) {
            lines.add(
                    "// The trace lacks some requests, so those lists come from the use alone. Add cpus,memory,time,attempt to trace.fields.");
        }
        lines.add("workflow.failOnIgnore = true");
        lines.add("process {");
        for (TunedStep process : processes) {
            String other = processes.stream()
                    .filter(one -> leaks(process, one))
                    .map(TunedStep::name)
                    .findFirst()
                    .orElse(null);
            (other == null
                            ? block(process)
                            : List.of("// " + process.name() + " is left alone, since its selector may match " + other
                                    + " too."))
                    .forEach(line -> lines.add("    " + line));
        }
        lines.add("}");
        return lines;
    }

    /** A selector with no scope matches every use of a module, unless that use has a block with the same directives. */
    private static boolean leaks(TunedStep process, TunedStep other) {
        String name = process.name();

        return !name.contains(":")
                && writable(process)
                && writable(other)
                && other.name().contains(name)
                && Stream.<Function<Ladder, List<Long>>>of(Ladder::cpus, Ladder::nodeBytes)
                        .anyMatch(steps -> !steps.apply(process.ladder()).isEmpty()
                                && steps.apply(other.ladder()).isEmpty());
    }

    /** A use of the module that the records lack would get its time limit too, so a selector with no scope only raises it. */
    private static boolean mayLeak(TunedStep process) {
        List<Long> seconds = process.ladder().seconds();
        boolean scoped = process.name().contains(":") || process.name().startsWith("NFCORE_");
        return !scoped
                && !seconds.isEmpty()
                && seconds.get(0) <= process.latest().job().times().limit();
    }

    private static boolean writable(TunedStep process) {
        return process.name().matches("[\\w:]+");
    }

    static List<String> block(TunedStep process) {
        Ladder ladder = process.ladder();
        if (ladder.attempts() == 0 || !writable(process)) {
            return List.of();
        }
        String name = process.name();
        // Job names join a process's scopes with underscores, where selectors have colons.
        List<String> lines = new ArrayList<>(List.of("withName: '"
                + (process.latest().text(Field.WORKFLOW_STEP) == null ? name.replace("_", "[_:]") : name) + "' {"));
        directive("cpus", ladder.cpus(), Long::toString, lines);
        directive("memory", memory(process), bytes -> Changes.size(bytes).replaceFirst("[MG]", ".$0B"), lines);
        directive(
                "time",
                mayLeak(process) ? List.of() : ladder.seconds(),
                seconds -> seconds % 3600 == 0 ? seconds / 3600 + ".h" : (seconds + 59) / 60 + ".m",
                lines);
        if (ladder.fallback() == Ladder.Fallback.ADDED_RETRY) {
            lines.add("    errorStrategy = 'retry'");
        }
        if (ladder.retries() > 0) {
            lines.add("    maxRetries = " + ladder.retries());
        }
        lines.add("}");
        return lines;
    }

    /** Nextflow hands Grid Engine the directive as it is, which most sites count for each slot. */
    private static List<Long> memory(TunedStep process) {
        Ladder ladder = process.ladder();
        if (!JobRequest.of(process.latest().job()).multipliesMemory()) {
            return ladder.nodeBytes();
        }
        return IntStream.range(
                        0, ladder.cpus().isEmpty() ? 0 : ladder.nodeBytes().size())
                .mapToObj(attempt ->
                        ladder.nodeBytes().get(attempt) / ladder.cpus().get(attempt))
                .toList();
    }

    private static void directive(String name, List<Long> steps, LongFunction<String> unit, List<String> lines) {
        if (!steps.isEmpty()) {
            lines.add("    " + name + " = "
                    + (steps.stream().distinct().count() == 1
                            ? unit.apply(steps.get(0))
                            : steps.stream()
                                    .map(unit::apply)
                                    .collect(Collectors.joining(
                                            ", ", "{ [", "][Math.min(task.attempt, " + steps.size() + ") - 1] }"))));
        }
    }
}
