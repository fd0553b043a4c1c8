package jobeff.source.workflow;

import java.util.Map;
import jobeff.model.Dialect;
import jobeff.model.JobId;
import jobeff.model.Note;
import jobeff.model.Quirks;
import jobeff.model.Wording;
import org.jspecify.annotations.Nullable;

/** The ids of tasks. One that a scheduler gave keeps that scheduler's number and index, by which its job is found. */
final class TaskDialect implements Dialect, Quirks {
    static final TaskDialect TASKS = new TaskDialect();

    private TaskDialect() {}

    /** An id that only the engine knows, such as a hash or a file's name. Tasks with the same number are compared for repeats. */
    static JobId own(String shown) {
        return new JobId(
                TASKS, JobId.Form.PLAIN, JobId.ENGINE_NUMBERS + Integer.toUnsignedLong(shown.hashCode()), 0, shown);
    }

    /** From 48, 48_2, 48.2, 48.0, 48.server or 48[2].server; null for an id of any other kind. */
    static @Nullable JobId scheduled(String id) {
        int end = endOfDigits(id, 0);
        if (end == 0 || end > 10 || (end < id.length() && "_.[".indexOf(id.charAt(end)) < 0)) {
            return null;
        }
        int indexEnd = endOfDigits(id, Math.min(id.length(), end + 1));
        boolean indexed =
                indexEnd > end + 1 && indexEnd - end < 9 && (indexEnd == id.length() || id.charAt(indexEnd) == ']');
        long index = indexed ? Long.parseLong(id, end + 1, indexEnd, 10) : 0;
        JobId.Form form = !indexed
                ? JobId.Form.PLAIN
                : index == 0 && id.charAt(end) == '.' ? JobId.Form.PROCESS : JobId.Form.TASK;
        return new JobId(TASKS, form, Long.parseLong(id, 0, end, 10), index, end == id.length() ? null : id);
    }

    private static int endOfDigits(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end;
    }

    @Override
    public String key() {
        return "WORKFLOW";
    }

    @Override
    public String shown(JobId id) {
        return id.text() == null ? Long.toString(id.number()) : id.text();
    }

    @Override
    public Quirks quirks() {
        return this;
    }

    @Override
    public boolean recordsTasks() {
        return true;
    }

    @Override
    public boolean confinesCpus() {
        return false;
    }

    @Override
    public Wording wording() {
        String why = "Snakemake samples CPU time, and misses what is used after its last sample";
        return new Wording(
                "pending",
                Wording::plainReason,
                why,
                Map.of(Note.CPU_LOWER_BOUND, "CPU time is a lower bound: " + why + "."));
    }
}
