package jobeff.source.slurm;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.Resources;
import jobeff.source.script.SubmitLine;
import org.jspecify.annotations.Nullable;

/** What a job's command line and its script, as that is now, ask for together. */
record SbatchRequest(SubmitLine line, Map<String, String> directives) {
    /** As sbatch splits a directive: quotes protect blanks and #, and any other # starts a comment. */
    private static final Pattern DIRECTIVE_WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|\\\\.|[^\\s#])++|#.*");

    SbatchRequest(SubmitLine line) {
        this(line, directives(line.scriptText()));
    }

    static Map<String, String> directives(String script) {
        Map<String, String> values = new HashMap<>();
        List<String> header = script.lines()
                .takeWhile(text -> text.isBlank() || text.stripLeading().startsWith("#"))
                .filter(text -> text.startsWith("#SBATCH"))
                .toList();
        for (String text : header) {
            List<String> words = DIRECTIVE_WORD
                    .matcher(text.substring("#SBATCH".length()))
                    .results()
                    .map(MatchResult::group)
                    .filter(word -> !word.startsWith("#"))
                    .map(word -> word.replaceAll("\"([^\"]*)\"|'([^']*)'|\\\\(.)", "$1$2$3"))
                    .toList();
            for (int at = 0; at < words.size(); at++) {
                for (SbatchOption option : SbatchOption.inWord(words.get(at), false)) {
                    values.put(
                            option.name(),
                            option.hasValue() || at + 1 == words.size() ? option.value() : words.get(at + 1));
                }
            }
        }
        return values;
    }

    /** The line's own value of an option, or else the script's. */
    String given(String option) {
        return line.values(option).isEmpty() ? directives.getOrDefault(option, "") : typed(option);
    }

    boolean inScript(String option) {
        return directives.containsKey(option);
    }

    String typed(String option) {
        List<String> typed = line.values(option);
        return typed.isEmpty() ? "" : typed.get(typed.size() - 1);
    }

    /** What an edited script asks for is what its owner now wants, and no longer tells what the job had. */
    boolean scriptWasEdited() {
        return !line.scriptText().isEmpty() && !line.scriptIsAsSubmitted();
    }

    /** How an edit may have changed the CPUs that the job gets beyond those that it asks for. */
    enum ExtraCpus {
        AS_BEFORE,
        PERHAPS_MORE,
        PERHAPS_FEWER
    }

    /** They come with --exclusive, or with a partition's whole cores, which at most double the CPUs. */
    ExtraCpus extraCpus(Job job) {
        long held = job.allocated().cpus();
        long asked = job.requested().cpus();
        if (!scriptWasEdited() || asked <= 0) {
            return ExtraCpus.AS_BEFORE;
        }
        boolean typed = !line.values("exclusive").isEmpty();
        boolean exclusive =
                (typed || inScript("exclusive")) && !given("exclusive").matches("user|mcs");
        if (held <= asked) {
            return exclusive && !typed ? ExtraCpus.PERHAPS_MORE : ExtraCpus.AS_BEFORE;
        }
        boolean moved = !given("partition").isEmpty() && !given("partition").equals(job.text(Field.PARTITION));
        return moved || (!exclusive && held > 2 * asked) ? ExtraCpus.PERHAPS_FEWER : ExtraCpus.AS_BEFORE;
    }

    /** The script may have been edited since, or the job resized while it waited. Whole cores or nodes can add to what is asked for. */
    long cpusOfNextTry(Job job) {
        Resources held = job.allocated();
        long tasks = count("ntasks", nodesOfNextTry(job) * count("ntasks-per-node", 1));
        long asked = tasks * count("cpus-per-task", 1);
        boolean shown = !line.scriptText().isEmpty()
                && given("cpus-per-gpu").isEmpty()
                && given("ntasks-per-gpu").isEmpty()
                && (scriptWasEdited() || !(given("cpus-per-task") + given("ntasks")).isEmpty());
        return shown && asked != job.requested().cpus() ? asked : held.cpus();
    }

    /** Of a list of partitions, Slurm may pick any, so the job's own stands for it. */
    @Nullable
    String partitionOfNextTry(Job job) {
        return scriptWasEdited() && given("partition").matches("[^,]+")
                ? given("partition")
                : job.text(Field.PARTITION);
    }

    long nodesOfNextTry(Job job) {
        long held = Math.max(1, job.allocated().nodes());
        return scriptWasEdited() ? count("nodes", held) : held;
    }

    private long count(String option, long usual) {
        return given(option).matches("[1-9]\\d{0,8}") ? Long.parseLong(given(option)) : usual;
    }
}
