package jobeff.source.slurm;

import jobeff.model.Failure;
import jobeff.source.SavedFormat;
import org.jspecify.annotations.Nullable;

/** Refuses what seff printed. It has no times, limits or steps, and its figures are wrong for killed jobs and parallel steps. */
final class SeffText implements SavedFormat {
    @Override
    public @Nullable Reading recognise(String head) {
        if (!head.contains("Job ID:") || !(head.contains("CPU Utilized:") || head.contains("User/Group:"))) {
            return null;
        }
        return (input, query, sink, diagnostics) -> {
            throw Failure.of(input.name() + " is the output of seff, which lacks the records behind its figures;"
                    + " on the cluster, run 'jobeff JOB-ID', or save them with"
                    + " 'sacct -j JOB-ID -P --noconvert --duplicates --format=ALL'");
        };
    }
}
