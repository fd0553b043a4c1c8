package jobeff.analysis;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import jobeff.model.Site;
import jobeff.model.Warning;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/**
 * What an analysis found, and all that a reader should know about it. Nothing is left to work out.
 *
 * @param skippedRecords those that could not be read, and steps with no job
 * @param errors what was asked for by name and not found
 * @param emptiness why nothing was selected
 */
public record Answer<R>(
        R result,
        Totals totals,
        ScanStatistics statistics,
        Selection selection,
        Instant now,
        ZoneId zone,
        Site site,
        long skippedRecords,
        List<Warning> warnings,
        List<String> errors,
        @Nullable String emptiness) {
    public Window window() {
        return selection.window();
    }

    public Optional<Warning> firstGap() {
        return warnings.stream().filter(Warning::incomplete).findFirst();
    }

    /** The window's end or, where it has none, the end of the last run. */
    public Instant stamp() {
        return requireNonNullElse(
                window().until(), requireNonNullElse(statistics.span().until(), now));
    }

    public <S> Answer<S> with(S other) {
        return new Answer<>(
                other, totals, statistics, selection, now, zone, site, skippedRecords, warnings, errors, emptiness);
    }

    /** Says why there are no rows, unless that is known already. */
    public Answer<R> emptyIf(boolean empty, String why) {
        return !empty || emptiness != null
                ? this
                : new Answer<>(
                        result, totals, statistics, selection, now, zone, site, skippedRecords, warnings, errors, why);
    }

    public Answer<R> withWarnings(List<Warning> other) {
        return new Answer<>(
                result, totals, statistics, selection, now, zone, site, skippedRecords, other, errors, emptiness);
    }

    public Answer<R> about(Selection other) {
        return new Answer<>(
                result, totals, statistics, other, now, zone, site, skippedRecords, warnings, errors, emptiness);
    }
}
