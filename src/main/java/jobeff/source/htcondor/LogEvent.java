package jobeff.source.htcondor;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One event of an event log.
 *
 * @param lines what follows the time in its first line, and then the other lines, without their indentation
 */
record LogEvent(EventKind kind, EventTime time, List<String> lines) {
    /** The events that bear on a job's figures. */
    enum EventKind {
        SUBMITTED,
        EXECUTING,
        EVICTED,
        TERMINATED,
        SIZE_UPDATED,
        /** The shadow failed, or lost its machine. */
        LOST,
        ABORTED,
        SUSPENDED,
        RESUMED,
        HELD,
        RELEASED,
        NODE_EXECUTING,
        FILE_TRANSFER;

        /** By the numbers of ULogEventNumber in HTCondor's condor_event.h. */
        static @Nullable EventKind numbered(int number) {
            return switch (number) {
                case 0 -> SUBMITTED;
                case 1 -> EXECUTING;
                case 4 -> EVICTED;
                case 5 -> TERMINATED;
                case 6 -> SIZE_UPDATED;
                case 7, 24 -> LOST;
                case 9 -> ABORTED;
                case 10 -> SUSPENDED;
                case 11 -> RESUMED;
                case 12 -> HELD;
                case 13 -> RELEASED;
                case 14 -> NODE_EXECUTING;
                case 40 -> FILE_TRANSFER;
                default -> null;
            };
        }
    }

    /** The match in the first line that has one. */
    @Nullable
    Matcher find(Pattern pattern) {
        return lines.stream()
                .map(pattern::matcher)
                .filter(Matcher::find)
                .findFirst()
                .orElse(null);
    }

    @Nullable
    String text(Pattern pattern) {
        Matcher found = find(pattern);
        return found == null ? null : found.group(1);
    }

    @Nullable
    Double number(Pattern pattern) {
        String text = text(pattern);
        return text == null ? null : Double.valueOf(text);
    }
}
