package jobeff.source;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.IntStream;

/** When a file's jobs were submitted, and under which ids. Both show where jobs are missing from it. */
final class SubmissionHours {
    private static final long HOUR = 3600;

    /** With submissions in fewer hours than this, a file does not show how long it usually goes without one. */
    private static final int FEWEST_HOURS = 13;

    private static final long LEAST_TAIL = 6 * HOUR;

    /** On weeks and months that were cut from five public logs, three times the usual long pause missed far more cuts. */
    private static final int TIMES_USUAL = 2;

    private static final class Submitted {
        private final LongAccumulator firstId = new LongAccumulator(Math::min, Long.MAX_VALUE);
        private final LongAccumulator lastId = new LongAccumulator(Math::max, Long.MIN_VALUE);
        private final LongAccumulator lastSubmit = new LongAccumulator(Math::max, Long.MIN_VALUE);
    }

    private final Map<Long, Submitted> byHour = new ConcurrentHashMap<>();
    private final NavigableMap<Long, Submitted> sorted = new TreeMap<>();

    /** On any thread. */
    void add(long submit, long id) {
        Submitted hour = byHour.computeIfAbsent(submit / HOUR, absent -> new Submitted());
        hour.firstId.accumulate(id);
        hour.lastId.accumulate(id);
        hour.lastSubmit.accumulate(submit);
    }

    void addAll(SubmissionHours other) {
        other.byHour.values().forEach(hour -> {
            add(hour.lastSubmit.get(), hour.firstId.get());
            add(hour.lastSubmit.get(), hour.lastId.get());
        });
    }

    /** Sorting waits until it is needed, since every job of a file is added. */
    private NavigableMap<Long, Submitted> inOrder() {
        if (sorted.size() < byHour.size()) {
            sorted.putAll(byHour);
        }
        return sorted;
    }

    /** Whether the ids run on from the jobs submitted before a time to those after it, so that none is missing in between. */
    boolean idsRunOn(long since, long until) {
        NavigableMap<Long, Submitted> hours = inOrder();
        Long before = hours.floorKey(since / HOUR - 1);
        Long after = hours.ceilingKey(until / HOUR + 1);
        if (before == null || after == null) {
            return false;
        }
        List<Submitted> across =
                List.copyOf(hours.subMap(before, true, after, true).values());
        return IntStream.range(1, across.size())
                .allMatch(at -> across.get(at).firstId.get()
                        == across.get(at - 1).lastId.get() + 1);
    }

    /**
     * How far the file has every job that ended, of those from {@code firstEnd} to {@code lastEnd}. Where jobs go on ending
     * for unusually long after the last was submitted, the file's period ended there, and later jobs are missing.
     */
    long wholeUntil(long firstEnd, long lastEnd) {
        NavigableMap<Long, Submitted> own = inOrder().tailMap(firstEnd / HOUR, true);
        if (own.size() < FEWEST_HOURS) {
            return lastEnd;
        }
        long lastSubmit = own.lastEntry().getValue().lastSubmit.get();
        long usual = Math.max(LEAST_TAIL, TIMES_USUAL * FileSpans.usualLongPause(own.keySet()));
        return lastEnd - lastSubmit > usual ? lastSubmit + 1 : lastEnd;
    }
}
