package jobeff.source.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Dialect;
import jobeff.model.EntrySink;
import jobeff.source.CoveredWindow;
import jobeff.source.JsonInput;
import jobeff.source.SavedFormat;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ExportWriter} of this or any earlier release wrote. */
final class ExportFormat implements SavedFormat {
    private final List<Dialect> dialects;

    ExportFormat(List<Dialect> dialects) {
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

    @Override
    public @Nullable List<CoveredWindow> covered(String head) {
        if (!head.startsWith("{\"" + ExportWriter.MARK + "\":")
                || head.indexOf('\n') < 0
                || head.indexOf(ExportWriter.MARK, head.indexOf('\n')) >= 0) {
            return null;
        }
        try {
            JsonNode header =
                    JsonInput.tree(head.substring(0, head.indexOf('\n')).getBytes(ISO_8859_1));
            Map<String, Set<String>> scope = new TreeMap<>();
            header.path("scope")
                    .properties()
                    .forEach(limit -> scope.put(
                            limit.getKey(),
                            limit.getValue().valueStream().map(JsonNode::asText).collect(Collectors.toSet())));
            CoveredWindow whole = between(header.path("since"), header.path("until"), scope);
            List<CoveredWindow> gaps = header.path("gaps")
                    .valueStream()
                    .map(gap -> between(gap.path(0), gap.path(1), Map.of()))
                    .toList();
            // The two empty windows keep its ends, which show where its runs can be.
            return Stream.concat(
                            Stream.of(whole.since(), whole.until()).map(end -> new CoveredWindow(end, end, scope)),
                            CoveredWindow.without(List.of(whole), gaps).stream())
                    .toList();
        } catch (IOException | DateTimeException noWindow) {
            return null;
        }
    }

    private static CoveredWindow between(JsonNode since, JsonNode until, Map<String, Set<String>> scope) {
        return new CoveredWindow(
                Instant.parse(since.asText()).getEpochSecond(),
                Instant.parse(until.asText()).getEpochSecond(),
                scope);
    }
}
