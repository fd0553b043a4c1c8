package jobeff.cli.option;

import static jobeff.cli.option.Options.Listed.RARE;
import static jobeff.cli.option.Options.Listed.USUAL;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import jobeff.model.Failure;
import jobeff.model.Window;
import jobeff.report.Human;

/** When the runs ended. */
public final class WindowOptions extends Options {
    private static final Duration WEEK = Duration.ofDays(7);
    public final Option<Double> days =
            value(USUAL, "--days", "N", Double.class, "Runs ended in the last N days (live default: 7).");
    public final Option<String> since =
            text(USUAL, "-S --since --starttime", "TIME", "From a date, a date and time, or an age (36h).");
    public final Option<String> until =
            text(RARE, "-E --until --endtime", "TIME", "Up to this time; a date means its start.");
    public final Option<String> period = text(USUAL, "--period", "NAME", "yesterday, last-week, 2026-09, 2026-Q3, ...");

    public boolean given() {
        return days.given() || since.given() || until.given() || period.given();
    }

    /** A {@code bounded} window has both ends, a week apart unless told otherwise. */
    public Window window(ZonedDateTime now, boolean bounded) {
        Double days = this.days.get();
        String since = this.since.get();
        String until = this.until.get();
        String period = this.period.get();
        if (period != null) {
            if (days != null || since != null || until != null) {
                throw Failure.usage("--period sets both ends of the window; leave out --days, --since and --until");
            }
            return TimeArguments.period(period, now);
        }
        if (days != null && (since != null || !(days > 0 && days < 100_000))) {
            throw Failure.usage(
                    since != null
                            ? "--days and --since both set the start of the window; give one"
                            : "--days must be a number above 0");
        }
        // A window leaves out its end, and a job that ended this second belongs in it.
        Instant end = until != null
                ? TimeArguments.moment("--until", until, now)
                : bounded || days != null ? now.toInstant().plusSeconds(1) : null;
        Instant start = since != null
                ? TimeArguments.moment("--since", since, now)
                : end != null && days != null
                        ? end.minusSeconds(Math.round(days * 86_400))
                        : end != null && bounded ? end.minus(WEEK) : null;
        if (start != null && end != null && !start.isBefore(end)) {
            throw Failure.usage(
                    "the window is empty: it starts " + Human.time(start.getEpochSecond(), now.getZone()) + " and ends "
                            + Human.time(end.getEpochSecond(), now.getZone()) + " (a bare date means its midnight)");
        }
        return new Window(start, end);
    }
}
