package jobeff.source;

import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAccumulator;
import jobeff.model.Amount;
import jobeff.model.Job;
import jobeff.model.Times;

/** What a file covers if it does not say: from the first to the last end of its jobs, less any stretch that seems to be left out. */
final class FileSpans {
    private static final long HOUR = 3600;

    /** Even while a busy cluster is down, jobs wait. So a day with no job at all more likely lies between two joined files. */
    private static final long SILENCE = 24 * HOUR;

    /** A file is busy if jobs end in this many hours, and in half of all the hours that it covers. */
    private static final int BUSY_HOURS = 48;

    /** The jobs that end in one hour or, if unfinished, are known as far as it. */
    private static final class Hour {
        private final LongAccumulator firstSubmit = new LongAccumulator(Math::min, Long.MAX_VALUE);
        private final LongAccumulator firstEnd = new LongAccumulator(Math::min, Long.MAX_VALUE);
        private final LongAccumulator lastEnd = new LongAccumulator(Math::max, Long.MIN_VALUE);
    }

    private final Map<Long, Hour> hours = new ConcurrentHashMap<>();

    /** On any thread. */
    void add(Job job) {
        Times times = job.times();
        boolean finished = job.state().finished();
        long end = finished || !known(times.start()) || !known(times.elapsed())
                ? times.endOrReach()
                : times.start() + times.elapsed();
        if (!known(end)) {
            return;
        }
        Hour hour = hours.computeIfAbsent(end / HOUR, absent -> new Hour());
        hour.firstSubmit.accumulate(Amount.or(
                times.submit(), Amount.or(times.start(), end - Amount.or(times.elapsed(), 0))));
        if (finished) {
            hour.firstEnd.accumulate(end);
            hour.lastEnd.accumulate(end);
        }
    }

    List<CoveredWindow> spans() {
        List<CoveredWindow> parts = new ArrayList<>();
        long laterSubmit = Long.MAX_VALUE;
        int hoursWithEnds = 0;
        boolean silent = true;
        for (Map.Entry<Long, Hour> entry : new TreeMap<>(hours).descendingMap().entrySet()) {
            Hour hour = entry.getValue();
            silent |= laterSubmit - (entry.getKey() + 1) * HOUR >= SILENCE;
            laterSubmit = Math.min(laterSubmit, hour.firstSubmit.get());
            if (hour.firstEnd.get() <= hour.lastEnd.get()) {
                long until = silent
                        ? hour.lastEnd.get() + 1
                        : parts.remove(parts.size() - 1).until();
                parts.add(new CoveredWindow(hour.firstEnd.get(), until, Map.of()));
                hoursWithEnds++;
                silent = false;
            }
        }
        parts.sort(Comparator.comparingLong(CoveredWindow::since));
        long covered =
                parts.stream().mapToLong(part -> part.until() - part.since()).sum();
        boolean busy = hoursWithEnds >= BUSY_HOURS && 2 * HOUR * hoursWithEnds >= covered;
        return busy || parts.isEmpty()
                ? parts
                : List.of(new CoveredWindow(
                        parts.get(0).since(), parts.get(parts.size() - 1).until(), Map.of()));
    }
}
