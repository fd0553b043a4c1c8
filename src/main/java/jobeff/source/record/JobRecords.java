package jobeff.source.record;

import java.util.List;
import jobeff.model.Dialect;
import jobeff.model.EntrySink;
import jobeff.source.FileSource;
import jobeff.source.SavedFormat;
import jobeff.source.TextOptions;
import org.jspecify.annotations.Nullable;

/** Records as saved files, alone or beside accounting. */
public final class JobRecords implements FileSource, SavedFormat {
    @Override
    public List<SavedFormat> formats(TextOptions text) {
        return List.of(this);
    }

    @Override
    public List<Dialect> dialects() {
        return List.of(RecordDialect.GIVEN);
    }

    @Override
    public @Nullable Reading recognise(String head) {
        return !head.stripLeading().startsWith(RecordText.MARK)
                ? null
                : (input, query, sink, diagnostics) -> {
                    EntrySink.Batch batch = sink.newBatch();
                    RecordText.read(input.name(), input, diagnostics)
                            .forEach(record -> batch.add(record.job(RecordDialect.GIVEN, query.fields())));
                    batch.commit();
                };
    }
}
