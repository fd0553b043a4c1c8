package jobeff.source.gridengine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jobeff.model.Entry;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Resources;
import jobeff.model.SchedulerSettings;

/** Reads the request of a stored job again, since the settings may have been corrected. The state that was inferred stays. */
final class StoredRequests {
    private static final String PER_JOB = " -per-job ";
    private static final int REMEMBERED = 10_000;
    private final Map<List<Object>, GridRequest> requests = new ConcurrentHashMap<>();

    Job under(SchedulerSettings settings, Job job) {
        String category = requireNonNull(job.text(Field.REQUEST_TEXT));
        String form = requireNonNullElse(job.text(Field.REQUEST_FORM), "");
        // An anonymous export has a stand-in for the text.
        if (!category.contains("-l ")) {
            return job;
        }
        if (requests.size() > REMEMBERED) {
            requests.clear();
        }
        GridRequest request = requests.computeIfAbsent(
                List.of(
                        category,
                        form,
                        settings.memoryResources(),
                        settings.gpuResources(),
                        settings.perJobResources()),
                key -> read(category, GridForm.of(job), settings));
        Resources held = request.held(job.requested().nodes(), job.requested().cpus());
        if (request.form().equals(form)
                && held.memoryBytes() == job.requested().memoryBytes()
                && held.gpus() == job.requested().gpus()) {
            return job;
        }
        return job.edit()
                .requested(held)
                .allocated(job.started() ? held : Resources.NONE)
                .set(Field.REQUEST_FORM, request.form())
                .notes(new Notes(job.notes().bits()
                                & ~Notes.NONE.with(Note.NO_MEMORY_REQUEST).bits())
                        .withIf(job.started() && !known(held.memoryBytes()), Note.NO_MEMORY_REQUEST))
                .job();
    }

    /** Live, qconf tells which resources count for the whole job, and the request keeps that too. */
    static Entry withPerJob(Entry job, List<String> resources) {
        String category = job.text(Field.REQUEST_TEXT);
        return category == null
                ? job
                : job.edit()
                        .set(Field.REQUEST_TEXT, category + PER_JOB + String.join(",", resources))
                        .build();
    }

    private static GridRequest read(String category, GridForm form, SchedulerSettings settings) {
        List<String> perJob = new ArrayList<>(settings.perJobResources());
        List<String> memory = new ArrayList<>(settings.memoryResources());
        int mark = category.lastIndexOf(PER_JOB);
        if (mark >= 0) {
            perJob.addAll(List.of(category.substring(mark + PER_JOB.length()).split(",", -1)));
            // qconf, which gave that list, may also have named a memory resource that the settings lack.
            memory.add(form.memory());
        }
        return GridRequest.ofCategory(
                category, form.environment(), new SchedulerSettings(memory, settings.gpuResources(), perJob, null));
    }
}
