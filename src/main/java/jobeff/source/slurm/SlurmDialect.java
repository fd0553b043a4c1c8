package jobeff.source.slurm;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
            lines.add("#SBATCH --time=" + clock(changes.timeSeconds()));
        }
        return lines;
    }

    static String clock(long seconds) {
        Duration time = Duration.ofSeconds(seconds);
        return String.format(
                Locale.ROOT,
                "%s%02d:%02d:%02d",
                time.toDays() > 0 ? time.toDays() + "-" : "",
                time.toHoursPart(),
                time.toMinutesPart(),
                time.toSecondsPart());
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
