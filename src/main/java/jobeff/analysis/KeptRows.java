package jobeff.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import jobeff.analysis.table.BlockBuilder;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunBlock;
import jobeff.analysis.table.RunRow;
import org.jspecify.annotations.Nullable;

/** Some columns of every run, for questions that are only known after the scan. A row's run is found through the store. */
public final class KeptRows implements Tally<KeptRows> {
    private final List<RunBlock> blocks = new ArrayList<>();
    private @Nullable BlockBuilder open;

    public KeptRows(Collection<Label> labels, Collection<Figure> figures) {
        open = new BlockBuilder(labels, figures);
    }

    @Override
    public void add(RunRow row) {
        requireNonNull(open).add(row);
    }

    @Override
    public void merge(KeptRows later) {
        blocks().addAll(later.blocks());
    }

    /** In the order of the scan. No row can be added afterwards. */
    public synchronized List<RunBlock> blocks() {
        if (open != null && open.size() > 0) {
            blocks.add(open.build(handle -> {
                throw new UnsupportedOperationException();
            }));
        }
        open = null;
        return blocks;
    }
}
