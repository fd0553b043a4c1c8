package jobeff.source;

import static jobeff.model.Amount.known;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.IntStream;
import jobeff.model.Amount;
import jobeff.model.Job;
import jobeff.model.Times;

/** What a file covers if it does not say: from the first to the last end of its jobs, less any stretch that seems to be left out. */
final class FileSpans {
    private static final long HOUR = 3600;

    /** Even while a cluster is down, jobs wait. So a day with no job at all may lie between two joined files. */
    private static final long SILENCE = 24 * HOUR;

    /** A log that is cut by its jobs' ends keeps those that run or wait across the cut. Few outages last this long. */
    private static final long LONGEST_PAUSE = 96 * HOUR;

    /** A pause is a gap only if it is this many times the file's usual long one. Mason's log, read in pieces, has quiet spells of 12 times that. */
    private static final int TIMES_USUAL = 15;

    /** Where a file begins or ends, a part is more likely to be missing than inside it. */
    private static final int TIMES_USUAL_AT_EDGE = 5;

    /** With jobs that end in fewer hours than this, a file does not show what is usual. */
    private static final int FEWEST_HOURS = 48;

    /** The jobs that end in one hour or, if unfinished, are known as far as it. */
    private static final class Hour {
        private final LongAccumulator firstSubmit = new LongAccumulator(Math::min, Long.MAX_VALUE);
        private final LongAccumulator firstEnd = new LongAccumulator(Math::min, Long.MAX_VALUE);
        private final LongAccumulator lastEnd = new LongAccumulator(Math::max, Long.MIN_VALUE);

        boolean hasEnds() {
            return firstEnd.get() <= lastEnd.get();
        }
    }

    private final Map<Long, Hour> hours = new ConcurrentHashMap<>();
    private final SubmissionHours submissions = new SubmissionHours();
    private volatile boolean mayEndEarlier;

    /** On any thread. */
    void add(Job job) {
        Times times = job.times();
        if (known(times.submit())) {
            submissions.add(times.submit(), job.id().number());
        }
        if (!mayEndEarlier && job.id().dialect().quirks().listsJobsBeyondPeriod()) {
            mayEndEarlier = true;
        }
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

    /** Makes this one stand for several files, for {@link #bridges} and {@link #quietSeconds}. */
    void addAll(FileSpans other) {
        submissions.addAll(other.submissions);
        other.hours.forEach((key, hour) -> hours.merge(key, hour, (own, more) -> own.hasEnds() ? own : more));
    }

    /** The pauses between files across which the job ids run on. */
    List<CoveredWindow> bridges(List<CoveredWindow> ofEachFile) {
        return CoveredWindow.without(CoveredWindow.around(ofEachFile), ofEachFile).stream()
                .filter(pause -> submissions.idsRunOn(pause.since(), pause.until()))
                .toList();
    }

    /** How long a pause at the edge of a file may be, and be no more than quiet. */
    long quietSeconds() {
        List<Long> withEnds = hoursWithEnds();
        return withEnds.size() < 2 ? Long.MAX_VALUE : TIMES_USUAL_AT_EDGE * usualLongPause(withEnds);
    }

    List<CoveredWindow> spans() {
        NavigableMap<Long, Hour> latestFirst = new TreeMap<>(hours).descendingMap();
        long unusual = unusualPause();
        Deque<CoveredWindow> parts = new ArrayDeque<>();
        long laterSubmit = Long.MAX_VALUE;
        boolean silent = false;
        for (Map.Entry<Long, Hour> entry : latestFirst.entrySet()) {
            Hour hour = entry.getValue();
            silent |= laterSubmit - (entry.getKey() + 1) * HOUR >= SILENCE;
            laterSubmit = Math.min(laterSubmit, hour.firstSubmit.get());
            if (!hour.hasEnds()) {
                continue;
            }
            long until = hour.lastEnd.get() + 1;
            if (!parts.isEmpty()) {
                long pause = parts.getFirst().since() - until;
                boolean gap = pause >= unusual
                        && (silent || pause >= LONGEST_PAUSE)
                        && !submissions.idsRunOn(until, until + pause);
                until = gap ? until : parts.removeFirst().until();
            }
            parts.addFirst(new CoveredWindow(hour.firstEnd.get(), until, Map.of()));
            silent = false;
        }
        if (parts.isEmpty() || !mayEndEarlier) {
            return List.copyOf(parts);
        }
        long whole =
                submissions.wholeUntil(parts.getFirst().since(), parts.getLast().until());
        return parts.stream()
                .filter(part -> part.since() < whole)
                .map(part -> new CoveredWindow(part.since(), Math.min(part.until(), whole), Map.of()))
                .toList();
    }

    private long unusualPause() {
        List<Long> withEnds = hoursWithEnds();
        return withEnds.size() < FEWEST_HOURS ? Long.MAX_VALUE : TIMES_USUAL * usualLongPause(withEnds);
    }

    private List<Long> hoursWithEnds() {
        return hours.entrySet().stream()
                .filter(entry -> entry.getValue().hasEnds())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** In seconds, the 95th percentile of the times from one of these hours to the next. */
    static long usualLongPause(Collection<Long> someHours) {
        long[] inOrder = someHours.stream().mapToLong(Long::longValue).sorted().toArray();
        long[] pauses = IntStream.range(1, inOrder.length)
                .mapToLong(place -> inOrder[place] - inOrder[place - 1])
                .sorted()
                .toArray();
        return HOUR * pauses[pauses.length * 95 / 100];
    }
}
