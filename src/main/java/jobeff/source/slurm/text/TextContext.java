package jobeff.source.slurm.text;

import java.util.Set;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.WarningCode;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.TextOptions;
import jobeff.source.text.Row;
import jobeff.source.text.TextCache;

/** What the readers of one input's text share. */
record TextContext(Input input, TextOptions options, Set<Field> labels, EntrySink sink, RowReader.Sequence sequence) {
    RowReader reader(
            Layout layout,
            Row row,
            TextCache texts,
            EntrySink.Batch batch,
            Diagnostics diagnostics,
            RowReader.Sequence above) {
        Cells cells = new Cells(input.name(), layout, row, diagnostics, texts, options.zone());
        return new RowReader(
                layout, row, cells, new EntryReader(layout, cells, labels, options.settings()), batch, above);
    }

    /** Reports a line that is no record. A label or a shell prompt loses nothing; anything else may have been a job. */
    void stray(String text, long line, int fields, Layout layout, Diagnostics diagnostics) {
        String shown = Diagnostics.quote(text.strip());
        if (fields == layout.width()) {
            diagnostics.skip(input.name(), line, shown + " has no job id where the JobID column is");
        } else if ((fields > 1 && !text.contains("sacct "))
                || Character.isDigit(text.strip().charAt(0))) {
            diagnostics.skip(
                    input.name(),
                    line,
                    shown + " has " + fields + " fields in place of " + layout.width()
                            + (fields < layout.width() ? "; it may be cut off" : ", and no single reading"));
        } else if (text.contains("error")) {
            diagnostics.warn(
                    WarningCode.STRAY_LINE,
                    input.name(),
                    line,
                    "the input holds an error message, so it may be incomplete: " + shown);
        } else if (!text.contains("sacct")) {
            diagnostics.warn(WarningCode.IGNORED_LINE, input.name(), line, shown + " is not a record, and is ignored");
        }
    }
}
