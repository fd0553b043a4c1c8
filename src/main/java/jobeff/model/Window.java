package jobeff.model;

import java.time.Instant;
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

    public boolean endsAfter(long epochSecond) {
        return until == null || epochSecond < until.getEpochSecond();
    }

    public boolean overlaps(long from, long to) {
        return endsAfter(from) && (since == null || since.getEpochSecond() < to);
    }
}
