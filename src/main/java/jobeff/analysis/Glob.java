package jobeff.analysis;

import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Patterns with {@code *} and {@code ?}, any one of which must match a whole text. */
public record Glob(List<String> patterns) {
    boolean matches(@Nullable String text) {
        return text != null && patterns.stream().anyMatch(pattern -> FilenameUtils.wildcardMatch(text, pattern));
    }
}
