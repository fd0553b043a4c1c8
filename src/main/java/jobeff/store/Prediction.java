package jobeff.store;

import static jobeff.model.Amount.UNKNOWN;

import java.util.List;
import jobeff.model.Entry;
import jobeff.model.Field;
import jobeff.model.Slots;
import org.jspecify.annotations.Nullable;

/** What each amount of an entry probably is: as in the entry before it, as another of its own fields, or unknown. */
final class Prediction {
    static final Prediction JOB = new Prediction(Slots.JOB);
    static final Prediction STEP = new Prediction(Slots.STEP);

    /** A mask of the amounts shares a long with the kind of entry. */
    private static final int MOST_AMOUNTS = 62;

    private final Slots slots;
    private final Field.Type[] types;
    private final int[] models;
    private final int shared;
    private final int texts;

    private Prediction(Slots slots) {
        List<Field> fields = slots.amounts();
        if (fields.size() > MOST_AMOUNTS) {
            throw new IllegalStateException("too many amounts for one mask");
        }
        this.slots = slots;
        types = new Field.Type[fields.size()];
        models = new int[fields.size()];
        int both = 0;
        for (int slot = 0; slot < types.length; slot++) {
            Field field = fields.get(slot);
            Field model = field.model();
            types[slot] = field.type();
            models[slot] = model == null ? -1 : slots.of(model);
            both += field.ofJob() && field.ofStep() ? 1 : 0;
        }
        shared = both;
        texts = slots.texts().size();
    }

    Slots slots() {
        return slots;
    }

    int amounts() {
        return types.length;
    }

    int texts() {
        return texts;
    }

    Field.Type type(int slot) {
        return types[slot];
    }

    /** Looks only at earlier slots of {@code entry}. */
    long of(int slot, Entry entry, @Nullable Entry previous) {
        return slot < shared && previous != null
                ? previous.amountAt(slot)
                : models[slot] < 0 ? UNKNOWN : entry.amountAt(models[slot]);
    }
}
