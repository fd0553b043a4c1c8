package jobeff.source.slurm.live;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jobeff.model.Entry;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Outcome;
import jobeff.model.WarningCode;
import jobeff.source.CommandRunner;
import jobeff.source.Diagnostics;
import jobeff.source.Query;

/** What the controller has now, by squeue. It decides which jobs are held, and which of accounting's unfinished ones exist. */
final class SlurmQueue {
    private static final Pattern LINE = Pattern.compile("(\\d{1,10}) (\\S+) (\\S+) (\\S+) (.*)");

    /** A job this new may have begun after squeue answered. */
    private static final long RECENT_SECONDS = 120;

    private final String caller;
    private final long now;
    private final Set<Long> listed = new HashSet<>();
    private final Map<Long, Long> expected = new HashMap<>();
    private final Map<Long, String> waiting = new TreeMap<>();
    private final Set<JobId> runaways = ConcurrentHashMap.newKeySet();
    private boolean answered;
    private boolean othersListed;

    private SlurmQueue(String caller, Instant now) {
        this.caller = caller;
        this.now = now.getEpochSecond();
    }

    /** Asks about the jobs with these numbers or, for none, about all. */
    static SlurmQueue ask(
            CommandRunner runner, Query query, Set<Long> numbers, String caller, Instant now, Diagnostics diagnostics) {
        SlurmQueue queue = new SlurmQueue(caller, now);
        if (runner.find("squeue") == null) {
            diagnostics.warn(
                    WarningCode.NO_SQUEUE,
                    "squeue is not on PATH, so held jobs and others that are not yet eligible are not counted");
            return queue;
        }
        List<String> options = new ArrayList<>(List.of("--format=%A %T %u %S %r"));
        if (!numbers.isEmpty()) {
            options.add("--jobs=" + numbers.stream().map(String::valueOf).collect(Collectors.joining(",")));
        }
        options.addAll(LiveSlurm.clusters(query));
        CommandRunner.Exit ending = Squeue.run(runner, options, queue::take);
        queue.answered =
                ending.status() == 0 || (!numbers.isEmpty() && ending.errors().contains("Invalid job id"));
        if (!queue.answered) {
            diagnostics.warn(
                    WarningCode.SCHEDULER_DOWN, "squeue failed, so held jobs are not counted: " + ending.complaint());
        }
        return queue;
    }

    private void take(String text) {
        Matcher line = LINE.matcher(text);
        if (!line.matches()) {
            return;
        }
        long rawId = Long.parseLong(line.group(1));
        listed.add(rawId);
        othersListed |= !line.group(3).equals(caller);
        if (line.group(2).equals("PENDING")) {
            waiting.put(rawId, line.group(5));
            expected.put(rawId, line.group(4).matches("\\d{9,10}") ? Long.parseLong(line.group(4)) : UNKNOWN);
        }
    }

    Set<Long> waitingIds() {
        return waiting.keySet();
    }

    int runaways() {
        return runaways.size();
    }

    /** As {@link #explained}, and with held jobs set apart from the pending ones. */
    Entry corrected(Entry entry) {
        Entry explained = explained(entry);
        String reason = explained instanceof Job job
                ? requireNonNullElse(job.text(Field.WAIT_REASON), "").toLowerCase(Locale.ROOT)
                : "";
        return reason.contains("held") || reason.contains("hold")
                ? explained.edit().outcome(Outcome.of(JobState.HELD)).build()
                : explained;
    }

    /** The record, with what the queue knows besides. */
    Entry explained(Entry entry) {
        if (!(entry instanceof Job job) || job.state().finished() || job.state() == JobState.RESIZING) {
            return entry;
        }
        if (job.state() == JobState.PENDING && waiting.containsKey(job.rawId())) {
            return job.edit()
                    .set(Field.WAIT_REASON, waiting.get(job.rawId()))
                    .set(Field.EXPECTED_START, expected.getOrDefault(job.rawId(), UNKNOWN))
                    .build();
        }
        // With PrivateData, squeue may hide jobs that sacct shows.
        boolean visible = othersListed || RunningUse.privileged(caller) || caller.equals(job.text(Field.USER));
        boolean settled = Math.max(job.times().submit(), job.times().start()) < now - RECENT_SECONDS;
        if (answered && visible && settled && known(job.rawId()) && !listed.contains(job.rawId())) {
            runaways.add(job.id());
            return job.edit().notes(job.notes().with(Note.RUNAWAY)).build();
        }
        return job;
    }
}
