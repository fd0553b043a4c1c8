package jobeff.model;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a source puts what it reads. */
public interface EntrySink {
    /** May be called on any thread; a batch is filled by one. */
    Batch newBatch();

    /** Entries that count only once they are committed, in the order of the commits. */
    interface Batch {
        void add(Entry entry);

        /** Called once, on the thread that drives the source. */
        void commit();

        /** Takes back what was committed, on the same thread, because its file turned out to be damaged. */
        void withdraw();
    }

    /** A sink that changes each entry on its way to this one, or drops it where the change gives null. */
    default EntrySink changing(Function<Entry, @Nullable Entry> change) {
        return () -> {
            Batch batch = newBatch();
            return new Batch() {
                @Override
                public void add(Entry entry) {
                    Entry changed = change.apply(entry);
                    if (changed != null) {
                        batch.add(changed);
                    }
                }

                @Override
                public void commit() {
                    batch.commit();
                }

                @Override
                public void withdraw() {
                    batch.withdraw();
                }
            };
        };
    }
}
