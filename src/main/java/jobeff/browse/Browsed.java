package jobeff.browse;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import jobeff.analysis.Answer;
import jobeff.analysis.RunStore;
import jobeff.analysis.detail.RunIndex;
import jobeff.model.Failure;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Report;
import jobeff.report.Style;
import jobeff.report.text.TableReporter;
import jobeff.view.PlainCommand;

/**
 * All that the browser shows.
 *
 * @param report gives text its time zone and thresholds
 * @param card the page of a job, from its attempts
 * @param advice the page of advice for some runs
 * @param worker runs what may be slow
 */
public record Browsed(
        Answer<RunIndex.Lookup> answer,
        Report report,
        PlainCommand command,
        Function<RunStore, List<Block>> card,
        Function<RunStore, List<Block>> advice,
        boolean colour,
        Executor worker) {
    /** The blocks as text shows them. A line to paste may be longer than {@code width}. */
    List<String> lines(List<Block> blocks, int width) {
        Report page = report.with(Content.of(List::of, () -> blocks));
        String text = new TableReporter().text(page, new Style(true, colour, width, true, null, ""));
        return text.replace("\t", "    ").lines().toList();
    }

    /** A scheduler that does not answer costs one page, and the browser goes on. */
    Background<List<Block>> later(Supplier<List<Block>> page) {
        return new Background<>(
                () -> {
                    try {
                        return page.get();
                    } catch (Failure failure) {
                        return List.of(Block.Lines.of(failure.text()));
                    }
                },
                worker);
    }
}
