package jobeff.source.export;

import java.util.List;
import jobeff.model.Dialect;
import jobeff.source.FileSource;
import jobeff.source.SavedFormat;
import jobeff.source.TextOptions;

/** jobeff's own exports. They hold the jobs of any other source, in that source's dialect. */
public record Exports(List<Dialect> readable) implements FileSource {
    @Override
    public List<SavedFormat> formats(TextOptions text) {
        return List.of(new ExportFormat(readable));
    }
}
