package jobeff.source.slurm;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobRequest;
import jobeff.model.Net;
import jobeff.model.Resource;
import jobeff.model.Resources;
import jobeff.model.Retry;
import org.jspecify.annotations.Nullable;

/** A Slurm job's request, which is changed with sbatch's options. */
record SlurmRequest(Job job) implements JobRequest {
    @Override
    public List<String> lines(Changes changes) {
        List<String> lines = new ArrayList<>();
        if (changes.cpus() != null) {
            lines.add(cpuLine(changes.cpus()));
        }
        if (changes.memoryPerNodeBytes() != null) {
            lines.add("#SBATCH --mem=" + Changes.size(changes.memoryPerNodeBytes()));
        }
        if (changes.timeSeconds() != null) {
            lines.add("#SBATCH --time=" + SbatchValues.clock(changes.timeSeconds()));
        }
        return lines;
    }

    /** sbatch refuses --cpus-per-task beside --cpus-per-gpu. */
    private String cpuLine(long cpus) {
        if (!cpusComeWithGpus()) {
            return "#SBATCH --cpus-per-task=" + cpus;
        }
        long gpus =
                Math.max(1, job.allocated().gpus() / Math.max(1, job.allocated().nodes()));
        return "#SBATCH --cpus-per-gpu=" + (cpus + gpus - 1) / gpus;
    }

    /**
     * With --cpus-per-gpu, ReqCPUS counts only the tasks. Twice as many CPUs may as well be whole cores of two threads, and
     * --exclusive gives all of a node's GPUs, however few were asked for.
     */
    @Override
    public boolean cpusComeWithGpus() {
        Resources asked = job.requested();
        Resources given = job.allocated();
        return given.gpus() > 0
                && given.gpus() == Amount.or(asked.gpus(), given.gpus())
                && asked.cpus() > 0
                && asked.cpus() <= given.gpus()
                && given.cpus() > asked.cpus()
                && given.cpus() % given.gpus() == 0
                && (given.cpus() > 2 * asked.cpus() || given.cpus() == given.gpus());
    }

    private String replacedForCpus() {
        if (cpusComeWithGpus()) {
            return "--cpus-per-gpu replaces the old one, and frees nothing beside --exclusive. ";
        }
        SbatchRetry submitted = new SbatchRetry(Retry.of(job));
        boolean oneTask = submitted.submittedScript() != null
                && (submitted.request().given("ntasks") + submitted.request().given("ntasks-per-node"))
                        .matches("1{0,2}");
        return oneTask ? "" : "If the script has --ntasks above 1, set it to 1 as well. ";
    }

    @Override
    public String replaced(Changes changes) {
        return changes.cpus() == null ? "" : replacedForCpus().strip();
    }

    @Override
    public List<String> overriding(Changes changes) {
        if (!requireNonNullElse(job.text(Field.SUBMIT_LINE), "").contains(" -")) {
            return List.of();
        }
        List<String> options = new ArrayList<>();
        options.addAll(changes.cpus() == null ? List.of() : List.of("cpus-per-task", "ntasks"));
        options.addAll(changes.memoryPerNodeBytes() == null ? List.of() : SbatchRetry.MEMORY);
        options.addAll(changes.timeSeconds() == null ? List.of() : List.of("time"));
        return new SbatchRetry(Retry.of(job)).typedOverScript(options);
    }

    /** sbatch refuses a script with two kinds of memory option. The record shows only those of the command line. */
    @Override
    public @Nullable String displaced(Changes changes) {
        if (changes.memoryPerNodeBytes() == null) {
            return null;
        }
        SbatchRetry submitted = new SbatchRetry(Retry.of(job));
        String line = requireNonNullElse(job.text(Field.SUBMIT_LINE), "--mem-per-cpu");
        boolean recorded = job.flag(Field.MEM_PER_CPU) && line.contains("--mem-per-cpu");
        return Stream.of("mem-per-cpu", "mem-per-gpu")
                .filter(option -> !submitted.request().given(option).isEmpty())
                .map(option -> "--" + option)
                .findFirst()
                .orElse(recorded ? "--mem-per-cpu" : null);
    }

    @Override
    public boolean wasCutAfterSubmission(Resource resource) {
        return new SbatchRetry(Retry.of(job)).wasCutAfterSubmission(resource);
    }

    @Override
    public Retry.@Nullable ShellCommand retry(Retry retry) {
        return new SbatchRetry(retry).command();
    }

    @Override
    public String retryByHand(Retry retry) {
        return new SbatchRetry(retry).byHand();
    }

    @Override
    public @Nullable List<String> work(Job submitted) {
        return SbatchRetry.work(submitted);
    }

    @Override
    public List<String> shellVariables(Job submitted) {
        return new SbatchRetry(Retry.of(submitted)).shellVariables();
    }

    @Override
    public @Nullable String partitionOfNextTry(Job submitted) {
        return new SbatchRetry(Retry.of(submitted)).request().partitionOfNextTry(submitted);
    }

    @Override
    public @Nullable File script(Job submitted) {
        return SbatchRetry.script(submitted);
    }

    @Override
    public List<String> onOneNode() {
        return List.of("#SBATCH --nodes=1 --ntasks=1 --ntasks-per-node=1");
    }

    @Override
    public @Nullable String whyNoNet() {
        if (job.allocated().nodes() > 1 || job.id().form() == JobId.Form.COMPONENT) {
            return "the net watches only one node, and the job has several, or several parts";
        }
        String line = requireNonNullElse(job.text(Field.SUBMIT_LINE), "");
        return line.matches("(?s)(\\S*/)?(srun|salloc)\\b.*")
                ? "only a batch job can be requeued"
                : SlurmNet.obstacleIn(line);
    }

    @Override
    public List<String> lines(Changes changes, Net net) {
        List<String> lines = new ArrayList<>(lines(changes));
        lines.addAll(List.of("#SBATCH --requeue", "#SBATCH --open-mode=append", SlurmNet.line(net, false)));
        return lines;
    }

    @Override
    public String whereNetGoes() {
        return "The eval line must be the script's first command. After '#!/bin/bash -l', give it jobeff's full path."
                + " Do not lower the values of an eval line that the script already has.";
    }
}
