package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.time.ZoneId;
import java.util.List;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.advice.Histories;
import jobeff.analysis.advice.Recommendation;
import jobeff.cli.Environment;
import jobeff.cli.option.Option;
import jobeff.column.AdviceColumns;
import jobeff.column.Catalogue;
import jobeff.engine.Engine;
import jobeff.model.Failure;
import jobeff.view.AdviseView;

final class AdviseCommand extends ViewCommand {
    private final Option<Double> risk =
            value(USUAL, "--risk", "PERCENT", Double.class, "Share of good runs that advice may kill (1).");
    private final Option<String> by = text(USUAL, "--by", "WHAT", "workload (default), array, name or comment.");
    private final Option<Boolean> replay = flag(USUAL, "--replay", "List the advice that each run would have had.");

    AdviseCommand() {
        super(
                "advise",
                "What should I ask for next time? Tested on your history.",
                "jobeff advise --days 30",
                "jobeff advise --name 'align*' --risk 0",
                "jobeff advise --replay --format csv");
    }

    @Override
    Catalogue<?> catalogue() {
        return replay.given() ? AdviceColumns.replay() : AdviseView.catalogue(dimension());
    }

    private Dimension dimension() {
        return WasteCommand.dimension(
                by.or("workload"), List.of(Dimension.WORKLOAD, Dimension.ARRAY, Dimension.NAME, Dimension.COMMENT));
    }

    @Override
    int show(Environment environment) {
        double percent = risk.or(Histories.USUAL_RISK * 100);
        if (!(percent >= 0 && percent <= 50)) {
            throw Failure.usage("--risk is a percentage from 0 to 50");
        }
        Dimension dimension = dimension();
        Engine engine = engine(environment);
        ZoneId zone = engine.request().zone();
        if (replay.given()) {
            Answer<List<Histories.Replay>> answer =
                    explained(engine.answer(Histories.replays(dimension, zone, percent / 100)));
            return write(answer, AdviseView.ofReplay(answer, output.choices()), environment);
        }
        Answer<List<Recommendation>> answer =
                explained(engine.answer(Histories.advice(dimension, zone, percent / 100)));
        return write(answer, AdviseView.of(answer, output.choices(), dimension, percent / 100), environment);
    }
}
