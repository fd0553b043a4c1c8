package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import jobeff.analysis.Dimension;
import jobeff.analysis.Runs;
import jobeff.analysis.Scan;
import jobeff.analysis.Workload;
import jobeff.analysis.advice.Histories;
import jobeff.cli.Environment;
import jobeff.cli.Schedulers;
import jobeff.cli.option.Option;
import jobeff.column.AdviceColumns;
import jobeff.column.Catalogue;
import jobeff.model.Failure;
import jobeff.model.Label;
import jobeff.view.AdviseView;
import jobeff.view.Context;

public final class AdviseCommand extends ViewCommand {
    private final Option<Double> risk =
            value(USUAL, "--risk", "PERCENT", Double.class, "Share of good runs that advice may kill (1).");
    private final Option<String> by = text(USUAL, "--by", "WHAT", "workload (default), array, name or comment.");
    private final Option<Boolean> replay = flag(USUAL, "--replay", "List the advice that each run would have had.");

    public AdviseCommand() {
        super(
                "advise",
                "What should I ask for next time? Tested on your history.",
                "jobeff advise --days 30",
                "jobeff advise --name 'align*' --risk 0",
                "jobeff advise --replay --format csv");
    }

    @Override
    Catalogue<?> catalogue() {
        return replay.given() ? AdviceColumns.replay() : AdviseView.catalogue(dimension(), Schedulers::lines);
    }

    private Dimension dimension() {
        return WasteCommand.dimension(
                by.or("workload"), List.of(Dimension.WORKLOAD, Dimension.ARRAY, Dimension.NAME, Dimension.COMMENT));
    }

    @Override
    int show(Environment environment) {
        double percent = risk.or(AdviseView.USUAL_RISK * 100);
        if (!(percent >= 0 && percent <= 50)) {
            throw Failure.usage("--risk is a percentage from 0 to 50");
        }
        Dimension dimension = dimension();
        Session session = new Session(environment, this, Set.of(Label.NAME, Label.COMMENT), Set.of());
        Runs runs = session.read();
        // Jobs that are in no array, or have no comment, have nothing in common through that.
        Scan<Histories> scan = session.scan(
                runs,
                () -> new Histories(run -> Optional.ofNullable(dimension.of(run, session.zone()))
                        .orElseGet(() -> dimension == Dimension.ARRAY ? run.id().shown() : Workload.nameOf(run))));
        if (scan.totals().runs() == 0) {
            session.explainEmptiness("no selected job has both started and ended");
        }
        Context context = context(session, runs);
        return write(
                session,
                replay.given()
                        ? AdviseView.ofReplay(scan, context, percent / 100)
                        : AdviseView.of(scan, context, dimension, percent / 100));
    }
}
