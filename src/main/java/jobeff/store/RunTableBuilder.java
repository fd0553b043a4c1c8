package jobeff.store;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import jobeff.model.Entry;
import jobeff.model.EntrySink;
import jobeff.model.Settings;
import org.jspecify.annotations.Nullable;

/** Collects entries from any number of threads, packed, and then orders them by job. */
public final class RunTableBuilder implements EntrySink {
    private static final int PAGE_BYTES = 1 << 20;

    private final List<IndexedPage> sheets = new ArrayList<>();

    /** A page, with the key and offset of each sequence of entries on it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record IndexedPage(EntryPacker.PackedPage page, long[] keys, int[] offsets) {}

    @Override
    public Batch newBatch() {
        return new PackingBatch();
    }

    /** Hands everything over to a table, and is empty afterwards. */
    public RunTable build(Settings settings) {
        int count = sheets.stream().mapToInt(sheet -> sheet.keys.length).sum();
        long[] keys = new long[count];
        int[] offsets = new int[count];
        int[] firstOnPage = new int[sheets.size()];
        List<EntryPacker.PackedPage> pages = new ArrayList<>();
        int at = 0;
        Collections.reverse(sheets);
        while (!sheets.isEmpty()) {
            IndexedPage sheet = sheets.remove(sheets.size() - 1);
            System.arraycopy(sheet.keys, 0, keys, at, sheet.keys.length);
            System.arraycopy(sheet.offsets, 0, offsets, at, sheet.offsets.length);
            firstOnPage[pages.size()] = at;
            pages.add(sheet.page);
            at += sheet.keys.length;
        }
        return new RunTable(pages, firstOnPage, keys, offsets, settings);
    }

    private final class PackingBatch implements Batch {
        private final List<IndexedPage> full = new ArrayList<>();
        private final LongArrayList keys = new LongArrayList();
        private final IntArrayList offsets = new IntArrayList();
        private @Nullable EntryPacker packer = new EntryPacker();
        private @Nullable Entry last;

        @Override
        public void add(Entry entry) {
            if (last == null || !last.id().sameAs(entry.id())) {
                open(entry);
            }
            requireNonNull(packer).add(entry);
        }

        private void open(Entry entry) {
            if (requireNonNull(packer).size() > PAGE_BYTES) {
                turnPage();
                packer = new EntryPacker();
            } else if (last != null) {
                packer.close();
            }
            keys.add(RunTable.key(entry.id()));
            offsets.add(packer.size());
            packer.open(entry.id());
            last = entry;
        }

        private void turnPage() {
            requireNonNull(packer).close();
            full.add(new IndexedPage(packer.page(), keys.toLongArray(), offsets.toIntArray()));
            keys.clear();
            offsets.clear();
        }

        @Override
        public void commit() {
            if (last != null) {
                turnPage();
            }
            sheets.addAll(full);
            // A source keeps its batches until their file is checked, which needs none of this room.
            packer = null;
            keys.trim();
            offsets.trim();
        }

        @Override
        public void withdraw() {
            full.forEach(sheets::remove);
        }
    }
}
