package jobeff.source.workflow;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import jobeff.model.EntrySink;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.SavedFormat;
import jobeff.source.TextOptions;
import jobeff.source.text.LineBlocks;
import org.jspecify.annotations.Nullable;

/** Nextflow's trace file: a row for each attempt at a task, with any fields and any separator. */
final class NextflowTrace implements SavedFormat {
    private static final Set<String> MARKS =
            Set.of("task_id", "hash", "native_id", "realtime", "%cpu", "peak_rss", "process");
    private final TextOptions options;
    private final SeenTasks seen;

    NextflowTrace(TextOptions options, SeenTasks seen) {
        this.options = options;
        this.seen = seen;
    }

    @Override
    public @Nullable Reading recognise(String head) {
        HeaderLine header = HeaderLine.find(
                head, names -> names.stream().filter(MARKS::contains).count() >= 2);
        return header == null ? null : (input, query, sink, diagnostics) -> read(input, header, sink, diagnostics);
    }

    private void read(Input input, HeaderLine header, EntrySink sink, Diagnostics diagnostics) throws IOException {
        TraceRow.TraceColumns columns = new TraceRow.TraceColumns(header.names());
        if (SpilledRows.in(header)) {
            EntrySink.Batch batch = sink.newBatch();
            new SpilledRows(header)
                    .read(input, diagnostics, cells -> add(new TraceRow(columns, cells, options.zone()), input, batch));
            batch.commit();
            return;
        }
        LineBlocks.read(input, options, diagnostics, texts -> new LineBlocks.LineParser() {
            private final EntrySink.Batch batch = sink.newBatch();

            @Override
            public @Nullable String take(LineBlocks.BlockLine line) {
                // A line comes without the blanks around it, and so without an empty first column's tab.
                List<String> cells = header.cells(line.text());
                if (header.names().get(0).isEmpty()
                        && cells.size() == header.names().size() - 1) {
                    cells = header.cells(header.separator() + line.text());
                }
                if ((line.nearTop() && line.number() < header.line()) || header.repeatedOrEmpty(cells)) {
                    return null;
                }
                return cells.size() == header.names().size()
                        ? add(new TraceRow(columns, cells, options.zone()), input, batch)
                        : "it has " + cells.size() + " fields, and the header "
                                + header.names().size();
            }

            @Override
            public void commit(long linesBefore) {
                batch.commit();
            }
        });
    }

    /** Returns why the row is skipped, or null. */
    private @Nullable String add(TraceRow row, Input input, EntrySink.Batch batch) {
        String fault = row.fault();
        if (fault == null && seen.firstInTrace(input.name(), row)) {
            batch.add(row.task());
        }
        return fault;
    }
}
