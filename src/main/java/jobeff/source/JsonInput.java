package jobeff.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Failure;

/** JSON that is read a piece at a time, within limits, and whose whole part is kept if it breaks off. */
public final class JsonInput {
    private static final int DEPTH = 64;
    private static final int PREAMBLE_LINES = 20;
    private static final Pattern OPENING =
            Pattern.compile("[ \\t]*+(?:\\{\\s*+[\"}]|\\[\\s*+(?:\\{\\s*+[\"}]|\\[|]|\\z))");

    private JsonInput() {}

    /** Walks one top-level value, at whose first token the parser stands. */
    public interface JsonReader {
        void walk(JsonParser parser) throws IOException;
    }

    /** Apart from the rest, so that recognising a file does not load Jackson. */
    private static final class Parsers {
        static final JsonFactory FACTORY = new JsonFactoryBuilder()
                .streamReadConstraints(
                        StreamReadConstraints.builder().maxNestingDepth(DEPTH).build())
                .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .build();

        private Parsers() {}

        static void read(Input input, Diagnostics diagnostics, JsonReader walker) throws IOException {
            input.nextRecord();
            long values = 0;
            try (JsonParser parser = FACTORY.createParser(new InputStreamReader(input, UTF_8))) {
                for (; parser.nextToken() != null; values++) {
                    walker.walk(parser);
                }
            } catch (StreamConstraintsException tooDeep) {
                throw Failure.of(input.name() + ": JSON is nested deeper than the limit of " + DEPTH
                        + " levels, or has an oversized name or number");
            } catch (JsonProcessingException broken) {
                String why = requireNonNullElse(broken.getOriginalMessage(), "");
                diagnostics.skip(
                        input.name(),
                        broken.getLocation() == null ? 0 : broken.getLocation().getLineNr(),
                        why.contains("end-of-input")
                                ? "the JSON is cut off; the jobs before this point are kept"
                                : "the JSON is broken " + (values > 0 ? "after its end" : "here")
                                        + ", and what follows is not read: " + Diagnostics.quote(why));
            }
        }
    }

    /** Where JSON starts, below any title or prompt; -1 if it does not. */
    public static int start(String head) {
        Matcher opening = OPENING.matcher(head);
        int at = head.length() - head.stripLeading().length();
        for (int line = 0; line < PREAMBLE_LINES; line++) {
            if (opening.region(at, head.length()).lookingAt()) {
                return at;
            }
            int next = head.indexOf('\n', at) + 1;
            // Delimited rows may hold JSON in a comment, but a title holds no delimiters.
            if (next == 0
                    || head.substring(at, next)
                            .chars()
                            .anyMatch(letter -> letter == '\u001f' || (letter == '|' && !head.contains("--json")))) {
                return -1;
            }
            at = next;
        }
        return -1;
    }

    /** Walks each top-level value, of which joined dumps and JSON Lines have many. */
    public static void read(Input input, int start, Diagnostics diagnostics, JsonReader walker) throws IOException {
        input.skipNBytes(start);
        Parsers.read(input, diagnostics, walker);
    }

    /** Apart from the parsers, since HTCondor's ads need no trees. */
    private static final class Trees {
        static final ObjectMapper MAPPER = new ObjectMapper();

        private Trees() {}
    }

    /** The value at the parser. */
    public static JsonNode tree(JsonParser parser) throws IOException {
        return Trees.MAPPER.readTree(parser);
    }

    /** A small document that is in memory. */
    public static JsonNode tree(byte[] json) throws IOException {
        try (JsonParser parser = Parsers.FACTORY.createParser(json)) {
            return parser.nextToken() == null ? MissingNode.getInstance() : tree(parser);
        }
    }
}
