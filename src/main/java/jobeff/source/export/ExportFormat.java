package jobeff.source.export;

import java.util.List;
import jobeff.model.Dialect;
import jobeff.model.EntrySink;
import jobeff.source.JsonInput;
import jobeff.source.SavedFormat;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ExportWriter} of this or any earlier release wrote. */
public final class ExportFormat implements SavedFormat {
    private final List<Dialect> dialects;

    public ExportFormat(List<Dialect> dialects) {
        this.dialects = dialects;
    }

    @Override
    public @Nullable Reading recognise(String head) {
        int start = JsonInput.start(head);
        if (start < 0 || !head.contains("\"" + ExportWriter.MARK + "\":")) {
            return null;
        }
        return (input, query, sink, diagnostics) -> {
            EntrySink.Batch batch = sink.newBatch();
            JsonInput.read(input, start, diagnostics, new ExportRecords(input, dialects, batch, diagnostics)::read);
            batch.commit();
        };
    }
}
