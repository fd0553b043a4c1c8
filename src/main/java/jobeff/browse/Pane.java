package jobeff.browse;

import java.util.List;
import jobeff.report.Block;
import org.jspecify.annotations.Nullable;

/** One place in the browser. It keeps its position while others are opened over it. */
interface Pane {
    /** Its part of the path in the top line. */
    String title();

    /** At most {@code height} lines. */
    List<String> lines(int width, int height);

    /** Whether its lines may change without a key. */
    boolean working();

    /** The keys that matter here, for the bottom line. */
    String hints();

    /** Whether text is being typed, so that every key is its own. */
    default boolean typing() {
        return false;
    }

    /** Returns the pane that the key opens, if any. */
    @Nullable
    Pane press(Keystroke stroke);

    /** Drops a filter, and returns whether there was one. */
    default boolean clear() {
        return false;
    }

    /** The blocks whose lines can be copied. */
    List<Block> page();

    /** The commands that show the same outside the browser. */
    List<String> commands();
}
