package jobeff.cli;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import jobeff.model.Failure;
import jobeff.model.Window;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** When the runs ended. */
final class WindowOptions {
    private static final Duration USUAL = Duration.ofDays(7);

    @Option(
            names = "--days",
            paramLabel = "N",
            order = 34,
            description = "Runs that ended in the last N days; live, 7.")
    @Nullable
    Double days;

    @Option(
            names = {"-S", "--since", "--starttime"},
            paramLabel = "TIME",
            order = 35,
            description = "From a date, a date and time, or an age (36h).")
    @Nullable
    String since;

    @Option(
            names = {"-E", "--until", "--endtime"},
            paramLabel = "TIME",
            order = 36,
            hidden = true,
            description = "Up to this time; a date means its start.")
    @Nullable
    String until;

    @Option(
            names = "--period",
            paramLabel = "NAME",
            order = 37,
            description = "yesterday, last-week, 2026-09, 2026-Q3, ...")
    @Nullable
    String period;

    boolean given() {
        return days != null || since != null || until != null || period != null;
    }

    /** A {@code bounded} window has both ends, a week apart unless told otherwise. */
    Window window(ZonedDateTime now, boolean bounded) {
        if (period != null) {
            if (days != null || since != null || until != null) {
                throw Failure.usage("--period sets both ends of the window; leave out --days, --since and --until");
            }
            return Moments.period(period, now);
        }
        if (days != null && (since != null || !(days > 0 && days < 100_000))) {
            throw Failure.usage(
                    since != null
                            ? "--days and --since both set the start of the window; give one"
                            : "--days must be a number above 0");
        }
        // A window leaves out its end, and a job that ended this second belongs in it.
        Instant end = until != null
                ? Moments.moment("--until", until, now)
                : bounded || days != null ? now.toInstant().plusSeconds(1) : null;
        Instant start = since != null
                ? Moments.moment("--since", since, now)
                : end != null && days != null
                        ? end.minusSeconds(Math.round(days * 86_400))
                        : end != null && bounded ? end.minus(USUAL) : null;
        if (start != null && end != null && !start.isBefore(end)) {
            throw Failure.usage(
                    "the window is empty: it starts " + Human.time(start.getEpochSecond(), now.getZone()) + " and ends "
                            + Human.time(end.getEpochSecond(), now.getZone()) + " (a bare date means its midnight)");
        }
        return new Window(start, end);
    }
}
