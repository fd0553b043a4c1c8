package jobeff.cli.command;

import jobeff.analysis.Answer;
import jobeff.analysis.story.PeriodSummary;
import jobeff.cli.Environment;
import jobeff.cli.output.Format;
import jobeff.column.Catalogue;
import jobeff.column.SummaryColumns;
import jobeff.engine.Engine;
import jobeff.view.SummaryView;

final class SummaryCommand extends MetricCommand {
    SummaryCommand() {
        super(
                "summary",
                "What does the whole period look like?",
                "jobeff summary --account physics --period last-month",
                "jobeff summary -a --period last-week --output week.html",
                "jobeff summary -a --days 1 --format prometheus   (or graphite)");
    }

    @Override
    Catalogue<?> catalogue() {
        return SummaryColumns.CATALOGUE;
    }

    @Override
    int show(Environment environment) {
        String prefix = metrics.prefix(name());
        Engine engine = engine(environment);
        Answer<PeriodSummary> answer = engine.answer(SummaryView.analysis(
                output.choices(),
                page(),
                page() && format() == Format.HTML,
                engine.request().zone()));
        return write(answer, SummaryView.of(answer, output.choices()), environment, prefix, answer.stamp());
    }
}
