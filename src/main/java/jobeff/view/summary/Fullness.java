package jobeff.view.summary;

import java.util.List;
import jobeff.report.Block;
import org.jspecify.annotations.Nullable;

/** How full a whole cluster was. {@code share} is that of its cores that jobs held. */
public record Fullness(@Nullable Double share, List<String> sentences, List<Block> charts) {
    public static final Fullness UNKNOWN_CAPACITY = new Fullness(
            null, List.of("That is unknown until the settings give its size, as in capacity: {cpus: 576}."), List.of());
}
