package jobeff.source.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Changes;
import jobeff.model.Dialect;
import jobeff.model.JobId;
import jobeff.model.Note;
import jobeff.model.Quirks;

/** Slurm's ids and sbatch lines, and what people who know seff should be told. */
final class SlurmDialect implements Dialect {
    private final Quirks quirks = new SlurmQuirks();

    @Override
    public String key() {
        return "SLURM";
    }

    @Override
    public String shown(JobId id) {
        return switch (id.form()) {
            case PLAIN, UNNAMED -> Long.toString(id.number());
            case TASK, PROCESS -> id.number() + "_" + id.index();
            case RANGE -> id.number() + "_[" + id.text() + "]";
            case COMPONENT -> id.number() + "+" + id.index();
        };
    }

    @Override
    public List<String> lines(Changes changes) {
        List<String> lines = new ArrayList<>();
        if (changes.cpus() != null) {
            lines.add("#SBATCH --cpus-per-task=" + changes.cpus());
        }
        if (changes.memoryPerNodeBytes() != null) {
            lines.add("#SBATCH --mem=" + Changes.size(changes.memoryPerNodeBytes()));
        }
        if (changes.timeSeconds() != null) {
            lines.add("#SBATCH --time=" + SbatchValues.clock(changes.timeSeconds()));
        }
        return lines;
    }

    @Override
    public String replaced(Changes changes) {
        return Stream.of(
                        changes.cpus() == null ? "" : "--cpus-per-task replaces -c, and an --ntasks above 1",
                        changes.memoryPerNodeBytes() == null
                                ? ""
                                : "--mem replaces --mem-per-cpu and --mem-per-gpu too (sbatch refuses both)",
                        changes.timeSeconds() == null ? "" : "--time replaces -t")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; ", "In your script, ", "."));
    }

    @Override
    public String whyNoComments() {
        return ": ask the cluster's support for AccountingStoreFlags=job_comment";
    }

    @Override
    public String resubmission(String tasks) {
        return "--array=" + tasks;
    }

    @Override
    public String sentence(Note note) {
        String aside = switch (note) {
            case CPU_NOT_RECORDED, MEMORY_NOT_RECORDED -> "seff prints 0%";
            case CPU_FROM_TRES -> "seff prints that counter, TotalCPU";
            case MEMORY_SUMS_TASKS -> "seff before 24.11 multiplies the largest task instead, and prints more";
            case TASK_MEMORY_MISSING -> "a fault of Slurm before 23.11.1";
            case CONCURRENT_STEPS -> "seff prints only the largest";
            case RESIZED -> "seff shows one segment";
            case JOBSTATS -> "so it can differ from seff";
            default -> "";
        };
        return aside.isEmpty()
                ? note.sentence()
                : note.sentence().substring(0, note.sentence().length() - 1) + " (" + aside + ").";
    }

    @Override
    public String whyNoUsage() {
        return "; that is in the steps, which sacct -X leaves out, and needs accounting to be gathered";
    }

    @Override
    public Quirks quirks() {
        return quirks;
    }
}
