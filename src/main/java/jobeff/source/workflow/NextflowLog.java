package jobeff.source.workflow;

import java.util.regex.Pattern;
import jobeff.model.Failure;
import jobeff.source.SavedFormat;
import org.jspecify.annotations.Nullable;

/** What {@code nextflow log} prints: a list of runs, or of tasks with no header. It is recognised only to say what to give instead. */
final class NextflowLog implements SavedFormat {
    /** A work directory alone, or a hash or a size among other fields. */
    private static final String TASK = "(?:/|\\w+://)[^\t|]*/\\p{XDigit}{2}/\\p{XDigit}{30}"
            + "|(?:[^|]*\t)?(?:\\p{XDigit}{2}/\\p{XDigit}{6}|[\\d.]+ [KMGT]B|CACHED)(?:\t[^|]*)?";

    @Override
    public @Nullable Reading recognise(String head) {
        String first = head.stripLeading().lines().findFirst().orElse("");
        boolean runs = first.startsWith("TIMESTAMP") && first.contains("RUN NAME");
        if (!runs && (first.indexOf('|') >= 0 || !Pattern.matches(TASK, first))) {
            return null;
        }
        return (input, query, sink, diagnostics) -> {
            throw Failure.of(
                    input.name() + " looks like the output of 'nextflow log', which does not name its tasks' fields;"
                            + " give the run's trace or HTML report, or put the fields of 'nextflow log RUN -f FIELDS' in a first line, with tabs between them");
        };
    }
}
