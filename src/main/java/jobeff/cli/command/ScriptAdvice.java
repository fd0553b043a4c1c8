package jobeff.cli.command;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import jobeff.analysis.Answer;
import jobeff.analysis.RunFilter;
import jobeff.analysis.Selection;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.workload.Workload;
import jobeff.engine.Engine;
import jobeff.model.Dialect;
import jobeff.model.Failure;
import jobeff.model.JobRequest;
import jobeff.model.Run;
import jobeff.model.ShellWords;
import jobeff.report.Human;
import jobeff.source.Diagnostics;

/** Finds the runs that speak for a script, and the advice from them. */
final class ScriptAdvice {
    private final ScriptFile file;
    private final RunsOfScript runs;
    private final boolean chose;
    private final String caller;
    private List<Run> latestRuns = List.of();
    private final Map<Dialect, Optional<String>> workloads = new ConcurrentHashMap<>();

    /** {@code chose} tells whether options chose the jobs, by name, workload or id. */
    ScriptAdvice(ScriptFile file, boolean chose, String caller) {
        this.file = file;
        this.chose = chose;
        this.caller = caller;
        runs = new RunsOfScript(file.path());
    }

    /**
     * Other scripts' runs count only where their ids were given, or where their name was and the script has no runs of its own.
     * {@code check} sees the first answer, and refuses one with no jobs.
     */
    Answer<WorkloadRuns.Advised<Recommendation>> answer(Engine all, LookBack lookBack, Consumer<Answer<?>> check) {
        RunFilter notOfOthers = new RunFilter(
                "no other script's",
                Set.of(),
                false,
                row -> !((chose || namesLike(row.run())) && runs.isOfAnother(row.run())));
        Selection asked = all.request().selection();
        Engine engine = asked.jobs().isEmpty() ? all.about(asked.with(notOfOthers), Set.of(), all.diagnostics()) : all;
        Answer<WorkloadRuns.Advised<Recommendation>> answer = lookBack.answer(engine, this::wanted);
        if (wanted(answer.result().rows()).isEmpty() && !runs.otherScripts().isEmpty()) {
            if (!chose) {
                throw neverRan(runs.otherScripts());
            }
            engine = engine.about(asked, Set.of(), all.diagnostics());
            answer = lookBack.answer(engine, this::wanted);
        }
        answer = ViewCommand.explained(answer);
        check.accept(answer);
        latestRuns = workload(answer.result().rows()).get(0).basis().latestRuns();
        return withOwnRequest(engine, lookBack, answer);
    }

    /** Goes back to the runs with the script's own request, where the latest ones had less and there are such. */
    private Answer<WorkloadRuns.Advised<Recommendation>> withOwnRequest(
            Engine engine, LookBack lookBack, Answer<WorkloadRuns.Advised<Recommendation>> answer) {
        RunFilter own = new RequestOfScript(file)
                .ownRunsIfLarger(workload(answer.result().rows()));
        if (own == null) {
            return answer;
        }
        Selection selected =
                engine.request().selection().withWindow(answer.window()).with(own);
        Answer<WorkloadRuns.Advised<Recommendation>> earlier =
                engine.about(selected, Set.of(), new Diagnostics()).answer(lookBack.analysis());
        return wanted(earlier.result().rows()).isEmpty() ? answer : earlier.withWarnings(answer.warnings());
    }

    private List<Recommendation> wanted(List<Recommendation> all) {
        return chose ? all : named(all);
    }

    /** The script's recent successes and kills that the options left out. */
    List<Run> notChosen(Engine engine, Recommendation one) {
        return chose ? runs.notChosen(engine, one.latest()) : List.of();
    }

    /** The workload's runs that hit a limit, whatever their request, where nothing that was submitted since has succeeded. */
    List<Run> openKills() {
        long lastSuccess = latestRuns.stream()
                .filter(Run::succeeded)
                .mapToLong(run -> run.job().times().submit())
                .max()
                .orElse(0);
        return latestRuns.stream()
                .filter(run -> run.failed()
                        && run.end() > lastSuccess
                        && Diagnosis.of(run).ending().exhausted() != null)
                .toList();
    }

    /** Whether the file has been written since the last of these runs was submitted from it. */
    boolean changedSince(Recommendation one) {
        return runs.isOwn(one.latest())
                && JobRequest.editedSince(one.latest().job(), file.path().toFile());
    }

    /** The answers for the one workload that is this script's. Unless the options {@code chose} the jobs, its job name does. */
    List<Recommendation> workload(List<Recommendation> all) {
        List<Recommendation> found = wanted(all);
        List<Recommendation> own =
                found.stream().filter(one -> caller.equals(one.shape().user())).toList();
        List<Recommendation> chosen = own.isEmpty() ? found : own;
        long workloads =
                chosen.stream().map(one -> one.shape().workload()).distinct().count();
        if (workloads == 0 && !all.isEmpty()) {
            file.explained(() -> file.scriptFor(all.get(0)));
        }
        if (workloads != 1) {
            throw file.unchanged(
                    workloads > 1
                            ? "the runs are of " + workloads + " workloads (" + Human.few(names(chosen))
                                    + "); choose one with --user, --name or -j"
                            : "no finished run "
                                    + (chose || all.isEmpty()
                                            ? "was selected"
                                            : "is named like " + Diagnostics.quote(jobName(all.get(0))))
                                    + "; try a longer window with --days, or choose the jobs with --name or -j");
        }
        return chosen;
    }

    private static List<String> names(List<Recommendation> answers) {
        return answers.stream()
                .map(one -> one.workload().name()
                        + (one.shape().user() == null
                                ? ""
                                : " of " + one.shape().user()))
                .distinct()
                .toList();
    }

    /** The answers for the runs that have this script's job name or, if there are none, that got another when they were submitted from it. */
    private List<Recommendation> named(List<Recommendation> all) {
        List<Recommendation> named = all.stream()
                .filter(one -> one.workload()
                        .name()
                        .equals(Workload.ofName(jobName(one)).name()))
                .toList();
        return named.isEmpty()
                ? all.stream().filter(one -> runs.isOwn(one.latest())).toList()
                : named;
    }

    /** Whether the run's workload is that of the script's jobs. May be called on any thread. */
    private boolean namesLike(Run run) {
        return workloads
                .computeIfAbsent(
                        run.id().dialect(),
                        dialect -> Optional.ofNullable(file.jobName(dialect))
                                .map(name -> Workload.ofName(name).name()))
                .filter(name -> name.equals(Workload.nameOf(run)))
                .isPresent();
    }

    /** For when the only runs with a name like its jobs' came from {@code others}. */
    private Failure neverRan(List<String> others) {
        String workload = workloads.values().stream()
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow();
        return file.unchanged("no finished run was submitted from it, only from " + Human.few(others)
                + ". Run it once or, if it does the same work, add --workload " + ShellWords.quoted(workload));
    }

    /** A script that cannot be edited still gets its lines to paste, by the name that it seems to have. */
    private String jobName(Recommendation runs) {
        String name = file.jobName(runs.latest().id().dialect());
        if (name == null) {
            throw file.unchanged("it does not name its jobs plainly; choose them with --name or -j");
        }
        return name;
    }
}
