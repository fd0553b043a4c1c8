package jobeff.source.htcondor;

import static jobeff.model.Amount.UNKNOWN;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import jobeff.model.Amount;
import org.jspecify.annotations.Nullable;

/** The literal values of one job ad. An expression is never a value, and a repeated attribute's last value stands. */
final class Ad {
    private static final double LARGEST = 0x1p42;

    private final Map<Attribute, Object> values = new EnumMap<>(Attribute.class);

    /** A Double, String or Boolean; null for an expression or {@code undefined}. */
    void put(Attribute attribute, @Nullable Object value) {
        if (value == null) {
            values.remove(attribute);
        } else {
            values.put(attribute, value);
        }
    }

    boolean has(Attribute attribute) {
        return values.containsKey(attribute);
    }

    /** The value times its unit, to the nearest whole. */
    long amount(Attribute attribute, long unit) {
        return values.get(attribute) instanceof Double number && number >= 0 && number < LARGEST
                ? Math.round(number * unit)
                : UNKNOWN;
    }

    long number(Attribute attribute) {
        return amount(attribute, 1);
    }

    long time(Attribute attribute) {
        return Amount.positive(number(attribute));
    }

    boolean flag(Attribute attribute) {
        return Objects.equals(values.get(attribute), true) || number(attribute) > 0;
    }

    @Nullable
    String text(Attribute attribute) {
        return values.get(attribute) instanceof String text && !text.isEmpty() ? text : null;
    }

    @Nullable
    String text(Attribute preferred, Attribute fallback) {
        return text(preferred) != null ? text(preferred) : text(fallback);
    }
}
