package jobeff.view.job;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.detail.Resubmissions;
import jobeff.report.Block;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;

/** What later arrays made of the tasks that failed. */
final class RerunSentences {
    private RerunSentences() {}

    static List<Block> ofArray(Resubmissions.@Nullable LaterArrays later, long failed) {
        List<Block> blocks = new ArrayList<>();
        if (later != null && !later.possible().isEmpty()) {
            blocks.add(Block.Lines.of((later.possible().size() == 1 ? "Array " : "Arrays ") + numbers(later.possible())
                    + " may be a rerun of failed tasks, but the record does not show that the input"
                    + " was the same, so check before you run them again."));
        }
        if (later != null && !later.arrays().isEmpty()) {
            blocks.add(Block.Lines.of("Failed tasks were submitted again as " + arrays(later.arrays()) + ". Of the "
                    + Human.count(failed) + ": " + outcomes(later, failed) + "."));
        }
        return blocks;
    }

    /** For the card of one task. */
    static List<Block> ofTask(Resubmissions.@Nullable LaterArrays later) {
        if (later == null || (later.arrays().isEmpty() && later.possible().isEmpty())) {
            return List.of();
        }
        if (later.arrays().isEmpty()) {
            return List.of(Block.Lines.of("This task may have been run again in " + arrays(later.possible())
                    + ", but the record does not show that the input was the same."));
        }
        return List.of(Block.Lines.of(
                "This task was submitted again in " + arrays(later.arrays()) + ", and " + outcome(later) + "."));
    }

    private static String outcome(Resubmissions.LaterArrays later) {
        if (!later.done().isEmpty()) {
            return "succeeded there";
        }
        return later.underWay().isEmpty() ? "failed there too" : "is running or waiting there";
    }

    private static String outcomes(Resubmissions.LaterArrays later, long failed) {
        long done = later.done().cardinality();
        long underWay = later.underWay().cardinality();
        long again = later.failedAgain().cardinality();
        return Stream.of(
                        Human.count(done) + " succeeded there",
                        Human.count(underWay) + " running or waiting there",
                        Human.count(again) + " failed there too",
                        Human.count(failed - done - underWay - again) + " left to do")
                .filter(part -> !part.startsWith("0"))
                .collect(Collectors.joining(", "));
    }

    private static String arrays(List<Long> numbers) {
        return (numbers.size() == 1 ? "array " : "arrays ") + numbers(numbers);
    }

    private static String numbers(List<Long> numbers) {
        return Human.few(numbers.stream().map(String::valueOf).toList());
    }
}
