package jobeff.source.slurm.json;

import java.util.stream.Stream;
import jobeff.model.EntrySink;
import jobeff.source.JsonInput;
import jobeff.source.SavedFormat;
import org.jspecify.annotations.Nullable;

/** The output of {@code sacct --json} or slurmrestd, from Slurm 21.08 on, read a job at a time. */
public final class SacctJson implements SavedFormat {
    @Override
    public @Nullable Reading recognise(String head) {
        int start = JsonInput.start(head);
        if (start < 0 || Stream.of("\"jobs\"", "\"meta\"", "\"job_id\"").noneMatch(head::contains)) {
            return null;
        }
        return (input, query, sink, diagnostics) -> {
            EntrySink.Batch batch = sink.newBatch();
            JsonJobs jobs = new JsonJobs(input, query.fields(), batch, diagnostics);
            JsonInput.read(input, start, diagnostics, jobs::readDocument);
            batch.commit();
        };
    }
}
