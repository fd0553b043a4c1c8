package jobeff.cli.command;

import java.util.EnumSet;
import java.util.Set;
import jobeff.analysis.Runs;
import jobeff.analysis.Scan;
import jobeff.analysis.Summary;
import jobeff.cli.Environment;
import jobeff.column.Catalogue;
import jobeff.column.SummaryColumns;
import jobeff.model.Label;
import jobeff.view.SummaryView;

public final class SummaryCommand extends MetricCommand {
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
        Session session = new Session(environment, this, EnumSet.allOf(Label.class), Set.of());
        Runs runs = session.read();
        Scan<Summary> scan = session.scan(runs, Summary::new);
        return write(session, SummaryView.of(scan, context(session, runs)), prefix, session.stamp(scan));
    }
}
