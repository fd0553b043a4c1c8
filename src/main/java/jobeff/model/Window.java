package jobeff.model;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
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
        boolean days = Stream.of(from, to)
                .allMatch(end -> end.isEqual(end.toLocalDate().atStartOfDay(zone)));
        ChronoUnit unit = from.getDayOfMonth() == 1 && to.getDayOfMonth() == 1 ? ChronoUnit.MONTHS : ChronoUnit.DAYS;
        return new Window(
                days
                        ? from.toLocalDate()
                                .minus(unit.between(from.toLocalDate(), to.toLocalDate()), unit)
                                .atStartOfDay(zone)
                                .toInstant()
                        : since.minus(Duration.between(since, until)),
                since);
    }

    public boolean endsAfter(long epochSecond) {
        return until == null || epochSecond < until.getEpochSecond();
    }

    public boolean overlaps(long from, long to) {
        return endsAfter(from) && (since == null || since.getEpochSecond() < to);
    }
}
