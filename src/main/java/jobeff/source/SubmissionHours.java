package jobeff.source;

import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;

/** When a file's jobs were submitted, and under which ids. Both show where jobs are missing from it. */
final class SubmissionHours {
    private static final long HOUR = 3600;

    /** With submissions in fewer hours than this, a file does not show how long it usually goes without one. */
    private static final int FEWEST_HOURS = 24;

    private static final long LEAST_TAIL = 6 * HOUR;

    /** Of 1, 2 and 3 times the usual long pause, 2 erred least on weeks and months that were cut from five public logs. */
    private static final int TIMES_USUAL = 2;

    private static final class Submitted {
        private final LongAccumulator firstId = new LongAccumulator(Math::min, Long.MAX_VALUE);
        private final LongAccumulator lastId = new LongAccumulator(Math::max, Long.MIN_VALUE);
        private final LongAccumulator lastSubmit = new LongAccumulator(Math::max, Long.MIN_VALUE);
        private final LongAdder jobs = new LongAdder();
    }

    private final Map<Long, Submitted> hours = new ConcurrentHashMap<>();

    /** On any thread. */
    void add(long submit, long id) {
        Submitted hour = hours.computeIfAbsent(submit / HOUR, absent -> new Submitted());
        hour.firstId.accumulate(id);
        hour.lastId.accumulate(id);
        hour.lastSubmit.accumulate(submit);
        hour.jobs.increment();
    }

    /** Whether the ids run on from the jobs submitted before a time to those after it, so that none is missing in between. */
    boolean idsRunOn(long since, long until) {
        NavigableMap<Long, Submitted> all = new TreeMap<>(hours);
        Map.Entry<Long, Submitted> before = all.floorEntry(since / HOUR);
        Map.Entry<Long, Submitted> after = all.ceilingEntry(until / HOUR);
        if (before == null || after == null || before.getKey() >= after.getKey()) {
            return false;
        }
        Collection<Submitted> between =
                all.subMap(before.getKey(), false, after.getKey(), false).values();
        long step = after.getValue().firstId.get() - before.getValue().lastId.get();
        return step == 1 + between.stream().mapToLong(hour -> hour.jobs.sum()).sum();
    }

    /**
     * How far the file has every job that ended, of those from {@code firstEnd} to {@code lastEnd}. Where jobs go on ending
     * for unusually long after the last was submitted, the file's period ended there, and later jobs are missing.
     */
    long wholeUntil(long firstEnd, long lastEnd) {
        NavigableMap<Long, Submitted> own = new TreeMap<>(hours).tailMap(firstEnd / HOUR, true);
        if (own.size() < FEWEST_HOURS) {
            return lastEnd;
        }
        long lastSubmit = own.lastEntry().getValue().lastSubmit.get();
        long usual = Math.max(LEAST_TAIL, TIMES_USUAL * FileSpans.usualLongPause(own.keySet()));
        return lastEnd - lastSubmit > usual ? lastSubmit + 1 : lastEnd;
    }
}
