package jobeff.source.slurm.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.io.BufferedReader;
import java.io.InputStreamReader;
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
import java.util.stream.Stream;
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
        List<String> command = new ArrayList<>(List.of("squeue", "--all", "--noheader", "--format=%A %T %u %S %r"));
        if (!numbers.isEmpty()) {
            command.add("--jobs=" + numbers.stream().map(String::valueOf).collect(Collectors.joining(",")));
        }
        command.addAll(LiveSlurm.clusters(query));
        CommandRunner.Exit ending = runner.run(
                command,
                pinnedVariables(),
                input -> new BufferedReader(new InputStreamReader(input, UTF_8))
                        .lines()
                        .map(LINE::matcher)
                        .filter(Matcher::matches)
                        .forEach(queue::take));
        queue.answered =
                ending.status() == 0 || (!numbers.isEmpty() && ending.errors().contains("Invalid job id"));
        if (!queue.answered) {
            diagnostics.warn(
                    WarningCode.SCHEDULER_DOWN, "squeue failed, so held jobs are not counted: " + ending.complaint());
        }
        return queue;
    }

    static Map<String, String> pinnedVariables() {
        // SLURM_CLUSTERS redirects squeue, but not sacct.
        Map<String, String> pinned = new HashMap<>(Map.of("SLURM_CLUSTERS", ""));
        Stream.of("ARRAY", "USERS", "ACCOUNT", "PARTITION", "QOS", "NAMES", "STATES", "LICENSES", "FORMAT2")
                .forEach(name -> pinned.put("SQUEUE_" + name, ""));
        pinned.put("SLURM_TIME_FORMAT", "%s");
        pinned.put("SLURM_BITSTR_LEN", "0");
        return pinned;
    }

    private void take(Matcher line) {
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
