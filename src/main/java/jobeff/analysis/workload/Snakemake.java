package jobeff.analysis.workload;

import static jobeff.model.Amount.known;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.MemorySource;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.model.Step;
import org.jspecify.annotations.Nullable;

/** How Snakemake names and retries its jobs. */
final class Snakemake implements WorkflowEngine {
    /** The Slurm plugin, from Snakemake 8 on, puts the rule into the job's comment. */
    private static final Pattern COMMENT = Pattern.compile("rule_(\\w+?)(?:_wildcards_(.*))?", Pattern.DOTALL);

    /** That plugin names all jobs after the workflow's run, with or without a prefix. */
    private static final Pattern RUN_NAME =
            Pattern.compile("((?:[\\w-]+_)?)\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private static final Pattern JOB_NAME_IN_7 = Pattern.compile("snakejob[_.](\\w+)[_.]\\d+(?:\\.sh)?");

    /** A benchmark leaves out Snakemake itself, which runs in the job too. */
    private static final long OWN_BYTES = 200 * Amount.MIB;

    @Override
    public Vocabulary words() {
        return new Vocabulary(
                "Snakemake",
                "rule",
                "rules",
                List.of(
                        "If you use a profile, apply it there: %s --script PROFILE/config.yaml --write",
                        "If you use none, write one: %s --output tuned/config.yaml",
                        "Then run: " + SnakemakeProfile.bothPasses("tuned")),
                "To compare use with requests, run Snakemake with --benchmark-extended.");
    }

    private static @Nullable Matcher comment(Run run) {
        String comment = run.text(Field.COMMENT);
        Matcher rule = comment != null && comment.startsWith("rule_") ? COMMENT.matcher(comment) : null;
        return rule != null && rule.matches() ? rule : null;
    }

    @Override
    public @Nullable Workload ofRecord(Run run, @Nullable String name) {
        Matcher rule = comment(run);
        return rule == null ? null : new Workload(rule.group(1), this, Workload.Steps.ONE);
    }

    @Override
    public @Nullable Workload ofName(String name) {
        Matcher workflowRun = RUN_NAME.matcher(name);
        if (name.length() >= 36 && workflowRun.matches()) {
            return new Workload(workflowRun.group(1) + "#", this, Workload.Steps.UNNAMED);
        }
        Matcher rule = JOB_NAME_IN_7.matcher(name);
        return rule.matches() ? new Workload(rule.group(1), this, Workload.Steps.ONE) : null;
    }

    @Override
    public String title(Run run, String step, String name) {
        Matcher rule = comment(run);
        if (rule == null) {
            return name;
        }
        return rule.group(2) == null ? step : step + " (" + rule.group(2) + ")";
    }

    @Override
    public String whyNoStep(Run run) {
        return "No advice, since it would pool all rules. Only a job's comment names its rule, and comments are not stored"
                + run.id().dialect().wording().whyNoComments() + ".";
    }

    /** A group's comment joins the names of its rules with underscores, and has no wildcards. */
    @Override
    public boolean mayBeGroup(Run run, String step) {
        return step.contains("_") && ("rule_" + step).equals(run.text(Field.COMMENT));
    }

    /** The Slurm plugin 2.7 starts each of a group's jobs as a numbered step. */
    @Override
    public boolean ranSeveral(Run run) {
        return run.steps().stream().filter(Step::numbered).count() > 1;
    }

    /** That takes Snakemake 8. The Slurm plugin's comments, and benchmarks with requests, both came after 8.0. */
    @Override
    public boolean takesLadders(Run run) {
        return run.text(Field.WORKFLOW_STEP) != null
                ? known(run.job().requested().cpus())
                : comment(run) != null;
    }

    @Override
    public boolean cpusFollowAttempt() {
        return false;
    }

    @Override
    public long overhead(Resource resource, Run run) {
        return resource == Resource.MEMORY && run.used().memorySource() == MemorySource.SNAKEMAKE ? OWN_BYTES : 0;
    }

    @Override
    public List<String> lines(TunedStep step) {
        return SnakemakeProfile.lines(List.of(step));
    }

    @Override
    public List<String> file(List<TunedStep> steps, @Nullable Path path) {
        return SnakemakeProfile.file(steps, path);
    }
}
