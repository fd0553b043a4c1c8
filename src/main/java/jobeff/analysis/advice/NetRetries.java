package jobeff.analysis.advice;

import static jobeff.model.Amount.known;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import jobeff.analysis.RunStore;
import jobeff.model.Note;
import jobeff.model.Resource;
import jobeff.model.Run;

/**
 * A safety net requeues a killed job with a larger request, which its owner did not choose and its script does not have. Such a
 * retry counts as a run with the submitted request, so that it shows what that request should have been.
 */
final class NetRetries {
    private final List<Sample> submitted;
    private final RunStore store;
    private final Set<Long> changed = new HashSet<>();

    /** The killed attempts whose retry has not ended, by their job's id. */
    private final Map<String, Sample> open = new LinkedHashMap<>();

    /** Replaces runs in the list, which is in the order of submission. */
    NetRetries(List<Sample> submitted, RunStore store) {
        this.submitted = submitted;
        this.store = store;
        for (int place = 0; place < submitted.size(); place++) {
            if (submitted.get(place).killedFor() != null || !open.isEmpty()) {
                take(place);
            }
        }
    }

    private void take(int place) {
        Sample run = submitted.get(place);
        Run stored = store.find(run.handle());
        String id = stored.id().label();
        if (run.killedFor() != null && stored.has(Note.RETRIED)) {
            sibling(run).ifPresent(other -> giveRequest(place, other));
            open.put(id, submitted.get(place));
            return;
        }
        Sample killed = run.over() ? open.remove(id) : open.get(id);
        // A retry that was killed too shows that even the larger request is too small.
        if (killed != null && run.killedFor() == null) {
            giveRequest(place, killed);
        }
    }

    /** Slurm overwrites the time limit of an attempt that is requeued for memory. The latest run with that memory has the script's. */
    private Optional<Sample> sibling(Sample killed) {
        if (known(killed.limit())) {
            return Optional.empty();
        }
        return submitted.stream()
                .filter(run -> known(run.limit())
                        && run.nodeBytes() == killed.nodeBytes()
                        && run.shape().equals(killed.shape())
                        && !changed.contains(run.handle()))
                .reduce((earlier, later) -> later);
    }

    private void giveRequest(int place, Sample other) {
        changed.add(submitted.get(place).handle());
        submitted.set(place, submitted.get(place).askingAs(other));
    }

    /** The handles of the runs that were given another's request. */
    Set<Long> changed() {
        return changed;
    }

    /** Whether a retry is about to show the real need of a run that this request killed, and nothing else was submitted since. */
    boolean awaited(Sample request, Resource resource) {
        return open.values().stream()
                .filter(killed -> killed.killedFor() == resource && killed.asksAs(request))
                .anyMatch(killed -> submitted.stream()
                        .noneMatch(run -> run.submit() > killed.end() && !changed.contains(run.handle())));
    }
}
