package jobeff.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jobeff.analysis.table.BlockBuilder;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunBlock;
import jobeff.analysis.table.RunRow;

/** Some columns of every run, for questions that are only known after the scan. A row's run is found through the store. */
public final class KeptRows implements Tally<KeptRows> {
    /** Few enough that their unpacked columns seldom outlive a collection of the young heap. */
    private static final int BLOCK_ROWS = 4096;

    private final List<RunBlock> blocks = new ArrayList<>();
    private final Supplier<BlockBuilder> builders;
    private BlockBuilder open;

    public KeptRows(Collection<Label> labels, Collection<Figure> figures) {
        builders = () -> new BlockBuilder(labels, figures);
        open = builders.get();
    }

    @Override
    public void add(RunRow row) {
        open.add(row);
        if (open.size() == BLOCK_ROWS) {
            pack();
        }
    }

    @Override
    public void merge(KeptRows later) {
        pack();
        later.pack();
        blocks.addAll(later.blocks);
    }

    private synchronized void pack() {
        if (open.size() > 0) {
            blocks.add(open.build(handle -> {
                throw new UnsupportedOperationException();
            }));
            open = builders.get();
        }
    }

    /** In the order of the scan. */
    public void forEach(Consumer<RunRow> visitor) {
        pack();
        blocks.forEach(block -> block.forEach(visitor));
    }
}
