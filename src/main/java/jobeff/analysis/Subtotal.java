package jobeff.analysis;

import static jobeff.model.Amount.known;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.Window;

/**
 * Finished runs that are alike in their {@link #LABELS} and state, added up beforehand.
 *
 * @param example a run with only what they share, placed at the first of their ends
 * @param lastEnd unknown where they have no times
 */
public record Subtotal(Run example, long count, long lastEnd, Totals totals) {
    public static final Set<Field> LABELS = Collections.unmodifiableSet(
            EnumSet.of(Field.CLUSTER, Field.USER, Field.UID, Field.ACCOUNT, Field.PARTITION, Field.QOS));

    /** Whether a selection takes all of these runs or none. */
    boolean decides(Selection selection) {
        Window window = selection.window();
        long first = example.placedAt();
        return !known(lastEnd)
                || !window.overlaps(first, lastEnd + 1)
                || (window.contains(first) && window.contains(lastEnd));
    }

    /** Whether a selection looks only at what subtotals keep. */
    static boolean canAnswer(Selection selection) {
        return selection.jobs().isEmpty()
                && selection.nodes().isEmpty()
                && selection.filters().isEmpty()
                && LABELS.containsAll(selection.texts().keySet());
    }
}
