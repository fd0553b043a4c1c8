package jobeff.analysis.workload;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import jobeff.model.Field;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * What recurs: a workflow's rule or process, or a job name without the parts that change from run to run.
 *
 * @param engine null for jobs that are submitted by hand
 */
public record Workload(String name, @Nullable WorkflowEngine engine, Steps steps) {
    /** What it takes to tell a run's workload and to diagnose it, so that every command judges a run alike. */
    public static final Set<Field> FIELDS = Set.of(Field.NAME, Field.COMMENT, Field.PROGRAM, Field.TIMELINE);

    private static final List<WorkflowEngine> ENGINES = List.of(new Snakemake(), new Nextflow());
    private static final Pattern CHANGING = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"
            + "|(?<!\\p{Alnum})(?=[a-fA-F]*+\\d)\\p{XDigit}{7,}+(?!\\p{Alnum})|\\d+");
    private static final int REMEMBERED = 50_000;
    private static final Map<String, Workload> BY_NAME = new ConcurrentHashMap<>();

    /** How many of a workflow's steps the workload has. */
    public enum Steps {
        ONE,
        /** One job runs several, and the engine adds up their resources. */
        GROUP,
        /** Any of them, since the records do not tell them apart. */
        UNNAMED
    }

    public static @Nullable WorkflowEngine engine(@Nullable String name) {
        for (WorkflowEngine engine : ENGINES) {
            if (engine.words().name().equalsIgnoreCase(name)) {
                return engine;
            }
        }
        return null;
    }

    public static @Nullable Workload of(Run run) {
        String step = run.text(Field.WORKFLOW_STEP);
        if (step != null) {
            return new Workload(step, engine(run.text(Field.WORKFLOW_ENGINE)), Steps.ONE);
        }
        String name = run.text(run.text(Field.PROGRAM) == null ? Field.NAME : Field.PROGRAM);
        for (WorkflowEngine engine : ENGINES) {
            Workload workload = engine.ofRecord(run, name);
            if (workload != null) {
                return workload;
            }
        }
        if (name == null) {
            return null;
        }
        Workload known = BY_NAME.get(name);
        if (known != null) {
            return known;
        }
        return BY_NAME.size() < REMEMBERED ? BY_NAME.computeIfAbsent(name, Workload::ofName) : ofName(name);
    }

    public static @Nullable String nameOf(Run run) {
        Workload workload = of(run);
        return workload == null ? null : workload.name;
    }

    public static Workload ofName(String name) {
        for (WorkflowEngine engine : ENGINES) {
            Workload workload = engine.ofName(name);
            if (workload != null) {
                return workload;
            }
        }
        return new Workload(withoutNumbers(name), null, Steps.ONE);
    }

    /** With # for each number, hash or UUID. */
    public static String withoutNumbers(String text) {
        return CHANGING.matcher(text).replaceAll("#");
    }

    /** What people know a run by: a workflow's rule or process with its sample, or else the job's name. */
    public static @Nullable String title(Run run) {
        Workload workload = of(run);
        String name = run.text(Field.NAME);
        if (workload == null || name == null || workload.engine == null || workload.steps == Steps.UNNAMED) {
            return name;
        }
        if (run.text(Field.WORKFLOW_STEP) != null) {
            return name.startsWith(workload.name) ? name.substring(workload.name.lastIndexOf(':') + 1) : name;
        }
        return workload.engine.title(run, workload.name, name);
    }

    /** The engine, if it takes a request for just this workload. */
    public @Nullable WorkflowEngine tunedThrough() {
        return steps == Steps.ONE ? engine : null;
    }
}
