package jobeff.source.slurm.live;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jobeff.model.Failure;
import jobeff.source.CommandRunner;

/** Runs squeue, so that no variable in the caller's environment changes what it lists or how it prints that. */
final class Squeue {
    private Squeue() {}

    static CommandRunner.Exit run(CommandRunner runner, List<String> options, Consumer<String> eachLine) {
        List<String> command = new ArrayList<>(List.of("squeue", "--all", "--noheader"));
        command.addAll(options);
        return runner.run(
                command, pinnedVariables(), input -> input.text().lines().forEach(eachLine));
    }

    /** For a question that only adds to an answer: a squeue that is missing or silent has no lines. */
    static List<String> linesIfAny(CommandRunner runner, List<String> options) {
        List<String> lines = new ArrayList<>();
        try {
            run(runner, options, lines::add);
            return lines;
        } catch (Failure unavailable) {
            return List.of();
        }
    }

    private static Map<String, String> pinnedVariables() {
        // SLURM_CLUSTERS redirects squeue, but not sacct.
        Map<String, String> pinned = new HashMap<>(Map.of("SLURM_CLUSTERS", ""));
        Stream.of("ARRAY", "USERS", "ACCOUNT", "PARTITION", "QOS", "NAMES", "STATES", "LICENSES", "FORMAT2")
                .forEach(name -> pinned.put("SQUEUE_" + name, ""));
        pinned.put("SLURM_TIME_FORMAT", "%s");
        pinned.put("SLURM_BITSTR_LEN", "0");
        return pinned;
    }
}
