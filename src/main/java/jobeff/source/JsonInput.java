package jobeff.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.function.Predicate;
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
    public interface Walker {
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

        static void read(Input input, Diagnostics diagnostics, Walker walker) throws IOException {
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
    public static void read(Input input, int start, Diagnostics diagnostics, Walker walker) throws IOException {
        input.skipNBytes(start);
        Parsers.read(input, diagnostics, walker);
    }

    /** The value at the parser, with only the members whose names pass. */
    public static JsonNode tree(JsonParser parser, Predicate<String> wanted) throws IOException {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            ObjectNode object = nodes.objectNode();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                if (wanted.test(name)) {
                    object.set(name, tree(parser, wanted));
                } else {
                    parser.skipChildren();
                }
            }
            return object;
        }
        if (token == JsonToken.START_ARRAY) {
            ArrayNode array = nodes.arrayNode();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(tree(parser, wanted));
            }
            return array;
        }
        if (token.isNumeric()) {
            return parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER || token == JsonToken.VALUE_NUMBER_FLOAT
                    ? nodes.numberNode(parser.getDoubleValue())
                    : nodes.numberNode(parser.getLongValue());
        }
        return token == JsonToken.VALUE_STRING
                ? nodes.textNode(parser.getText())
                : token.isBoolean() ? nodes.booleanNode(token == JsonToken.VALUE_TRUE) : nodes.nullNode();
    }

    /** A small document that is in memory. */
    public static JsonNode tree(byte[] json) throws IOException {
        try (JsonParser parser = Parsers.FACTORY.createParser(json)) {
            return parser.nextToken() == null ? MissingNode.getInstance() : tree(parser, name -> true);
        }
    }
}
