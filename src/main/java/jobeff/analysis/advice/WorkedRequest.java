package jobeff.analysis.advice;

import java.util.Comparator;
import java.util.List;
import jobeff.model.Changes;
import jobeff.model.Note;
import jobeff.model.Resource;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** Picks, among the successes of one command, the request to go back to after a kill. */
public final class WorkedRequest {
    private WorkedRequest() {}

    /** The run with the smallest request that is above {@code tooLittle} and holds what each of them used, or else the largest above it. */
    public static @Nullable Run least(List<Run> successes, Resource resource, long tooLittle) {
        long mostUsed =
                successes.stream().mapToLong(run -> used(run, resource)).max().orElse(0);
        List<Run> larger = successes.stream()
                .filter(run -> Changes.had(run, resource) > tooLittle)
                .sorted(Comparator.comparingLong(run -> Changes.had(run, resource)))
                .toList();
        return larger.stream()
                .filter(run -> Changes.had(run, resource) >= mostUsed)
                .findFirst()
                .orElse(larger.isEmpty() ? null : larger.get(larger.size() - 1));
    }

    /** What the run is known to have needed. A peak that may be page cache shows no need. */
    public static long used(Run run, Resource resource) {
        return switch (resource) {
            case TIME -> run.job().elapsed();
            case MEMORY -> run.has(Note.PEAK_AT_LIMIT) ? 0 : run.used().nodePeakBytes();
            case CPUS, DISK -> 0;
        };
    }
}
