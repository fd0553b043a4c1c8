package jobeff.model;

import static jobeff.model.Amount.known;

import org.jspecify.annotations.Nullable;

/** One record of accounting, as a source read it: an id, and a value for each of its {@link Field}s. Immutable. */
public abstract sealed class Entry permits Job, Step {
    private static final JobState[] STATES = JobState.values();

    private final Slots slots;
    private final JobId id;
    private final long[] amounts;
    private final @Nullable String[] texts;

    Entry(Slots slots, JobId id, long[] amounts, @Nullable String[] texts) {
        this.slots = slots;
        this.id = id;
        this.amounts = amounts;
        this.texts = texts;
    }

    public final Slots slots() {
        return slots;
    }

    public final JobId id() {
        return id;
    }

    public final long amount(Field field) {
        return amounts[slots.of(field)];
    }

    public final long amountAt(int slot) {
        return amounts[slot];
    }

    public final @Nullable String text(Field field) {
        return texts[slots.of(field)];
    }

    public final @Nullable String textAt(int slot) {
        return texts[slot];
    }

    public final boolean flag(Field field) {
        return amount(field) > 0;
    }

    public final @Nullable String cluster() {
        return text(Field.CLUSTER);
    }

    public final JobState state() {
        long state = amount(Field.STATE);
        return known(state) ? STATES[(int) state] : JobState.UNSTATED;
    }

    public final Outcome outcome() {
        return new Outcome(state(), amount(Field.EXIT_CODE), amount(Field.SIGNAL));
    }

    public final long elapsed() {
        return amount(Field.ELAPSED_SECONDS);
    }

    public final Times times() {
        return new Times(
                amount(Field.SUBMIT),
                amount(Field.START),
                amount(Field.END),
                elapsed(),
                flag(Field.TIME_UNLIMITED) ? Times.UNLIMITED : amount(Field.TIME_LIMIT_SECONDS));
    }

    /** Starts a changed copy. */
    public final EntryBuilder edit() {
        return new EntryBuilder(slots, id, amounts.clone(), texts.clone());
    }
}
