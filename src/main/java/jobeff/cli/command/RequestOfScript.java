package jobeff.cli.command;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.analysis.RunFilter;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.source.JobScript;
import org.jspecify.annotations.Nullable;

/** Sets what a script asks for against the requests that its workload's runs had. */
record RequestOfScript(ScriptFile file) {
    /** The answer whose request is the script's or, if the script has been edited since, the only one that it can have come from. */
    Recommendation pick(List<Recommendation> answers) {
        return file.explained(() -> {
            List<Recommendation> same = answers.stream()
                    .filter(one -> askedAs(request(one), one.latest()))
                    .toList();
            List<Recommendation> fitting = same.isEmpty() ? forEditedScript(answers) : same;
            if (answers.size() == 1 && !answers.get(0).advice().changesSomething()) {
                return answers.get(0);
            } else if (fitting.size() != 1) {
                throw Failure.of(
                        fitting.isEmpty()
                                ? "it asks for more than its runs did, so its jobs may be larger than theirs; run it"
                                        + " once, and ask again"
                                : "its runs use several requests, and it does not show which is its own; choose the"
                                        + " jobs with -j or --name");
            }
            return answers.stream()
                    .filter(other -> rescued(other, fitting.get(0)))
                    .findFirst()
                    .orElse(fitting.get(0));
        });
    }

    /** A script that asks for more may have larger jobs. That rules out a cut, but not a raise. */
    private List<Recommendation> forEditedScript(List<Recommendation> answers) {
        List<Recommendation> fitting = answers.stream().filter(this::fits).toList();
        return fitting.isEmpty()
                ? answers.stream().filter(RequestOfScript::onlyRaises).toList()
                : fitting;
    }

    private static boolean onlyRaises(Recommendation one) {
        return one.advice().has(Reason.KILLED)
                && Stream.of(Resource.values())
                        .noneMatch(resource -> one.advice().of(resource).lowers());
    }

    /**
     * Selects the runs with just the script's request, if it asks for more than any answer's runs did. So it does after its waiting
     * jobs were resized. Null where there is no need, or the script cannot be read.
     */
    @Nullable
    RunFilter ownRunsIfLarger(List<Recommendation> answers) {
        try {
            JobScript.ScriptRequest asked = request(answers.get(0));
            return answers.stream().anyMatch(this::fits)
                    ? null
                    : new RunFilter("the script's request", Set.of(), false, run -> askedAs(asked, run.run()));
        } catch (Failure unreadable) {
            return null;
        }
    }

    private static boolean askedAs(JobScript.ScriptRequest asked, Run run) {
        return near(asked.cpus(), cpus(run))
                && near(asked.memoryBytes(), run.request())
                && near(asked.limit(), run.job().times().limit());
    }

    /** Whether a larger request has been seen to work where one keeps killing runs, which is better than a guess at a raise. */
    private static boolean rescued(Recommendation larger, Recommendation killed) {
        return larger.shape().equals(killed.shape())
                && larger.basis().killing().entrySet().stream()
                        .anyMatch(kill -> killed.advice().of(kill.getKey()).reason() == Reason.KILLED
                                && kill.getValue() >= killed.changes().before(kill.getKey())
                                && larger.basis().measured().getOrDefault(kill.getKey(), 0L) > 0);
    }

    private JobScript.ScriptRequest request(Recommendation one) {
        return file.scriptFor(one).request(one.latest().job());
    }

    /** Whether the script asks for no more than the answer's runs did, or than they are advised to. */
    private boolean fits(Recommendation one) {
        Changes changes = one.changes();
        JobScript.ScriptRequest asked = request(one);
        Run latest = one.latest();
        return fits(asked.cpus(), cpus(latest), changes.before().cpus())
                && fits(
                        asked.memoryBytes(),
                        latest.request(),
                        Math.max(changes.before().memoryBytes(), changes.totalMemoryBytes()))
                && fits(
                        asked.limit(),
                        changes.before(Resource.TIME),
                        Math.max(changes.before(Resource.TIME), requireNonNullElse(changes.timeSeconds(), UNKNOWN)));
    }

    /** A script may have gone past a raise. */
    private static boolean fits(long script, long runs, long most) {
        return near(script, runs) || script < runs || most > runs + runs / 50;
    }

    /** Schedulers round a request a little. */
    private static boolean near(long script, long runs) {
        return !known(script) || script == Long.MAX_VALUE || !known(runs) || Math.abs(script - runs) <= runs / 50;
    }

    private static long cpus(Run run) {
        return Amount.or(run.job().requested().cpus(), run.job().allocated().cpus());
    }
}
