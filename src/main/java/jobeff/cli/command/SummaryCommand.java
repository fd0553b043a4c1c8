package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Scan;
import jobeff.analysis.Totals;
import jobeff.analysis.detail.PeriodSummary;
import jobeff.cli.option.Option;
import jobeff.cli.output.Format;
import jobeff.cli.process.Environment;
import jobeff.column.Catalogue;
import jobeff.column.SummaryColumns;
import jobeff.engine.Engine;
import jobeff.view.SummaryView;

public final class SummaryCommand extends MetricCommand {
    private final Option<Boolean> compare = flag(USUAL, "--compare", "Add the change from the period before.");

    public SummaryCommand() {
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
        Analysis<?, PeriodSummary> analysis = SummaryView.analysis(
                output.choices(),
                page(),
                page() && format() == Format.HTML,
                engine.request().zone());
        Answer<Totals> previous = compare.given()
                ? engine.previous(new Analysis<Totals, Totals>(analysis.fields(), Totals::new, Scan::totals, false))
                : null;
        Answer<PeriodSummary> answer = engine.answer(analysis);
        return write(answer, SummaryView.of(answer, previous, output.choices()), environment, prefix, answer.stamp());
    }
}
