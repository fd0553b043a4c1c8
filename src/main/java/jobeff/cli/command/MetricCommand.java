package jobeff.cli.command;

import java.util.List;
import java.util.Set;
import jobeff.cli.option.MetricOptions;
import jobeff.cli.option.Options;
import jobeff.cli.output.Format;

/** A command whose view can also be written as metrics. */
abstract class MetricCommand extends ViewCommand {
    final MetricOptions metrics = new MetricOptions();

    MetricCommand(String name, String purpose, String... examples) {
        super(name, purpose, examples);
    }

    @Override
    final List<Options> outputOptions() {
        return List.of(output, metrics);
    }

    @Override
    Set<Format> moreFormats() {
        return Set.of(Format.PROMETHEUS, Format.GRAPHITE);
    }
}
