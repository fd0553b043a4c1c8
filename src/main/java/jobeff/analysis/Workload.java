package jobeff.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** What recurs: a workflow's rule or process, or a job name without the parts that change from run to run. */
public record Workload(String name, Changes.Workflow workflow) {
    public static final Set<Field> FIELDS = Set.of(Field.NAME, Field.COMMENT, Field.PROGRAM);

    private static final Pattern SNAKEMAKE = Pattern.compile("rule_(\\w+?)(?:_wildcards_.*)?", Pattern.DOTALL);
    private static final Pattern NEXTFLOW = Pattern.compile("nf-([\\w:]+?)(?:_\\(.*)?", Pattern.DOTALL);
    private static final Pattern SNAKEMAKE_7 = Pattern.compile("snakejob[_.](\\w+)[_.]\\d+(?:\\.sh)?");
    /** The Slurm plugin names all jobs after the run, with or without a prefix. */
    private static final Pattern SNAKEMAKE_RUN =
            Pattern.compile("(?:[\\w-]+_)?\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private static final Pattern CHANGING = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"
            + "|(?<!\\p{Alnum})(?=[a-fA-F]*+\\d)\\p{XDigit}{7,}+(?!\\p{Alnum})|\\d+");
    private static final int REMEMBERED = 50_000;
    private static final Map<String, Workload> BY_NAME = new ConcurrentHashMap<>();

    public static @Nullable Workload of(Run run) {
        String step = run.text(Field.WORKFLOW_STEP);
        if (step != null) {
            return new Workload(
                    step,
                    "snakemake".equals(run.text(Field.WORKFLOW_ENGINE))
                            ? Changes.Workflow.SNAKEMAKE
                            : Changes.Workflow.NEXTFLOW);
        }
        String comment = run.text(Field.COMMENT);
        if (comment != null && comment.startsWith("rule_")) {
            Matcher rule = SNAKEMAKE.matcher(comment);
            if (rule.matches()) {
                return new Workload(rule.group(1), Changes.Workflow.SNAKEMAKE);
            }
        }
        String name = run.text(run.text(Field.PROGRAM) == null ? Field.NAME : Field.PROGRAM);
        if (name == null) {
            return null;
        } else if (name.startsWith("nf-")
                && (name.endsWith("+")
                        ? !name.contains("(")
                        : !run.id().dialect().keepsProcessNames())) {
            return new Workload("nf-#", Changes.Workflow.NEXTFLOW_WITHOUT_PROCESS);
        }
        Workload workload = BY_NAME.get(name);
        if (workload == null) {
            workload = ofName(name);
            if (BY_NAME.size() < REMEMBERED) {
                BY_NAME.put(name, workload);
            }
        }
        return workload;
    }

    public static @Nullable String nameOf(Run run) {
        Workload workload = of(run);
        return workload == null ? null : workload.name;
    }

    public static Workload ofName(String name) {
        if (name.length() >= 36 && SNAKEMAKE_RUN.matcher(name).matches()) {
            return new Workload(name.substring(0, name.length() - 36) + "#", Changes.Workflow.SNAKEMAKE_WITHOUT_RULE);
        }
        Matcher rule = SNAKEMAKE_7.matcher(name);
        if (rule.matches()) {
            return new Workload(rule.group(1), Changes.Workflow.SNAKEMAKE);
        }
        Matcher process = NEXTFLOW.matcher(name);
        return process.matches()
                ? new Workload(process.group(1), Changes.Workflow.NEXTFLOW)
                : new Workload(CHANGING.matcher(name).replaceAll("#"), Changes.Workflow.NONE);
    }

    /** What people know a run by: a workflow's rule or process with its sample, or else the job's name. */
    public static @Nullable String title(Run run) {
        Workload workload = of(run);
        String name = run.text(Field.NAME);
        if (workload == null || name == null) {
            return name;
        } else if (run.text(Field.WORKFLOW_STEP) != null) {
            return name.startsWith(workload.name) ? name.substring(workload.name.lastIndexOf(':') + 1) : name;
        } else if (workload.workflow == Changes.Workflow.SNAKEMAKE
                && requireNonNullElse(run.text(Field.COMMENT), "").startsWith("rule_" + workload.name)) {
            String rest = requireNonNull(run.text(Field.COMMENT)).substring("rule_".length() + workload.name.length());
            return workload.name + (rest.isEmpty() ? "" : " (" + rest.substring("_wildcards_".length()) + ")");
        }
        // The scopes before a process are the same for many, and would push the sample out of a narrow column.
        return workload.workflow != Changes.Workflow.NEXTFLOW
                ? name
                : workload.name.substring(workload.name.lastIndexOf(':') + 1)
                        + name.substring("nf-".length() + workload.name.length())
                                .replaceFirst("^_", " ");
    }
}
