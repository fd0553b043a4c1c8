package jobeff.analysis.workload;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Resource;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** How Nextflow names, retries and ends its tasks. */
final class Nextflow implements WorkflowEngine {
    private static final Pattern JOB_NAME = Pattern.compile("nf-([\\w:]+?)(?:_\\(.*)?", Pattern.DOTALL);

    /** Nextflow asks for a signal 30 seconds before the limit, which can come a minute earlier still. */
    private static final long EARLY_SIGNAL_SECONDS = 90;

    @Override
    public Vocabulary words() {
        return new Vocabulary(
                "Nextflow",
                "process",
                "processes",
                List.of("To write the file: %s --output tuned.config", "Then run: " + NextflowConfig.bothPasses(null)),
                "To compare use with requests, add process,cpus,memory,time,attempt to trace.fields, or add --with-accounting.");
    }

    /** The scheduler may have cut the job's name, or run the process's name and the task's tag together. */
    @Override
    public @Nullable Workload ofRecord(Run run, @Nullable String name) {
        if (name == null || !name.startsWith("nf-")) {
            return null;
        }
        boolean lost =
                name.endsWith("+") ? !name.contains("(") : !run.id().dialect().keepsProcessNames();
        return lost ? new Workload("nf-#", this, Workload.Steps.UNNAMED) : null;
    }

    @Override
    public @Nullable Workload ofName(String name) {
        Matcher process = JOB_NAME.matcher(name);
        return process.matches() ? new Workload(process.group(1), this, Workload.Steps.ONE) : null;
    }

    /** The scopes before a process are the same for many, and would push the sample out of a narrow column. */
    @Override
    public String title(Run run, String step, String name) {
        return step.substring(step.lastIndexOf(':') + 1)
                + name.substring("nf-".length() + step.length()).replaceFirst("^_", " ");
    }

    @Override
    public String whyNoStep(Run run) {
        return "No advice, since the jobs' names do not show their processes. Give the pipeline's trace too, with another --custom-logs.";
    }

    @Override
    public boolean cpusFollowAttempt() {
        return true;
    }

    @Override
    public boolean knownToRetry(String step) {
        return step.startsWith("NFCORE_");
    }

    @Override
    public boolean retriesOnceByDefault() {
        return true;
    }

    @Override
    public long overhead(Resource resource, Run run) {
        return resource == Resource.TIME ? EARLY_SIGNAL_SECONDS : 0;
    }

    @Override
    public List<String> lines(TunedStep step) {
        return NextflowConfig.block(step);
    }

    @Override
    public List<String> file(List<TunedStep> steps, @Nullable Path path) {
        return NextflowConfig.file(steps, path);
    }
}
