package jobeff.notify;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.time.ZoneId;
import java.util.Collection;
import java.util.stream.Stream;
import jobeff.analysis.rules.Rule;
import jobeff.analysis.workload.Workload;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.report.Human;
import org.apache.commons.lang3.StringUtils;

/** Names a job in a mail, with the figures of each rule that it breaks. */
final class JobLines {
    private static final int LONGEST_NAME = 60;

    private JobLines() {}

    static Stream<String> of(Run run, Collection<Rule> rules, ZoneId zone) {
        String name = StringUtils.abbreviate(requireNonNullElse(Workload.title(run), ""), LONGEST_NAME);
        String title = Human.printable(("job " + run.id().label() + " " + name).strip()) + day(run, zone);
        return Stream.concat(
                Stream.of(title),
                rules.stream().map(rule -> "  " + figures(run, rule)).distinct());
    }

    private static String day(Run run, ZoneId zone) {
        long when = run.counted() ? run.end() : run.job().times().start();
        if (!known(when)) {
            return "";
        }
        return (run.counted() ? ", ended " : ", started ")
                + Human.time(when, zone).substring(0, 10);
    }

    private static String figures(Run run, Rule rule) {
        Resources held = run.job().allocated();
        String time = Human.span(run.job().elapsed());
        return switch (rule.unit()) {
            case GIB_HOURS -> memory(run) + ", for " + time;
            case LIMIT_CORE_HOURS ->
                "asked for " + Human.span(run.job().times().limit()) + " and took " + time + ", on "
                        + Human.count(held.cpus(), "CPU");
            case GPU_HOURS -> "held " + Human.count(held.gpus(), "GPU") + " for " + time + ", " + gpuUse(run);
            case RUNS -> "ran for " + time;
            case CORE_HOURS ->
                "held " + Human.count(held.cpus(), "CPU") + (held.nodes() > 1 ? " on " + held.nodes() + " nodes" : "")
                        + " for " + time + outcome(run, rule);
        };
    }

    private static String memory(Run run) {
        long peak = requireNonNull(run.used().peakBytes());
        long nodes = run.job().allocated().nodes();
        if (nodes <= 1) {
            return "asked for " + Human.shortBytes(run.request()) + " and used at most " + Human.shortBytes(peak);
        }
        long fullest = run.used().nodePeakBytes();
        // Where a scheduler records only the sum, that sum stands in for the fullest node.
        String use = known(fullest) && fullest < peak
                ? "at most " + Human.shortBytes(fullest)
                : "an average of " + Human.shortBytes(peak / nodes);
        return "asked for " + Human.shortBytes(run.request() / nodes) + " on each node and used " + use
                + " on each node";
    }

    private static String gpuUse(Run run) {
        double use = requireNonNull(run.gpuUseAtMost());
        if (run.used().gpuEfficiency() != null) {
            return Human.percent(use) + " busy";
        }
        return "with a peak use of " + Human.percent(use) + ", so at least " + Human.percent(1 - use) + " idle";
    }

    private static String outcome(Run run, Rule rule) {
        return switch (rule) {
            case TIMEOUTS -> ", and was stopped at its time limit";
            case REPEATED_FAILURES ->
                requireNonNullElse(run.exitCode(), 0L) > 0
                        ? ", and failed with exit code " + run.exitCode()
                        : ", and failed";
            default -> " and kept " + Human.number(requireNonNull(run.effectiveCpus())) + " busy";
        };
    }
}
