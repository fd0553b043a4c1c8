package jobeff.source.gridengine;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.ZoneOffset;
import java.util.Map;
import java.util.TreeMap;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Resources;
import jobeff.model.SchedulerSettings;
import jobeff.model.Times;
import jobeff.source.text.Notation;

/** A job that has not ended, from {@code qstat -xml} run in UTC. */
final class QueuedJob {
    private QueuedJob() {}

    static Job of(Map<String, String> values, SchedulerSettings site, long now) {
        String letters = values.getOrDefault("state", "");
        long start = GridJobs.second(Notation.moment(values.get("JAT_start_time"), ZoneOffset.UTC));
        boolean started = known(start) && !letters.contains("q");
        GridRequest request = GridRequest.of(
                named(values, "hard_request:"),
                named(values, "requested_pe:").keySet().stream().findFirst().orElse(""),
                site);
        Resources held = request.held(
                Notation.count(values.get("slots")) == 1 ? 1 : UNKNOWN, Notation.count(values.get("slots")));
        String tasks = values.getOrDefault("tasks", "");
        long number = Notation.count(values.get("JB_job_number"));
        String[] place = (started ? values.getOrDefault("queue_name", "") : values.getOrDefault("hard_req_queue", ""))
                .split("@", -1);
        return Job.of(
                        tasks.isEmpty()
                                ? JobId.plain(GridEngine.DIALECT, number)
                                : tasks.matches("\\d{1,10}")
                                        ? new JobId(
                                                GridEngine.DIALECT,
                                                JobId.Form.PROCESS,
                                                number,
                                                Long.parseLong(tasks),
                                                null)
                                        : JobId.range(GridEngine.DIALECT, number, tasks))
                .set(Field.USER, values.getOrDefault("JB_owner", ""))
                .set(Field.NAME, values.getOrDefault("JB_name", ""))
                .set(Field.ACCOUNT, values.getOrDefault("JB_project", ""))
                .set(Field.PARTITION, place[0])
                .set(Field.NODE_LIST, started && place.length > 1 ? place[1] : null)
                .state(
                        started
                                ? letters.matches(".*[sST].*") ? JobState.SUSPENDED : JobState.RUNNING
                                : letters.matches(".*[hE].*") ? JobState.HELD : JobState.PENDING)
                .set(Field.STARTED, started)
                .set(Field.SNAPSHOT, now)
                .times(new Times(
                        GridJobs.second(Notation.moment(values.get("JB_submission_time"), ZoneOffset.UTC)),
                        started ? start : UNKNOWN,
                        UNKNOWN,
                        started ? Math.max(0, now - start) : 0,
                        request.limit()))
                .requested(held)
                .allocated(started ? held : Resources.NONE)
                .set(Field.REQUEST_FORM, request.form())
                .measured(
                        started
                                ? new Measured(
                                        MemorySource.MAXVMEM,
                                        Notation.whole(Notation.leading(values.get("cpu_usage")) * 1000),
                                        UNKNOWN,
                                        UNKNOWN,
                                        UNKNOWN,
                                        UNKNOWN,
                                        UNKNOWN)
                                : null)
                .job();
    }

    private static Map<String, String> named(Map<String, String> values, String prefix) {
        Map<String, String> named = new TreeMap<>();
        values.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                named.put(key.substring(prefix.length()), value);
            }
        });
        return named;
    }
}
