package jobeff.cli;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import jobeff.analysis.Dimension;
import jobeff.analysis.Runs;
import jobeff.analysis.Scan;
import jobeff.analysis.Workload;
import jobeff.analysis.advice.Histories;
import jobeff.column.AdviceColumns;
import jobeff.column.Catalogue;
import jobeff.model.Failure;
import jobeff.model.Label;
import jobeff.view.AdviseView;
import jobeff.view.Context;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "advise",
        description = "What should I ask for next time? Tested on your history.",
        footer = {
            "  jobeff advise --days 30",
            "  jobeff advise --name 'align*' --risk 0",
            "  jobeff advise --replay --format csv"
        })
final class AdviseCommand extends ViewCommand {
    @Option(
            names = "--risk",
            paramLabel = "PERCENT",
            order = 1,
            description = "Share of good runs that advice may kill (1).")
    private double risk = AdviseView.USUAL_RISK * 100;

    @Option(names = "--by", paramLabel = "WHAT", order = 2, description = "workload (default), array, name or comment.")
    private String by = "workload";

    @Option(names = "--replay", order = 3, description = "List the advice that each run would have had.")
    private boolean replay;

    @Override
    String name() {
        return "advise";
    }

    @Override
    Catalogue<?> catalogue() {
        return replay ? AdviceColumns.replay() : AdviseView.catalogue(dimension(), Schedulers::lines);
    }

    private Dimension dimension() {
        return WasteCommand.dimension(
                by, List.of(Dimension.WORKLOAD, Dimension.ARRAY, Dimension.NAME, Dimension.COMMENT));
    }

    @Override
    int show(Environment environment) {
        if (!(risk >= 0 && risk <= 50)) {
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
                replay
                        ? AdviseView.ofReplay(scan, context, risk / 100)
                        : AdviseView.of(scan, context, dimension, risk / 100));
    }
}
