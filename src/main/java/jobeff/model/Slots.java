package jobeff.model;

import static jobeff.model.Amount.UNKNOWN;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a job or a step keeps each of its fields. Those that both have come first, in the same places. */
@SuppressWarnings("EnumOrdinal")
public final class Slots {
    public static final Slots JOB = new Slots(true);
    public static final Slots STEP = new Slots(false);

    private final List<Field> fields = new ArrayList<>();
    private final List<Field> amounts = new ArrayList<>();
    private final List<Field> texts = new ArrayList<>();
    private final int[] places = new int[Field.values().length];
    private final long[] unknown;

    private Slots(boolean job) {
        Arrays.fill(places, -1);
        for (boolean shared : new boolean[] {true, false}) {
            for (Field field : Field.values()) {
                if ((job ? field.ofJob() : field.ofStep()) && shared == (field.ofJob() && field.ofStep())) {
                    List<Field> family = field.type() == Field.Type.TEXT ? texts : amounts;
                    places[field.ordinal()] = family.size();
                    family.add(field);
                    fields.add(field);
                }
            }
        }
        unknown = new long[amounts.size()];
        Arrays.fill(unknown, UNKNOWN);
    }

    /** Its place among the amounts, or among the texts; -1 if this kind of entry lacks it. */
    public int of(Field field) {
        return places[field.ordinal()];
    }

    public List<Field> fields() {
        return Collections.unmodifiableList(fields);
    }

    public List<Field> amounts() {
        return Collections.unmodifiableList(amounts);
    }

    public List<Field> texts() {
        return Collections.unmodifiableList(texts);
    }

    public long[] newAmounts() {
        return unknown.clone();
    }

    public @Nullable String[] newTexts() {
        return new String[texts.size()];
    }

    /** Takes the arrays over. */
    public Entry entry(JobId id, long[] amountValues, @Nullable String[] textValues) {
        return this == JOB ? new Job(id, amountValues, textValues) : new Step(id, amountValues, textValues);
    }
}
