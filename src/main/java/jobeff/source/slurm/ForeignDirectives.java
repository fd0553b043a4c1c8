package jobeff.source.slurm;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Failure;
import jobeff.model.Resource;
import org.jspecify.annotations.Nullable;

/** A script's {@code #PBS} and {@code #BSUB} lines. sbatch reads them even below the first command, and they override {@code #SBATCH}. */
final class ForeignDirectives {
    private static final Map<Resource, Pattern> REQUESTS = Map.of(
            Resource.CPUS,
            Pattern.compile("^#PBS.*\\b(?:ppn|mpiprocs)=|^#BSUB.*\\s-n"),
            Resource.MEMORY,
            Pattern.compile("^#PBS.*\\bmem=|^#BSUB.*\\s-M"),
            Resource.TIME,
            Pattern.compile("^#PBS.*\\b(?:walltime|p?cput)=|^#BSUB.*\\s-W"));
    private static final Pattern NAME = Pattern.compile("^(?:#PBS.*\\s-N|#BSUB.*\\s-J)\\s*+[\"']?([^\\s\"']+)");

    /** sbatch stops looking after so many lines that are no comments. */
    private static final int MOST_OTHER_LINES = 100;

    private final Map<Resource, Integer> lines = new EnumMap<>(Resource.class);
    private @Nullable String name;

    ForeignDirectives(String script) {
        List<String> all = linesRead(script);
        // One #BSUB line makes sbatch pass over all #PBS lines.
        String mark = all.stream().anyMatch(line -> line.startsWith("#BSUB")) ? "#BSUB" : "#PBS";
        for (int at = 0; at < all.size(); at++) {
            if (!all.get(at).startsWith(mark)) {
                continue;
            }
            int number = at + 1;
            String line = all.get(at).split("\\s#", 2)[0];
            REQUESTS.forEach((resource, request) -> {
                if (request.matcher(line).lookingAt()) {
                    lines.put(resource, number);
                }
            });
            Matcher named = NAME.matcher(line);
            name = named.lookingAt() ? named.group(1) : name;
        }
    }

    private static List<String> linesRead(String script) {
        List<String> all = script.lines().toList();
        int end = 0;
        for (int others = 0; end < all.size() && others <= MOST_OTHER_LINES; end++) {
            others += all.get(end).startsWith("#") || all.get(end).isEmpty() ? 0 : 1;
        }
        return all.subList(0, end);
    }

    @Nullable
    String jobName() {
        return name;
    }

    boolean sets(Resource resource) {
        return lines.containsKey(resource);
    }

    /** Refuses a change that one of these lines would undo. */
    void requireNoneFor(Resource resource, @Nullable Long change) {
        if (change != null && sets(resource)) {
            throw Failure.of(
                    "line " + lines.get(resource)
                            + " is for another scheduler, but sbatch obeys it over any #SBATCH line; remove it, or add '#SBATCH --ignore-pbs', and ask again");
        }
    }
}
