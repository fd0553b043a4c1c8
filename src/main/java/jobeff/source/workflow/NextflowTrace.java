package jobeff.source.workflow;

import java.util.List;
import java.util.Set;
import jobeff.model.EntrySink;
import jobeff.source.SavedFormat;
import jobeff.source.TextOptions;
import jobeff.source.text.LineBlocks;
import org.jspecify.annotations.Nullable;

/** Nextflow's trace file: a row for each attempt at a task, with any fields and any separator. */
final class NextflowTrace implements SavedFormat {
    private static final Set<String> MARKS =
            Set.of("task_id", "hash", "native_id", "realtime", "%cpu", "peak_rss", "process");
    private final TextOptions options;

    NextflowTrace(TextOptions options) {
        this.options = options;
    }

    @Override
    public @Nullable Reading recognise(String head) {
        HeaderLine header = HeaderLine.find(
                head, names -> names.stream().filter(MARKS::contains).count() >= 2);
        return header == null
                ? null
                : (input, query, sink, diagnostics) -> {
                    TraceRow.TraceColumns columns = new TraceRow.TraceColumns(header.names());
                    // Either field is written with its line breaks, so such a row goes on over several lines.
                    boolean spills =
                            header.names().contains("script") || header.names().contains("env");
                    LineBlocks.read(input, options, diagnostics, texts -> new LineBlocks.LineParser() {
                        private final EntrySink.Batch batch = sink.newBatch();

                        @Override
                        public @Nullable String take(LineBlocks.BlockLine line) {
                            List<String> cells = header.cells(line.text());
                            if ((line.nearTop() && line.number() < header.line()) || header.repeatedOrEmpty(cells)) {
                                return null;
                            }
                            TraceRow row = new TraceRow(columns, cells, options.zone());
                            if (cells.size() != header.names().size() && !(spills && row.hasStatus())) {
                                return spills
                                        ? null
                                        : "it has " + cells.size() + " fields, and the header "
                                                + header.names().size();
                            }
                            String fault = row.fault();
                            if (fault == null) {
                                batch.add(row.task());
                            }
                            return fault;
                        }

                        @Override
                        public void commit(long linesBefore) {
                            batch.commit();
                        }
                    });
                };
    }
}
