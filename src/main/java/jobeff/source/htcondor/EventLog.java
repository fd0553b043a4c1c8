package jobeff.source.htcondor;

import java.time.ZoneId;
import java.util.regex.Pattern;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.source.KeyedRecords;
import jobeff.source.SavedFormat;
import org.jspecify.annotations.Nullable;

/** The event log that a submit file's {@code log} names, and the ones that DAGMan keeps. */
final class EventLog implements SavedFormat {
    private static final Pattern MARK = Pattern.compile("(?m)^[ \\t]*+\\d{3} \\(\\d++\\.-?\\d++\\.-?\\d++\\) ");
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+[mK]");

    private final ZoneId zone;

    EventLog(ZoneId zone) {
        this.zone = zone;
    }

    @Override
    public @Nullable Reading recognise(String head) {
        if (head.contains("\"EventTypeNumber\"")) {
            return (input, query, sink, diagnostics) -> {
                throw Failure.of(
                        input.name() + " is an HTCondor event log in XML or JSON, and only the plain form is read;"
                                + " give the output of 'condor_history -json' instead");
            };
        }
        if (!head.contains(") ") || !MARK.matcher(head).find()) {
            return null;
        }
        return (input, query, sink, diagnostics) -> {
            EntrySink.Batch batch = sink.newBatch();
            EventReader reader = new EventReader(input, zone, batch, diagnostics);
            KeyedRecords.lines(input, (line, number, whole) -> reader.take(plain(line), number));
            reader.finish();
            batch.commit();
        };
    }

    /** Without what a terminal or a mail program adds to pasted text. */
    private static String plain(String line) {
        String uncoloured =
                line.indexOf('\u001b') < 0 ? line : COLOUR.matcher(line).replaceAll("");
        return uncoloured.replace('\u00a0', ' ').strip();
    }
}
