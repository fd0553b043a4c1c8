package jobeff.history;

import static jobeff.history.ZoneReadings.EXACT;
import static jobeff.history.ZoneReadings.momentOf;
import static jobeff.history.ZoneReadings.zoneOf;
import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import jobeff.analysis.RunStore;
import jobeff.analysis.rollup.RollUp;
import jobeff.model.Entry;
import jobeff.model.EntrySink;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Run;
import jobeff.model.Settings;
import jobeff.store.RunTableBuilder;
import org.jspecify.annotations.Nullable;

/** A day's stored runs and some more, each once. */
final class DayMerge {
    private final Map<JobId, List<List<Entry>>> stored = new TreeMap<>();
    private final List<List<Entry>> added = new ArrayList<>();

    DayMerge(List<List<Entry>> storedRuns) {
        storedRuns.forEach(run -> stored.computeIfAbsent(run.get(0).id(), id -> new ArrayList<>(1))
                .add(run));
    }

    /** A scheduler's own times are exact, however it printed them. */
    static List<Entry> entriesOf(Run run, boolean live) {
        return live ? ZoneReadings.inZone(run.entries(), EXACT) : run.entries();
    }

    void add(List<Entry> run, ZoneCorrection.@Nullable Twin twin) {
        added.add(twin == null ? run : alignedWithStored(run, twin.storedAt()));
    }

    /** Gives a run and its twin the same times. The later import is right, unless the stored times are exact. */
    private List<Entry> alignedWithStored(List<Entry> run, long storedAt) {
        Job job = jobOf(run);
        List<List<Entry>> same = stored.getOrDefault(job.id(), List.of());
        for (int index = 0; index < same.size(); index++) {
            Job earlier = jobOf(same.get(index));
            if (momentOf(earlier) != storedAt || ZoneReadings.shift(earlier, job) == 0) {
                continue;
            }
            if (zoneOf(earlier).equals(EXACT)) {
                return ZoneReadings.movedTo(run, earlier);
            }
            same.set(index, ZoneReadings.movedTo(same.get(index), job));
            break;
        }
        return run;
    }

    List<Run> runs(Settings settings) {
        added.replaceAll(this::withAgreedZone);
        RunTableBuilder builder = new RunTableBuilder();
        EntrySink.Batch batch = builder.newBatch();
        stored.values().forEach(runs -> runs.forEach(run -> run.forEach(batch::add)));
        added.forEach(run -> run.forEach(batch::add));
        batch.commit();
        RunStore store = builder.build(settings);
        LongArrayList handles = new LongArrayList();
        IntStream.range(0, store.parts()).forEach(part -> store.scan(part, row -> handles.add(row.handle())));
        return store.runs(handles);
    }

    /** Gives a run and its stored repeat one zone. Times that an exact reading has confirmed are never moved afterwards. */
    private List<Entry> withAgreedZone(List<Entry> run) {
        Job job = jobOf(run);
        List<List<Entry>> same = stored.getOrDefault(job.id(), List.of());
        for (int index = 0; index < same.size(); index++) {
            Job earlier = jobOf(same.get(index));
            if (!zoneOf(earlier).equals(zoneOf(job))
                    && known(momentOf(earlier))
                    && known(momentOf(job))
                    && RollUp.oneRun(earlier, job)) {
                String zone = zoneOf(earlier).equals(EXACT) ? EXACT : zoneOf(job);
                same.set(index, ZoneReadings.inZone(same.get(index), zone));
                return ZoneReadings.inZone(run, zone);
            }
        }
        return run;
    }

    private static Job jobOf(List<Entry> run) {
        return (Job) run.get(0);
    }
}
