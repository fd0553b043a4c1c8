package jobeff.source;

import java.time.ZoneId;
import java.util.List;
import jobeff.model.Settings;
import org.jspecify.annotations.Nullable;

/**
 * What sacct's text does not say about itself.
 *
 * @param fields the columns of output with no header
 * @param zone of times without an offset
 * @param settings for the unit of a size with no suffix
 * @param blockBytes how much each thread takes at a time
 */
public record TextOptions(
        List<String> fields, @Nullable String delimiter, ZoneId zone, Settings settings, int threads, int blockBytes) {
    public static final int BLOCK_BYTES = 1 << 20;
}
