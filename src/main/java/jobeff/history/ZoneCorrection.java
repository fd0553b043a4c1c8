package jobeff.history;

import static java.util.Objects.requireNonNull;
import static jobeff.history.ZoneReadings.momentOf;
import static jobeff.history.ZoneReadings.zoneOf;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jobeff.engine.Coverage;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Run;
import jobeff.source.CoveredWindow;

/**
 * Finds the runs of an import that are already stored, with times that were read in another zone. One pair of records cannot show
 * that: a job from scrontab keeps its id, and its next run may differ from the last only by some hours. So the whole import decides.
 */
final class ZoneCorrection {
    /** Unless both zones are known, fewer jobs than this might all be recurring ones. */
    private static final int FEWEST_JOBS = 3;

    /** Of the runs that either side has where the two overlap, the share that must have a twin. */
    private static final double LEAST_SHARE = 0.9;

    /** A stored run, and the place in the import of the run that may be the same. */
    record Twin(int added, String day, JobId id, long storedAt, long addedAt) {}

    /** That the runs stored in one zone are those imported in another, {@code seconds} later. */
    private record Shift(String storedZone, String addedZone, long seconds) {
        boolean sameButForSummerTime(Shift other) {
            return storedZone.equals(other.storedZone)
                    && addedZone.equals(other.addedZone)
                    && Math.abs(seconds - other.seconds) <= ZoneReadings.HOUR;
        }
    }

    private final Map<Shift, List<Twin>> candidates = new LinkedHashMap<>();
    private final Map<String, LongArrayList> storedByZone = new HashMap<>();
    private final Map<String, LongArrayList> addedByZone = new HashMap<>();
    private final Set<String> daysSeen = new HashSet<>();

    private ZoneCorrection() {}

    /** By their places in the import. {@code ends} has the moment at which each added run is placed. */
    static Map<Integer, Twin> twins(List<Run> added, long[] ends, boolean live, StoredJobs stored) {
        ZoneCorrection correction = new ZoneCorrection();
        for (int index = 0; index < added.size(); index++) {

            List<String> days = stored.daysAround(ends[index]);
            if (!days.isEmpty()) {
                correction.compare(
                        index, (Job) DayMerge.entriesOf(added.get(index), live).get(0), days, stored);
            }
        }
        return correction.confirmed();
    }

    /** The time beside an import that was covered only because its runs, before they moved, lay there. */
    static List<CoveredWindow> vacated(Collection<Twin> twins, List<CoveredWindow> imported, StoredJobs stored) {
        List<CoveredWindow> now = CoveredWindow.joined(
                imported.stream().map(CoveredWindow::unscoped).toList());
        List<CoveredWindow> before = CoveredWindow.joined(twins.stream()
                .map(twin -> new CoveredWindow(
                        Math.min(twin.addedAt, twin.storedAt - Coverage.PAUSE_SECONDS),
                        Math.max(twin.addedAt, twin.storedAt + Coverage.PAUSE_SECONDS),
                        Map.of()))
                .toList());
        Set<List<Object>> moved = twins.stream()
                .map(twin -> List.<Object>of(twin.id, twin.storedAt))
                .collect(Collectors.toSet());
        List<CoveredWindow> vacated = new ArrayList<>();
        for (CoveredWindow part : CoveredWindow.without(before, now)) {
            LongSummaryStatistics staying = LongStream.rangeClosed(
                            part.since() / DayFiles.DAY - 1, part.until() / DayFiles.DAY + 1)
                    .mapToObj(day -> DayFiles.dayOf(day * DayFiles.DAY))
                    .filter(stored::has)
                    .flatMap(day -> stored.on(day).values().stream().flatMap(List::stream))
                    .filter(job -> !moved.contains(List.<Object>of(job.id(), momentOf(job))))
                    .mapToLong(ZoneReadings::momentOf)
                    .filter(part::holds)
                    .summaryStatistics();
            if (staying.getCount() == 0) {
                vacated.add(part);
                continue;
            }
            Stream.of(
                            new CoveredWindow(part.since(), staying.getMin(), Map.of()),
                            new CoveredWindow(staying.getMax() + 1, part.until(), Map.of()))
                    .filter(empty -> empty.until() - empty.since() >= Coverage.PAUSE_SECONDS)
                    .forEach(vacated::add);
        }
        return vacated;
    }

    private void compare(int index, Job job, List<String> days, StoredJobs stored) {
        note(job, addedByZone);
        for (String day : days) {
            Map<JobId, List<Job>> jobs = stored.on(day);
            if (daysSeen.add(day)) {
                jobs.values().forEach(runs -> runs.forEach(one -> note(one, storedByZone)));
            }
            for (Job earlier : jobs.getOrDefault(job.id(), List.of())) {
                long seconds = ZoneReadings.shift(earlier, job);
                if (seconds != 0) {
                    candidates
                            .computeIfAbsent(new Shift(zoneOf(earlier), zoneOf(job), seconds), key -> new ArrayList<>())
                            .add(new Twin(index, day, job.id(), momentOf(earlier), momentOf(job)));
                }
            }
        }
    }

    private static void note(Job job, Map<String, LongArrayList> momentsByZone) {
        momentsByZone.computeIfAbsent(zoneOf(job), zone -> new LongArrayList()).add(momentOf(job));
    }

    /** A run that fits several shifts goes with the one that most runs have. */
    private Map<Integer, Twin> confirmed() {
        Map<Integer, Twin> twins = new HashMap<>();
        Set<List<Object>> takenStored = new HashSet<>();
        List<Shift> shifts = candidates.keySet().stream()
                .filter(this::holds)
                .sorted(Comparator.comparingInt(shift -> -twinsOf(shift).size()))
                .toList();
        for (Shift shift : shifts) {
            for (Twin twin : twinsOf(shift)) {
                if (!twins.containsKey(twin.added) && takenStored.add(List.of(twin.day, twin.id, twin.storedAt))) {
                    twins.put(twin.added, twin);
                }
            }
        }
        return twins;
    }

    private List<Twin> twinsOf(Shift shift) {
        return requireNonNull(candidates.get(shift));
    }

    private boolean holds(Shift shift) {
        boolean zonesKnown =
                ZoneReadings.named(shift.storedZone) != null && ZoneReadings.named(shift.addedZone) != null;
        if (!zonesKnown
                && twinsOf(shift).stream()
                                .map(Twin::id)
                                .distinct()
                                .limit(FEWEST_JOBS)
                                .count()
                        < FEWEST_JOBS) {
            return false;
        }
        List<Twin> alike = candidates.keySet().stream()
                .filter(shift::sameButForSummerTime)
                .flatMap(other -> twinsOf(other).stream())
                .toList();
        LongArrayList stored = requireNonNull(storedByZone.get(shift.storedZone));
        LongArrayList added = requireNonNull(addedByZone.get(shift.addedZone));
        LongSummaryStatistics storedSpan = stored.longStream().summaryStatistics();
        LongSummaryStatistics addedSpan = added.longStream().summaryStatistics();
        LongSummaryStatistics twinSpan =
                twinsOf(shift).stream().mapToLong(Twin::storedAt).summaryStatistics();
        // By the stored runs' clock. Days far from any twin may have been imported in the right zone.
        long since = Math.max(
                Math.max(storedSpan.getMin(), addedSpan.getMin() - shift.seconds), twinSpan.getMin() - DayFiles.DAY);
        long until = Math.min(
                Math.min(storedSpan.getMax(), addedSpan.getMax() - shift.seconds), twinSpan.getMax() + DayFiles.DAY);
        // Either side may be of a few users only, so one is enough.
        return mostHaveTwins(
                        stored, since, until, alike.stream().map(Twin::storedAt).collect(Collectors.toSet()))
                || mostHaveTwins(
                        added,
                        since + shift.seconds,
                        until + shift.seconds,
                        alike.stream().map(Twin::addedAt).collect(Collectors.toSet()));
    }

    private static boolean mostHaveTwins(LongArrayList moments, long since, long until, Set<Long> withTwins) {
        return moments.longStream()
                        .filter(moment -> moment >= since && moment <= until)
                        .mapToInt(moment -> withTwins.contains(moment) ? 1 : 0)
                        .average()
                        .orElse(0)
                >= LEAST_SHARE;
    }
}
