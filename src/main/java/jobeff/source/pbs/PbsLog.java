package jobeff.source.pbs;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Job;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.source.SavedFormat;
import jobeff.source.TextOptions;
import jobeff.source.text.LineBlocks;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** The server's accounting log. A job's records may lie in several days' files, so what is open is kept from one to the next. */
final class PbsLog implements SavedFormat {
    private static final int TYPE = 20;
    private static final String BROKEN = "it is no whole record of a job";
    private static final String STAMP = "\\d\\d/\\d\\d/\\d{4} \\d\\d:\\d\\d:\\d\\d";

    private final TextOptions options;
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

    PbsLog(TextOptions options) {
        this.options = options;
    }

    @Override
    public @Nullable Reading recognise(String head) {
        if (head.contains("Job: ")
                && Pattern.compile("(?m)^\\s*" + STAMP + "(\\.\\d+)? +[SAML] {2,}\\S")
                        .matcher(head)
                        .find()) {
            return (input, query, sink, diagnostics) -> {
                throw Failure.of(
                        input.name()
                                + " is the output of tracejob, which has only parts of a job's records; give the accounting log (server_priv/accounting) or 'qstat -fx ID'");
            };
        }
        boolean likely = Stream.of(";E;", ";Q;", ";S;", ";L;", ";D;").anyMatch(head::contains);
        if (!likely
                || !Pattern.compile("(?m)^[ \\t]*" + STAMP + ";[A-Za-z];")
                        .matcher(head)
                        .find()) {
            return null;
        }
        return (input, query, sink, diagnostics) -> {
            LineBlocks.read(input, options, diagnostics, texts -> new LogBlock(sink.newBatch()));
            EntrySink.Batch batch = sink.newBatch();
            open.forEach((id, job) -> unended(id, job, batch));
            batch.commit();
        };
    }

    /** A line about a job. {@code job} is what an E or R line gives if nothing befell the job before. */
    private record Event(
            char type, String id, String line, @Nullable Job job) {}

    /** Does the costly part of reading on its thread, and leaves what depends on earlier lines for its turn. */
    private final class LogBlock implements LineBlocks.LineParser {
        private final EntrySink.Batch batch;
        private final List<Event> events = new ArrayList<>();

        LogBlock(EntrySink.Batch batch) {
            this.batch = batch;
        }

        @Override
        public @Nullable String take(LineBlocks.BlockLine read) {
            String line = read.text();
            int end = line.indexOf(';', TYPE + 2);
            if (end < 0 || line.charAt(TYPE - 1) != ';' || line.charAt(TYPE + 1) != ';') {
                boolean title = line.startsWith("#")
                        || (read.nearTop() && !Character.isDigit(line.charAt(0)) && !line.contains("resources_used"));
                return title ? null : BROKEN;
            } else if (!read.whole()
                    && !line.matches("(?s).*(resources_used.walltime=(\\d+:\\d\\d:\\d\\d)|run_count=\\d+)")) {
                return "the last line is cut off";
            }
            char type = line.charAt(TYPE);
            String id = line.substring(TYPE + 2, end);
            Job job = null;
            if (type == 'E' || type == 'R') {
                PbsRecord record = PbsRecord.of(id, values(line), options.zone());
                // An array's parent never ran, and Torque may write an R line with nothing in it.
                boolean isRun = record != null && !record.parent() && (type == 'E' || record.measured());
                if (record == null || (isRun && (record.first("user") == null || record.first("end") == null))) {
                    return BROKEN;
                }
                job = isRun ? ended(type, record, null) : null;
            }
            events.add(new Event(type, id, line, job));
            return null;
        }

        @Override
        public void commit(long linesBefore) {
            events.forEach(event -> apply(event, batch));
            batch.commit();
        }
    }

    /** Other types are about licences, reservations and changes that do not end a run. */
    private void apply(Event event, EntrySink.Batch batch) {
        switch (event.type) {
            case 'Q', 'S' -> {
                OpenJob job = new OpenJob();
                job.line = event.line;
                OpenJob before = open.put(event.id, job);
                // An archive may hold a later day first.
                job.deletion = before != null && before.deletion != null && stamp(before.deletion) > stamp(event.line)
                        ? before.deletion
                        : null;
            }
            case 'D', 'A' -> {
                OpenJob job = open.computeIfAbsent(event.id, absent -> new OpenJob());
                job.deletion = event.line;
                job.reported = false;
            }
            case 'u' -> open.computeIfAbsent(event.id, absent -> new OpenJob()).resized = true;
            case 'M' -> open.remove(event.id);
            case 'E', 'R' -> {
                OpenJob before = open.remove(event.id);
                if (event.job != null) {
                    batch.add(
                            before == null || (before.deletion == null && !before.resized)
                                    ? event.job
                                    : ended(
                                            event.type,
                                            requireNonNull(PbsRecord.of(event.id, values(event.line), options.zone())),
                                            before));
                }
            }
            default -> {}
        }
    }

    private static Job ended(char type, PbsRecord record, @Nullable OpenJob before) {
        boolean rerun = type == 'R';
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
        return record.job(state, record.placed() || known(record.time("start")), record.time("end"))
                .job();
    }

    /** A job that was lost with its node, or deleted while it waited, gets no E record. */
    private void unended(String id, OpenJob job, EntrySink.Batch batch) {
        PbsRecord record = job.line == null || job.reported ? null : PbsRecord.of(id, values(job.line), options.zone());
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
