package jobeff.source.htcondor;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import jobeff.model.EntrySink;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.JsonInput;
import jobeff.source.SavedFormat;
import org.jspecify.annotations.Nullable;

/** Job ads from {@code -json} or {@code -jsonl}. */
final class CondorJson implements SavedFormat {
    private static final Pattern MARK =
            Pattern.compile("(?i)\"(?:ClusterId|GlobalJobId|JobStatus)\"\\s*:|\\A\\s*\\[\\s*]?\\s*\\z");

    @Override
    public @Nullable Reading recognise(String head) {
        if (head.strip().equals("All queues are empty")) {
            return (input, query, sink, diagnostics) -> {};
        }
        int start = JsonInput.start(head);
        if (start < 0 || !MARK.matcher(head).find()) {
            return null;
        }
        return (input, query, sink, diagnostics) -> {
            EntrySink.Batch batch = sink.newBatch();
            JsonInput.read(input, start, diagnostics, new Ads(input, batch, diagnostics)::read);
            batch.commit();
        };
    }

    private static final class Ads {
        private static final int REMEMBERED = 10_000;

        private final Input input;
        private final EntrySink.Batch batch;
        private final Diagnostics diagnostics;
        /** Saves folding the letter case of every name of every ad. */
        private final Map<String, Optional<Attribute>> spellings = new HashMap<>();

        Ads(Input input, EntrySink.Batch batch, Diagnostics diagnostics) {
            this.input = input;
            this.batch = batch;
            this.diagnostics = diagnostics;
        }

        void read(JsonParser parser) throws IOException {
            if (parser.currentToken() == JsonToken.START_ARRAY) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    read(parser);
                }
                return;
            }
            long line = parser.currentLocation().getLineNr();
            Ad ad = new Ad();
            boolean object = parser.currentToken() == JsonToken.START_OBJECT;
            for (String name = object ? parser.nextFieldName() : null; name != null; name = parser.nextFieldName()) {
                JsonToken token = parser.nextToken();
                Optional<Attribute> attribute = attribute(name);
                if (attribute.isPresent()) {
                    ad.put(attribute.get(), literal(parser, token));
                }
                parser.skipChildren();
            }
            input.nextRecord();
            if (!AdMapping.add(ad, batch)) {
                diagnostics.skip(input.name(), line, "the ad lacks ClusterId or JobStatus");
            }
        }

        private Optional<Attribute> attribute(String name) {
            if (spellings.size() > REMEMBERED) {
                spellings.clear();
            }
            return spellings.computeIfAbsent(name, spelling -> Optional.ofNullable(Attribute.named(spelling)));
        }

        private static @Nullable Object literal(JsonParser parser, JsonToken token) throws IOException {
            if (token.isNumeric()) {
                return parser.getDoubleValue();
            }
            if (token.isBoolean()) {
                return token == JsonToken.VALUE_TRUE;
            }
            return token == JsonToken.VALUE_STRING && !parser.getText().startsWith("/Expr(") ? parser.getText() : null;
        }
    }
}
