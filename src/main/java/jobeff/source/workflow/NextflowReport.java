package jobeff.source.workflow;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.Reader;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.WarningCode;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.SavedFormat;
import org.jspecify.annotations.Nullable;

/** Nextflow's HTML report, whose last script holds every field of the trace, in raw units. */
final class NextflowReport implements SavedFormat {
    private static final String DATA = "window.data = ";

    /** What Nextflow, its plugins and nf-core write beside the report and the trace. */
    private static final String COMPANIONS = "(?i).*(?:timeline|dag|flowchart).*\\.(?:html|svg|png|pdf|dot|mmd|gexf)"
            + "|.*(?:params|manifest|bco).*\\.json|.*versions.*\\.(?:ya?ml|csv|tsv|txt)|.*samplesheet.*\\.(?:csv|tsv|ya?ml|json)"
            + "|.*\\.valid\\.csv|(?:pipeline_report|results_description|co2footprint_[a-z]+).*\\.(?:html|txt)";

    private final SeenTasks seen;

    NextflowReport(SeenTasks seen) {
        this.seen = seen;
    }

    @Override
    public @Nullable Reading recognise(String head) {
        return head.contains("Nextflow Workflow Report</title>")
                ? (input, query, sink, diagnostics) -> read(input, sink, diagnostics)
                : null;
    }

    @Override
    public boolean accompanies(String name, String head) {
        // A benchmark, a trace or accounting may have such a name too.
        return Pattern.matches(COMPANIONS, name.substring(name.lastIndexOf('/') + 1))
                && recognise(head) == null
                && Stream.of("h:m:s", "peak_rss", "JobID").noneMatch(head::contains);
    }

    @Override
    public void withdraw(String inputName) {
        seen.forget(inputName);
    }

    private void read(Input input, EntrySink sink, Diagnostics diagnostics) throws IOException {
        Reader page = input.text();
        if (!skipToData(page)) {
            throw Failure.of(input.name()
                    + " is a Nextflow report that ends before its tasks; give the whole file, or the run's trace");
        }
        EntrySink.Batch batch = sink.newBatch();
        boolean whole = TaskList.read(page, input, row -> {
            String fault = row.hasStatus() ? row.fault() : "a task has no status of Nextflow's";
            if (fault != null) {
                diagnostics.skip(input.name(), 0, fault);
            } else if (seen.firstInReport(input.name(), row)) {
                batch.add(row.task());
            }
        });
        batch.commit();
        if (!whole) {
            diagnostics.warn(
                    WarningCode.CUT_OFF,
                    input.name(),
                    0,
                    "the report's tasks are damaged or break off; those before that point are kept");
        }
    }

    /** Megabytes of libraries come first, in lines of any length. */
    private static boolean skipToData(Reader page) throws IOException {
        int matched = 0;
        while (matched < DATA.length()) {
            int letter = page.read();
            if (letter < 0) {
                return false;
            }
            matched = letter == DATA.charAt(matched) ? matched + 1 : 0;
        }
        return true;
    }

    /** Apart from the rest, so that recognising a file does not load Jackson. */
    private static final class TaskList {
        /** The values are escaped for JavaScript, which has {@code \'}. */
        private static final JsonFactory FACTORY = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
                .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
                .build();

        /** A report is written when the run is over, so such a task will never end. */
        private static final Set<String> UNFINISHED = Set.of("NEW", "SUBMITTED", "RUNNING");

        /** Returns whether the list was read to its end. */
        static boolean read(Reader data, Input input, Consumer<TraceRow> tasks) throws IOException {
            try (JsonParser parser = FACTORY.createParser(data)) {
                if (parser.nextToken() != JsonToken.START_OBJECT || !"trace".equals(parser.nextFieldName())) {
                    return false;
                }
                if (parser.nextToken() == JsonToken.VALUE_NULL) {
                    throw Failure.of(input.name()
                            + " is a Nextflow report with no tasks, since the run had more than report.maxTasks (10,000);"
                            + " use the run's trace, with process,cpus,memory,time,attempt in trace.fields");
                }
                while (parser.nextToken() == JsonToken.START_OBJECT) {
                    input.nextRecord();
                    tasks.accept(row(parser));
                }
                return parser.currentToken() == JsonToken.END_ARRAY;
            } catch (JsonProcessingException broken) {
                return false;
            }
        }

        private static TraceRow row(JsonParser parser) throws IOException {
            List<String> names = new ArrayList<>();
            List<String> cells = new ArrayList<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                String value = parser.getValueAsString("-");
                parser.skipChildren();
                names.add(name);
                cells.add(name.equals("status") && UNFINISHED.contains(value) ? "ABORTED" : value);
            }
            return new TraceRow(new TraceRow.TraceColumns(names), cells, ZoneOffset.UTC);
        }
    }
}
