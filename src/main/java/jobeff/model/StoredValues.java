package jobeff.model;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A field's value as stored formats hold it: a number, a truth value or a text, with names for whatever is enumerated. */
@SuppressWarnings("EnumOrdinal") // Entries hold numbers, and this is where they become names.
public final class StoredValues {
    private static final long LAST_EPOCH_SECOND = 1L << 36;

    private StoredValues() {}

    /** A Long, Boolean or String; null for what is unknown or false. */
    public static @Nullable Object of(Entry entry, Field field) {
        return switch (field.type()) {
            case COUNT, CODE, MILLIS, JOULES, SECONDS, TIME, BYTES -> Amount.orNull(entry.amount(field));
            case FLAG -> entry.flag(field) ? Boolean.TRUE : null;
            case STATE -> entry.state().name();
            case MEMORY_SOURCE ->
                known(entry.amount(field)) ? MemorySource.values()[(int) entry.amount(field)].name() : null;
            case NOTES ->
                entry.flag(field)
                        ? new Notes(entry.amount(field))
                                .list().stream().map(Note::code).collect(Collectors.joining(" "))
                        : null;
            case TEXT -> entry.text(field);
        };
    }

    /** Whether the field is stored as a text. */
    public static boolean textual(Field field) {
        return switch (field.type()) {
            case COUNT, CODE, MILLIS, JOULES, SECONDS, TIME, BYTES, FLAG -> false;
            case STATE, MEMORY_SOURCE, NOTES, TEXT -> true;
        };
    }

    /** A flag is 1 where it is set. */
    public static void restore(EntryBuilder entry, Field field, long number) {
        boolean absent = (field.type() == Field.Type.FLAG && number == 0)
                || (field.type() == Field.Type.TIME && number >= LAST_EPOCH_SECOND);
        entry.set(field, absent ? UNKNOWN : number);
    }

    /** Throws {@link IllegalArgumentException} for a state or source that does not exist. */
    public static void restore(EntryBuilder entry, Field field, String text) {
        if (field.type() == Field.Type.STATE) {
            entry.state(JobState.valueOf(text));
        } else if (field.type() == Field.Type.MEMORY_SOURCE) {
            entry.measuredBy(MemorySource.valueOf(text));
        } else if (field.type() == Field.Type.NOTES) {
            List<String> codes = List.of(text.split(" ", -1));
            Notes notes = Notes.NONE;
            for (Note note : Note.values()) {
                notes = notes.withIf(codes.contains(note.code()), note);
            }
            entry.notes(notes);
        } else {
            entry.set(field, text);
        }
    }
}
