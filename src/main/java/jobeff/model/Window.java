package jobeff.model;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A span of time that holds its start and not its end. Either side may be open. */
public record Window(@Nullable Instant since, @Nullable Instant until) {
    public static final Window OPEN = new Window(null, null);

    public boolean open() {
        return since == null && until == null;
    }

    public boolean contains(long epochSecond) {
        return (since == null || epochSecond >= since.getEpochSecond()) && endsAfter(epochSecond);
    }

    /** The window just before this one, which has both ends: as many calendar months, or else days, or else seconds. */
    public Window before(ZoneId zone) {
        ZonedDateTime from = requireNonNull(since).atZone(zone);
        ZonedDateTime to = requireNonNull(until).atZone(zone);
        ChronoUnit unit = from.getDayOfMonth() == 1 && to.getDayOfMonth() == 1 ? ChronoUnit.MONTHS : ChronoUnit.DAYS;
        return new Window(
                wholeDays(zone)
                        ? from.toLocalDate()
                                .minus(unit.between(from.toLocalDate(), to.toLocalDate()), unit)
                                .atStartOfDay(zone)
                                .toInstant()
                        : since.minus(Duration.between(since, until)),
                since);
    }

    /** As much of the window before as this one has run at a moment inside it. Whole days go by the clock on the wall. */
    public Window sameStretchBefore(Instant reached, ZoneId zone) {
        Instant start = requireNonNull(since);
        Instant earlier = requireNonNull(before(zone).since);
        ZoneId clock = wholeDays(zone) ? zone : ZoneOffset.UTC;
        Duration stretch =
                Duration.between(LocalDateTime.ofInstant(start, clock), LocalDateTime.ofInstant(reached, clock));
        Instant end = LocalDateTime.ofInstant(earlier, clock)
                .plus(stretch)
                .atZone(clock)
                .toInstant();
        return new Window(earlier, end.isBefore(start) ? end : start);
    }

    private boolean wholeDays(ZoneId zone) {
        return Stream.of(requireNonNull(since), requireNonNull(until))
                .map(end -> end.atZone(zone))
                .allMatch(end -> end.isEqual(end.toLocalDate().atStartOfDay(zone)));
    }

    public boolean endsAfter(long epochSecond) {
        return until == null || epochSecond < until.getEpochSecond();
    }

    public boolean overlaps(long from, long to) {
        return endsAfter(from) && (since == null || since.getEpochSecond() < to);
    }
}
