package jobeff.view.advise;

import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.model.Changes;
import jobeff.model.Job;
import jobeff.model.JobRequest;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.report.Human;
import jobeff.view.PlainCommand;
import org.jspecify.annotations.Nullable;

/** The commands that apply advice to the scripts that the runs were submitted from. */
final class ScriptHints {
    private static final int MOST_DIRECT = 5;
    private static final int MOST_SERIES = 2;

    private final PlainCommand runs;
    private final Function<Recommendation, List<String>> options;

    /** {@code options} make 'advise' give a workload's lines. */
    ScriptHints(PlainCommand runs, Function<Recommendation, List<String>> options) {
        this.runs = runs;
        this.options = options;
    }

    /** One for each script that a record names, or else one with FILE to fill in. */
    List<String> toApply(List<Recommendation> workloads) {
        Set<String> direct = new LinkedHashSet<>();
        Set<String> series = new LinkedHashSet<>();
        for (Recommendation one : workloads) {
            List<File> scripts = one.scripts();
            if (scripts.size() == 1) {
                direct.add(toApply(one, scripts.get(0)));
            } else if (scripts.size() > 1) {
                series.add("The runs of " + name(one)
                        + " came from several scripts. If the next one does the same work: " + forNewScript(one));
            }
        }
        if (direct.isEmpty() && series.isEmpty()) {
            return workloads.stream().limit(1).map(one -> toApply(one, null)).toList();
        }
        List<String> hints = new ArrayList<>(direct.stream().limit(MOST_DIRECT).toList());
        series.stream().limit(MOST_SERIES).forEach(hints::add);
        if (direct.size() > MOST_DIRECT || series.size() > MOST_SERIES) {
            hints.add("The same command works for your other scripts.");
        }
        return hints;
    }

    /** A script that has not run gets the workload's advice only if that is named. */
    private String forNewScript(Recommendation one) {
        boolean chosen = options.apply(one).stream().anyMatch(option -> option.matches("--workload|-j"));
        return chosen
                ? command(one, null)
                : command(one, null, "--workload", one.workload().name());
    }

    private String toApply(Recommendation one, @Nullable File script) {
        return "To apply: " + command(one, script, "--write");
    }

    /** A request that was raised on the command line is still the old one in the script. */
    List<String> toCheck(List<Recommendation> all) {
        List<Recommendation> raised = all.stream()
                .filter(one -> one.workload().engine() == null
                        && !one.basis().killing().isEmpty()
                        && !editedSinceKill(one)
                        && !wasResized(lastKilled(one)))
                .toList();
        if (raised.isEmpty()) {
            return List.of();
        }
        List<String> names = raised.stream().map(ScriptHints::name).distinct().toList();
        return List.of(
                "A script may still have a request that killed a run of " + Human.few(names) + ".",
                "To check: " + command(raised.get(0), script(lastKilled(raised.get(0)))));
    }

    private static boolean wasResized(Run killed) {
        Resource resource = Diagnosis.of(killed).ending().exhausted();
        return resource != null && JobRequest.of(killed.job()).wasCutAfterSubmission(resource);
    }

    private static boolean editedSinceKill(Recommendation one) {
        Run killed = lastKilled(one);
        File script = script(killed);
        Job latest = one.latest().job();
        return script != null
                && JobRequest.editedSince(killed.job(), script)
                && JobRequest.of(latest)
                        .overriding(Changes.of(latest, one.basis().killing()::get))
                        .isEmpty();
    }

    /** The latest run, where no recent one was killed. */
    private static Run lastKilled(Recommendation one) {
        List<Run> recent = one.basis().latestRuns();
        for (int place = recent.size() - 1; place >= 0; place--) {
            Run run = recent.get(place);
            if (Diagnosis.of(run).ending().exhausted() != null) {
                return run;
            }
        }
        return one.latest();
    }

    private static String name(Recommendation one) {
        return AdviceSentences.subject(one, "unnamed jobs");
    }

    private String command(Recommendation one, @Nullable File script, String... last) {
        return runs.line(Stream.of(
                        List.of("advise"),
                        options.apply(one),
                        List.of("--script", script == null ? "FILE" : script.toString()),
                        List.of(last))
                .flatMap(List::stream)
                .toArray(String[]::new));
    }

    private static @Nullable File script(Run run) {
        return JobRequest.of(run.job()).script(run.job());
    }
}
