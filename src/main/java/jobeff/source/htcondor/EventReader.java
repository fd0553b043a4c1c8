package jobeff.source.htcondor;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.Note;
import jobeff.model.WarningCode;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import org.jspecify.annotations.Nullable;

/** Splits one event log into its events, each closed by three dots, and hands them to their jobs. */
final class EventReader {
    private static final Pattern HEADER =
            Pattern.compile("(\\d{3}) \\((-?\\d{1,10})\\.(-?\\d{1,10})\\.-?\\d+\\) +(.*)", Pattern.DOTALL);

    private record Id(long cluster, long process) {}

    private final Input input;
    private final ZoneId zone;
    private final EntrySink.Batch batch;
    private final Diagnostics diagnostics;
    private final Map<Id, LoggedJob> jobs = new LinkedHashMap<>();

    private @Nullable Matcher header;
    private final List<String> body = new ArrayList<>();
    private long firstLine;
    private long length;
    private @Nullable EventTime previous;

    EventReader(Input input, ZoneId zone, EntrySink.Batch batch, Diagnostics diagnostics) {
        this.input = input;
        this.zone = zone;
        this.batch = batch;
        this.diagnostics = diagnostics;
    }

    void take(String line, long number) {
        Matcher next = HEADER.matcher(line);
        if (next.matches()) {
            dropUnclosed();
            header = next;
            firstLine = number;
        } else if (line.equals("...")) {
            close(number);
        } else if (!line.isEmpty()) {
            length += line.length();
            if (length > Input.RECORD_BYTES) {
                throw input.tooLong();
            }
            firstLine = header == null && body.isEmpty() ? number : firstLine;
            body.add(line);
        }
    }

    private void close(long number) {
        if (header != null) {
            read(header);
        } else if (!body.isEmpty()) {
            diagnostics.skip(input.name(), number, "the event that ends here has no readable first line");
        }
        clear();
    }

    private void dropUnclosed() {
        if (header != null || (!body.isEmpty() && Character.isDigit(body.get(0).charAt(0)))) {
            diagnostics.skip(input.name(), firstLine, "the event is cut off before its closing '...'");
        } else if (!body.isEmpty()) {
            diagnostics.warn(
                    WarningCode.IGNORED_LINE,
                    input.name(),
                    firstLine,
                    Diagnostics.quote(body.get(0)) + " is not an event, and is ignored");
        }
        clear();
    }

    private void clear() {
        header = null;
        body.clear();
        length = 0;
    }

    private void read(Matcher first) {
        LogEvent.EventKind kind = LogEvent.EventKind.numbered(Integer.parseInt(first.group(1)));
        Id id = new Id(Long.parseLong(first.group(2)), Long.parseLong(first.group(3)));
        // DAGMan makes up events with cluster 0 for nodes that run nothing.
        if (kind == null || id.cluster() <= 0 || id.process() < 0) {
            return;
        }
        String rest = first.group(4);
        Matcher form = EventTime.FORM.matcher(rest);
        EventTime time = form.lookingAt() ? EventTime.of(form, zone) : null;
        if (time == null) {
            diagnostics.skip(
                    input.name(),
                    firstLine,
                    Diagnostics.quote(rest)
                            + " does not start with a time as HTCondor writes it, such as 2026-01-31 23:59:00");
            return;
        }
        if (!time.dated()) {
            diagnostics.warn(
                    WarningCode.TIME_FORMAT,
                    input.name() + " has dates with no year, so it tells how long its jobs ran, but not when");
        }
        previous = time.following(previous);
        body.add(0, rest.substring(form.end()));
        LogEvent event = new LogEvent(kind, previous, List.copyOf(body));
        if (kind == LogEvent.EventKind.TERMINATED && !LoggedJob.hasOutcome(event)) {
            diagnostics.skip(input.name(), firstLine, "the event has neither a return value nor a signal");
            return;
        }
        jobOf(id, event).take(event, why -> diagnostics.warn(WarningCode.BAD_VALUE, input.name(), firstLine, why));
    }

    /** A second submission of an id is another job, or the same one in logs that were joined. */
    private LoggedJob jobOf(Id id, LogEvent event) {
        LoggedJob job = jobs.get(id);
        boolean submission = event.kind() == LogEvent.EventKind.SUBMITTED;
        if (job != null && !submission) {
            return job;
        }
        if (job != null) {
            add(job);
        } else if (!submission) {
            diagnostics.warn(
                    WarningCode.CUT_VALUE,
                    input.name(),
                    firstLine,
                    "the log lacks the submission of job " + id.cluster() + "." + id.process()
                            + ", so earlier starts may be missing; join rotated logs, oldest first");
        }
        LoggedJob fresh = new LoggedJob(id.cluster(), id.process(), event);
        jobs.put(id, fresh);
        return fresh;
    }

    void finish() {
        dropUnclosed();
        jobs.values().forEach(this::add);
    }

    private void add(LoggedJob logged) {
        Ad ad = logged.ad();
        if (input.name().endsWith(".dagman.log")) {
            ad.put(Attribute.JobUniverse, (double) AdMapping.SCHEDULER_UNIVERSE);
        }
        // A log does not name the executable, so the node or the file stands in for it until a history says better.
        String file = input.origin().equals("-") ? null : input.name().replaceFirst("\\.log(?:\\.\\w+)?$", "");
        ad.put(Attribute.Cmd, ad.has(Attribute.DAGNodeName) ? ad.text(Attribute.DAGNodeName) : file);
        AdMapping.add(
                ad,
                batch,
                job -> job.edit()
                        .notes(job.notes().withIf(logged.partOfCpu(), Note.CPU_LOWER_BOUND))
                        .set(Field.ASSUMED_ZONE, logged.assumedZone())
                        .set(Field.TEXTS_GUESSED, true)
                        .job());
    }
}
