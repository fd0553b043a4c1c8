package jobeff.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import jobeff.model.Entry;
import jobeff.model.EntrySink;

/** Passes entries on, counts them, and keeps those that pass a test. */
public final class WatchedSink implements EntrySink {
    private final EntrySink target;
    private final Predicate<Entry> wanted;
    private final List<Entry> kept = new ArrayList<>();
    private final List<Batch> committed = new ArrayList<>();
    private long count;

    /** A sink that only keeps. */
    public static WatchedSink keepingAll() {
        return new WatchedSink(
                () -> new Batch() {
                    @Override
                    public void add(Entry entry) {}

                    @Override
                    public void commit() {}

                    @Override
                    public void withdraw() {}
                },
                entry -> true);
    }

    /** The test runs on any thread. */
    public WatchedSink(EntrySink target, Predicate<Entry> wanted) {
        this.target = target;
        this.wanted = wanted;
    }

    @Override
    public Batch newBatch() {
        Batch batch = target.newBatch();
        return new Batch() {
            private final List<Entry> found = new ArrayList<>();
            private long added;

            @Override
            public void add(Entry entry) {
                added++;
                if (wanted.test(entry)) {
                    found.add(entry);
                }
                batch.add(entry);
            }

            @Override
            public void commit() {
                batch.commit();
                kept.addAll(found);
                count += added;
                committed.add(this);
            }

            @Override
            public void withdraw() {
                batch.withdraw();
                Set<Entry> gone = Collections.newSetFromMap(new IdentityHashMap<>());
                gone.addAll(found);
                kept.removeAll(gone);
                count -= added;
            }
        };
    }

    /** Takes back all that was committed through this sink. */
    void withdraw() {
        committed.forEach(Batch::withdraw);
        committed.clear();
    }

    public List<Entry> kept() {
        return kept;
    }

    public long count() {
        return count;
    }
}
