package jobeff.source.pbs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.source.Input;
import jobeff.source.KeyedRecords;

/** {@code qstat -f} as text or DSV, also where it was pasted with an indent. A record that is cut short loses its job_state. */
final class QstatText {
    static final String OPENING = "Job Id: ";
    private static final Pattern ATTRIBUTE = Pattern.compile("(?s)( {0,7})([\\w.]+) = (.*)");
    private static final Pattern DIRECTORY = Pattern.compile("PBS_O_WORKDIR=([^,]*)");

    private final KeyedRecords.RecordListener jobs;
    private final Map<String, StringBuilder> values = new HashMap<>();
    private String indent = "";
    private String lastKey = "";
    private boolean keysIndented;
    private boolean lastLineWhole;
    private boolean closed;
    private long firstLine;

    private QstatText(KeyedRecords.RecordListener jobs) {
        this.jobs = jobs;
    }

    static void read(Input input, KeyedRecords.RecordListener jobs) throws IOException {
        QstatText text = new QstatText(jobs);
        KeyedRecords.lines(input, text::take);
        text.end();
    }

    /** A line that starts with a tab goes on in mid-word. Variables may hold raw line breaks, whose lines are passed over. */
    private void take(String read, long number, boolean whole) {
        int opening = read.indexOf(OPENING);
        if (opening == 0
                || (opening > 0
                        && read.substring(0, opening).matches("[\\s>]+")
                        && (opening <= indent.length() || closed || firstLine == 0))) {
            end();
            indent = read.substring(0, opening);
            firstLine = number;
            open(read.substring(opening + OPENING.length()), whole);
            return;
        }
        String line = read.startsWith(indent)
                ? read.substring(indent.length())
                : read.equals(indent.stripTrailing()) ? "" : read;
        Matcher pair = ATTRIBUTE.matcher(line);
        boolean first = values.size() == 1;
        if (pair.matches() && (first || !keysIndented || !pair.group(1).isEmpty())) {
            keysIndented = first ? !pair.group(1).isEmpty() : keysIndented;
            lastKey = pair.group(2);
            values.put(lastKey, new StringBuilder(pair.group(3)));
        } else if ((line.startsWith("\t") || line.startsWith("        ")) && values.containsKey(lastKey)) {
            requireNonNull(values.get(lastKey)).append(line, line.startsWith("\t") ? 1 : 8, line.length());
        }
        closed = line.isBlank() && whole;
        lastLineWhole = whole;
    }

    /** DSV has the whole record on this line. */
    private void open(String rest, boolean whole) {
        for (String part : (PbsStatus.ID + "=" + rest).split("(?<!\\\\)\\|", -1)) {
            int equals = Math.max(0, part.indexOf('='));
            lastKey = part.substring(0, equals);
            values.put(
                    lastKey,
                    new StringBuilder(
                            part.substring(Math.min(part.length(), equals + 1)).replaceAll("\\\\([|,\"'\\\\])", "$1")));
        }
        closed = false;
        lastLineWhole = whole;
    }

    private void end() {
        Map<String, String> job = new HashMap<>();
        values.forEach((key, value) -> job.put(key, value.toString().strip()));
        DIRECTORY
                .matcher(job.getOrDefault("Variable_List", ""))
                .results()
                .findFirst()
                .ifPresent(found -> job.put("Variable_List.PBS_O_WORKDIR", found.group(1)));
        if (!closed && !complete(job)) {
            job.remove("job_state");
        }
        if (firstLine > 0) {
            jobs.take(job, firstLine);
        }
        values.clear();
    }

    /** qstat ends a record with an empty line, which a paste may lack. It prints the request before the start, and the exit status after both. */
    private boolean complete(Map<String, String> job) {
        boolean ranAndEnded = List.of("F", "C", "X").contains(job.getOrDefault("job_state", ""))
                && (job.containsKey("exec_host") || job.containsKey("resources_used.walltime"));
        if (ranAndEnded) {
            boolean exited =
                    job.containsKey("Exit_status") || job.containsKey("exit_status") || job.containsKey("project");
            return exited && (lastLineWhole || !lastKey.equalsIgnoreCase("exit_status"));
        }
        return job.keySet().stream().anyMatch(key -> key.startsWith("Resource_List."))
                && (lastLineWhole || !lastKey.startsWith("Resource_List."));
    }
}
