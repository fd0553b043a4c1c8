package jobeff.source.pbs;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Map;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.KeyedRecords;
import org.jspecify.annotations.Nullable;

/** {@code qstat -F json}, which released versions do not write as valid JSON. */
final class PbsJson {
    private static final ObjectMapper LENIENT = com.fasterxml.jackson.databind.json.JsonMapper.builder()
            .enable(
                    JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private PbsJson() {}

    /** Blanks the users' variables, in which anything may stand, by the indentation that qstat gives them. */
    private static final class WithoutVariables extends java.io.Reader {
        private final BufferedReader lines;
        private java.io.StringReader line = new java.io.StringReader("");
        private @Nullable String closing;

        WithoutVariables(Input input) {
            lines = input.text();
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int count = line.read(buffer, offset, length);
            String next = count < 0 ? lines.readLine() : null;
            if (next == null) {
                return count;
            }
            boolean inside = closing != null
                    && !next.stripTrailing().equals(closing)
                    && !next.stripTrailing().equals(closing + ",");
            int key = next.indexOf("\"Variable_List\"");
            closing = inside
                    ? closing
                    : key >= 0
                                    && next.substring(0, key).isBlank()
                                    && next.stripTrailing().endsWith("{")
                            ? next.substring(0, key) + "}"
                            : null;
            line = new java.io.StringReader(
                    (inside && !next.matches("\\s*\"PBS_O_WORKDIR\":\\s*\"[^\"]*\",?\\s*") ? "" : next) + "\n");
            return line.read(buffer, offset, length);
        }

        @Override
        public void close() {}
    }

    static void read(Input input, int start, Diagnostics diagnostics, KeyedRecords.RecordListener jobs)
            throws IOException {
        input.skipNBytes(start);
        input.nextRecord();
        String stamp = "";
        try (JsonParser parser = LENIENT.createParser(new WithoutVariables(input))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isNumeric() && "timestamp".equals(parser.currentName())) {
                    stamp = parser.getText();
                } else if (token == JsonToken.START_OBJECT
                        && parser.getParsingContext().getNestingDepth() == 3) {
                    String id = parser.currentName();
                    Map<String, String> values = KeyedRecords.flattened(LENIENT.readTree(parser));
                    values.putAll(Map.of(PbsStatus.ID, requireNonNullElse(id, ""), "timestamp", stamp));
                    jobs.take(values, parser.currentLocation().getLineNr());
                    input.nextRecord();
                }
            }
        } catch (JsonProcessingException broken) {
            diagnostics.skip(
                    input.name(),
                    broken.getLocation() == null ? 0 : broken.getLocation().getLineNr(),
                    "the JSON is broken or cut off here; the jobs before this point are kept, and plain 'qstat -f' may do better");
        }
    }
}
