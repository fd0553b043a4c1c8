package jobeff.source.pbs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;

import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.source.Input;
import jobeff.source.JsonInput;
import jobeff.source.KeyedRecords;
import jobeff.source.SavedFormat;
import org.jspecify.annotations.Nullable;

/** {@code qstat -f} as text, DSV, JSON or Torque's XML. {@code now} is unknown for a saved file. */
record PbsStatus(ZoneId zone, long now) implements SavedFormat {
    static final String ID = "Job_Id";
    private static final String OPENING = "Job Id: ";

    @Override
    public @Nullable Reading recognise(String head) {
        boolean xml = head.contains("<Job_Id>") && head.stripLeading().startsWith("<");
        boolean json = head.contains("\"pbs_version\"") && JsonInput.start(head) >= 0;
        return !xml && !json && !(head.contains(OPENING) && head.contains("job_state"))
                ? null
                : (input, query, sink, diagnostics) -> {
                    EntrySink.Batch batch = sink.newBatch();
                    Set<Long> parents = new HashSet<>();
                    Set<Long> expanded = new HashSet<>();
                    KeyedRecords.RecordListener jobs = (values, line) -> {
                        PbsRecord record = PbsRecord.of(values.getOrDefault(ID, ""), values, zone);
                        if (record == null || record.first("job_state") == null) {
                            diagnostics.skip(input.name(), line, "the job lacks its id or job_state, or is cut off");
                        } else {
                            if (!record.parent()) {
                                expanded.add(record.number());
                            } else if (!"Q".equals(record.first("job_state"))) {
                                parents.add(record.number());
                            }
                            add(record, batch);
                        }
                    };
                    if (xml) {
                        KeyedRecords.xml(input, "Job", diagnostics, jobs);
                    } else if (json) {
                        PbsJson.read(input, JsonInput.start(head), diagnostics, jobs);
                    } else {
                        text(input, jobs);
                    }
                    batch.commit();
                    if (!expanded.containsAll(parents)) {
                        diagnostics.gap(
                                "array-parents",
                                input.name(),
                                0,
                                "an array is there only as its parent, which is no run; add -t to qstat for its tasks");
                    }
                };
    }

    private void add(PbsRecord record, EntrySink.Batch batch) {
        String letter = requireNonNull(record.first("job_state"));
        boolean finished = List.of("F", "C", "X").contains(letter);
        boolean started = record.placed() && !List.of("Q", "H", "W", "T").contains(letter) && !record.parent();
        if (letter.equals("M")
                || (record.parent()
                        && !requireNonNullElse(record.first("array_indices_remaining"), "")
                                .matches("\\d.*"))) {
            return;
        }
        JobState state = finished ? ending(record, started) : unfinished(letter, started);
        long seen = Amount.or(now, record.time("timestamp"));
        batch.add(record.job(
                        state,
                        started,
                        finished ? record.time("obittime", "comp_time", "history_timestamp", "mtime") : seen)
                .set(Field.SNAPSHOT, finished ? UNKNOWN : seen)
                .job());
    }

    private static JobState ending(PbsRecord record, boolean started) {
        if (!started) {
            return JobState.CANCELLED;
        }
        boolean lost = requireNonNullElse(record.first("comment"), "").contains(" down") && !record.measured();
        return lost ? JobState.NODE_FAIL : record.ending("91".equals(record.first("substate")));
    }

    private static JobState unfinished(String letter, boolean started) {
        if (!started) {
            return letter.equals("H") ? JobState.HELD : JobState.PENDING;
        }
        return switch (letter) {
            case "E" -> JobState.COMPLETING;
            case "R" -> JobState.RUNNING;
            default -> JobState.SUSPENDED;
        };
    }

    /** A line that starts with a tab goes on in mid-word. Variables may hold raw line breaks, whose lines are passed over. */
    private static void text(Input input, KeyedRecords.RecordListener jobs) throws IOException {
        Pattern attribute = Pattern.compile("(?s) {1,7}([\\w.]+) = (.*)");
        Pattern directory = Pattern.compile("PBS_O_WORKDIR=([^,]*)");
        Map<String, StringBuilder> values = new HashMap<>();
        StringBuilder[] last = {new StringBuilder()};
        long[] first = {0};
        Runnable end = () -> {
            Map<String, String> job = new HashMap<>();
            values.forEach((key, value) -> job.put(key, value.toString().strip()));
            directory
                    .matcher(job.getOrDefault("Variable_List", ""))
                    .results()
                    .findFirst()
                    .ifPresent(found -> job.put("Variable_List.PBS_O_WORKDIR", found.group(1)));
            if (first[0] > 0) {
                jobs.take(job, first[0]);
            }
            values.clear();
        };
        KeyedRecords.lines(input, (line, number, whole) -> {
            Matcher pair = attribute.matcher(line);
            if (line.startsWith(OPENING)) {
                end.run();
                first[0] = number;
                for (String part : (ID + "=" + line.substring(OPENING.length())).split("(?<!\\\\)\\|", -1)) {
                    int equals = Math.max(0, part.indexOf('='));
                    values.put(
                            part.substring(0, equals),
                            new StringBuilder(part.substring(Math.min(part.length(), equals + 1))
                                    .replaceAll("\\\\([|,\"'\\\\])", "$1")));
                }
            } else if (pair.matches()) {
                last[0] = new StringBuilder(pair.group(2));
                values.put(pair.group(1), last[0]);
            } else if (line.startsWith("\t") || line.startsWith("        ")) {
                last[0].append(line, line.startsWith("\t") ? 1 : 8, line.length());
            }
        });
        if (values.containsKey("job_state")
                && !values.containsKey("qtime")
                && values.containsKey("ctime")
                && !values.containsKey("Resource_List.nodect")) {
            values.remove("job_state");
        }
        end.run();
    }
}
