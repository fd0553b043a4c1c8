package jobeff.source.pbs;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import jobeff.model.EntrySink;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.source.KeyedRecords;
import jobeff.source.SavedFormat;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** The server's accounting log. A job's records may lie in several days' files, so what is open is kept from one to the next. */
final class PbsLog implements SavedFormat {
    private static final int TYPE = 20;
    private static final String STAMP = "\\d\\d/\\d\\d/\\d{4} \\d\\d:\\d\\d:\\d\\d";

    private final ZoneId zone;
    private final Map<String, OpenJob> open = new LinkedHashMap<>();

    /** A job that has not ended: its last Q or S line, and what has befallen it since. */
    private static final class OpenJob {
        @Nullable
        String line;

        @Nullable
        String deletion;

        boolean resized;
        boolean reported;
    }

    PbsLog(ZoneId zone) {
        this.zone = zone;
    }

    @Override
    public @Nullable Reading recognise(String head) {
        boolean likely = head.contains(";E;")
                || head.contains(";Q;")
                || head.contains(";S;")
                || head.contains(";L;")
                || head.contains(";D;");
        return !likely
                        || !Pattern.compile("(?m)^" + STAMP + ";[A-Za-z];")
                                .matcher(head)
                                .find()
                ? null
                : (input, query, sink, diagnostics) -> {
                    EntrySink.Batch batch = sink.newBatch();
                    KeyedRecords.lines(input, (text, number, whole) -> {
                        String line = text.strip();
                        int end = line.indexOf(';', TYPE + 2);
                        boolean record = end > 0 && line.charAt(TYPE - 1) == ';' && line.charAt(TYPE + 1) == ';';
                        if (record
                                && !whole
                                && !line.matches(
                                        "(?s).*(resources_used.walltime=(\\d+:\\d\\d:\\d\\d)|run_count=\\d+)")) {
                            diagnostics.skip(input.name(), number, "the last line is cut off");
                        } else if (record
                                ? !take(line.charAt(TYPE), line.substring(TYPE + 2, end), line, batch)
                                : !line.isEmpty()
                                        && (Character.isDigit(line.charAt(0)) || line.contains("resources_used"))) {
                            diagnostics.skip(input.name(), number, "it is no whole record of a job");
                        }
                    });
                    open.forEach((id, job) -> unended(id, job, batch));
                    batch.commit();
                };
    }

    private boolean take(char type, String id, String line, EntrySink.Batch batch) {
        switch (type) {
            case 'Q', 'S' -> {
                OpenJob job = new OpenJob();
                job.line = line;
                open.put(id, job);
            }
            case 'D', 'A' -> {
                OpenJob job = open.computeIfAbsent(id, absent -> new OpenJob());
                job.deletion = line;
                job.reported = false;
            }
            case 'u' -> open.computeIfAbsent(id, absent -> new OpenJob()).resized = true;
            case 'M' -> open.remove(id);
            case 'E', 'R' -> {
                return ended(type == 'R', id, line, batch);
            }
            default -> {}
        }
        return true;
    }

    private boolean ended(boolean rerun, String id, String line, EntrySink.Batch batch) {
        PbsRecord record = PbsRecord.of(id, values(line), zone);
        OpenJob before = open.remove(id);
        if (record == null || record.parent() || (rerun && !record.measured())) {
            return record != null;
        }
        if (before != null && before.resized) {
            record.note(Note.RESIZED);
        }
        JobState state = rerun
                ? JobState.REQUEUED
                : record.ending(before != null && before.deletion != null && before.deletion.charAt(TYPE) == 'D');
        // After a node failure, the R record says 0 and has only what the node last reported (OpenPBS 23.06).
        if (rerun && "0".equals(record.first("Exit_status"))) {
            record.note(Note.CPU_LOWER_BOUND);
        }
        batch.add(record.job(state, record.placed() || known(record.time("start")), record.time("end"))
                .job());
        return record.first("user") != null;
    }

    /** A job that was lost with its node, or deleted while it waited, gets no E record. */
    private void unended(String id, OpenJob job, EntrySink.Batch batch) {
        PbsRecord record = job.line == null || job.reported ? null : PbsRecord.of(id, values(job.line), zone);
        job.reported = true;
        if (record != null && job.line != null && !record.parent() && record.first("user") != null) {
            boolean started = job.line.charAt(TYPE) == 'S';
            JobState state = job.deletion == null
                    ? started ? JobState.RUNNING : JobState.PENDING
                    : started && job.deletion.endsWith(" down") ? JobState.NODE_FAIL : JobState.CANCELLED;
            // The stamps are in the server's zone, which only the line's own epoch time reveals.
            long end = job.deletion == null
                    ? UNKNOWN
                    : Notation.whole(record.time(started ? "start" : "qtime") + stamp(job.deletion) - stamp(job.line));
            batch.add(record.job(state, started, end).job());
        }
    }

    private static double stamp(String line) {
        return Notation.moment(line.substring(0, TYPE - 1), ZoneOffset.UTC);
    }

    private static Map<String, String> values(String line) {
        Map<String, String> values = new HashMap<>(64);
        int at = line.indexOf(';', TYPE + 2) + 1;
        for (int equals = line.indexOf('=', at); equals > 0; equals = line.indexOf('=', at)) {
            String key = line.substring(Math.max(at, line.lastIndexOf(' ', equals) + 1), equals);
            char quote = equals + 1 < line.length() ? line.charAt(equals + 1) : ' ';
            int closing = quote == '"' || quote == '\'' ? closing(line, key, quote, equals + 2) : -1;
            int space = line.indexOf(' ', Math.max(equals, closing));
            at = space < 0 ? line.length() : space;
            values.put(key, closing < 0 ? line.substring(equals + 1, at) : line.substring(equals + 2, closing));
        }
        return values;
    }

    /** Quotes inside a value are not escaped, so an account ends only where the key after it stands. */
    private static int closing(String line, String key, char quote, int from) {
        int end = key.equals("account") ? line.lastIndexOf(quote + " project=") : -1;
        end = end >= from ? end : line.indexOf(quote + " ", from);
        return end >= 0
                ? end
                : line.length() > from && line.charAt(line.length() - 1) == quote ? line.length() - 1 : -1;
    }
}
