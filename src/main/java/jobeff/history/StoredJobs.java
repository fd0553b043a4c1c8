package jobeff.history;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jobeff.analysis.rollup.RollUp;
import jobeff.model.Amount;
import jobeff.model.Entry;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Run;

/** What a history held before an import, to find the runs that come again. */
final class StoredJobs {
    /** Runs come nearly in the order of their ends, so a few days are enough to remember. */
    private static final int REMEMBERED_DAYS = 5;

    private static final Set<Field> IDENTITY = EnumSet.of(
            Field.CLUSTER,
            Field.USER,
            Field.STATE,
            Field.STARTED,
            Field.SUBMIT,
            Field.START,
            Field.END,
            Field.ELAPSED_SECONDS,
            Field.ASSUMED_ZONE);

    private final DayFiles files;
    private final Manifest manifest;
    private final Set<String> days;
    private final Map<Long, List<String>> neighbours = new HashMap<>();
    private final Map<String, Map<JobId, List<Job>>> remembered = new LinkedHashMap<>();

    StoredJobs(DayFiles files, Manifest manifest) {
        this.files = files;
        this.manifest = manifest;
        days = files.days();
    }

    boolean has(String day) {
        return days.contains(day);
    }

    /** The stored days on which a reading of this moment in any time zone would lie. */
    List<String> daysAround(long end) {
        return !Amount.known(end)
                ? List.of()
                : neighbours.computeIfAbsent(
                        end / DayFiles.DAY,
                        day -> Stream.of(end - DayFiles.DAY, end, end + DayFiles.DAY)
                                .map(DayFiles::dayOf)
                                .filter(days::contains)
                                .toList());
    }

    /** The day of a run's end, unless an earlier reading with less exact times has put it elsewhere. */
    String home(long end, Supplier<Run> rolledUp) {
        String own = DayFiles.dayOf(end);
        if (Amount.known(end) && daysAround(end).isEmpty() && !has(DayFiles.UNDATED)) {
            return own;
        }
        Run run = rolledUp.get();
        Stream<String> others = own.equals(DayFiles.UNDATED)
                ? days.stream().filter(day -> mayHold(day, run.id().number()))
                : Stream.concat(
                        daysAround(end).stream(), Stream.of(DayFiles.UNDATED).filter(days::contains));
        return others.filter(day -> !day.equals(own))
                .filter(day -> on(day).getOrDefault(run.id(), List.of()).stream()
                        .anyMatch(job -> RollUp.oneRun(job, run.records().get(0))))
                .findFirst()
                .orElse(own);
    }

    private boolean mayHold(String day, long number) {
        Manifest.FileIndex index = manifest.files().get(day);
        return index == null || (number >= index.firstJob() && number <= index.lastJob());
    }

    /** A day's jobs, with only the fields that tell runs apart. */
    Map<JobId, List<Job>> on(String day) {
        Map<JobId, List<Job>> known = remembered.remove(day);
        Map<JobId, List<Job>> jobs = known != null ? known : new TreeMap<>();
        if (known == null) {
            read(
                    day,
                    IDENTITY,
                    entries -> jobs.computeIfAbsent(entries.get(0).id(), id -> new ArrayList<>(1))
                            .add((Job) entries.get(0)));
        }
        remembered.put(day, jobs);
        if (remembered.size() > REMEMBERED_DAYS) {
            remembered.remove(remembered.keySet().iterator().next());
        }
        return jobs;
    }

    /** A day's runs with all their fields. Threads may call this at once. */
    List<List<Entry>> whole(String day) {
        List<List<Entry>> runs = new ArrayList<>();
        read(day, Field.all(), runs::add);
        return runs;
    }

    /** Releases up to 1.2.0 did not record a run's zone. It is in doubt, unless a scheduler gave that window. */
    private void read(String day, Set<Field> fields, Consumer<List<Entry>> runs) {
        DayFiles.DayFile file = files.open(day);
        boolean recordsZones = file.records(Field.ASSUMED_ZONE);
        file.read(
                fields,
                row -> true,
                entries -> runs.accept(
                        recordsZones || cameLive((Job) entries.get(0))
                                ? entries
                                : ZoneReadings.inZone(entries, ZoneReadings.UNKNOWN_ZONE)));
    }

    private boolean cameLive(Job job) {
        return manifest.asked().stream()
                .anyMatch(part -> part.window().contains(job.times().end()));
    }
}
