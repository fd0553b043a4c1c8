package jobeff.source.pbs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;

import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jobeff.model.Amount;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.WarningCode;
import jobeff.source.JsonInput;
import jobeff.source.KeyedRecords;
import jobeff.source.SavedFormat;
import org.jspecify.annotations.Nullable;

/** {@code qstat -f} as text, DSV, JSON or Torque's XML. {@code now} is unknown for a saved file. */
record PbsStatus(ZoneId zone, long now) implements SavedFormat {
    static final String ID = "Job_Id";

    @Override
    public @Nullable Reading recognise(String head) {
        boolean xml = head.contains("<Job_Id>") && head.stripLeading().startsWith("<");
        boolean json = head.contains("\"pbs_version\"") && JsonInput.start(head) >= 0;
        return !xml && !json && !(head.contains(QstatText.OPENING) && head.contains("job_state"))
                ? null
                : (input, query, sink, diagnostics) -> {
                    EntrySink.Batch batch = sink.newBatch();
                    Set<Long> parents = new HashSet<>();
                    Set<Long> expanded = new HashSet<>();
                    KeyedRecords.RecordListener jobs = (values, line) -> {
                        PbsRecord record = PbsRecord.of(values.getOrDefault(ID, ""), values, zone);
                        if (record == null || record.first("job_state") == null) {
                            diagnostics.skip(input.name(), line, "the job is cut off, or lacks its id or job_state");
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
                        QstatText.read(input, jobs);
                    }
                    batch.commit();
                    if (!expanded.containsAll(parents)) {
                        diagnostics.warn(
                                WarningCode.ARRAY_PARENTS,
                                input.name(),
                                0,
                                "an array is there only as its parent, which is no run; add -t to qstat for its tasks");
                    }
                };
    }

    private void add(PbsRecord record, EntrySink.Batch batch) {
        String letter = requireNonNull(record.first("job_state"));
        boolean finished = List.of("F", "C", "X").contains(letter);
        // Without a history, the server keeps only that a task has ended, and shows its parent's attributes for it.
        boolean expired = letter.equals("X")
                && !record.placed()
                && record.first("Exit_status", "exit_status") == null
                && !"91".equals(record.first("substate"));
        boolean started =
                (expired || record.placed()) && !List.of("Q", "H", "W", "T").contains(letter) && !record.parent();
        if (expired) {
            record.note(Note.DETAILS_EXPIRED);
        }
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
}
