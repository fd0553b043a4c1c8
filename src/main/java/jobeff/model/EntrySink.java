package jobeff.model;

/** Where a source puts what it reads. */
public interface EntrySink {
    /** May be called on any thread; a batch is filled by one. */
    Batch newBatch();

    /** Entries that count only once they are committed, in the order of the commits. */
    interface Batch {
        void add(Entry entry);

        /** Called once, on the thread that drives the source. */
        void commit();
    }
}
