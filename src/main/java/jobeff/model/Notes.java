package jobeff.model;

import java.util.ArrayList;
import java.util.List;

/** A set of notes. The bits are for use in memory only; stored data names the codes. */
public record Notes(long bits) {
    public static final Notes NONE = new Notes(0);
    private static final Note[] ALL = Note.values();

    @SuppressWarnings("EnumOrdinal")
    private static long bit(Note note) {
        return 1L << note.ordinal();
    }

    public boolean has(Note note) {
        return (bits & bit(note)) != 0;
    }

    public Notes with(Note note) {
        return new Notes(bits | bit(note));
    }

    public Notes withIf(boolean condition, Note note) {
        return condition ? with(note) : this;
    }

    public Notes and(Notes other) {
        return other.bits == 0 ? this : new Notes(bits | other.bits);
    }

    public List<Note> list() {
        List<Note> notes = new ArrayList<>(Long.bitCount(bits));
        for (long rest = bits; rest != 0; rest &= rest - 1) {
            notes.add(ALL[Long.numberOfTrailingZeros(rest)]);
        }
        return notes;
    }
}
