package jobeff.analysis.table;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import jobeff.analysis.workload.Workload;
import jobeff.model.Field;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** The texts of a run that a {@link RunBlock} can hold, as codes into a dictionary. */
public enum Label {
    CLUSTER(Field.CLUSTER),
    USER(Field.USER),
    UID(Field.UID),
    GROUP(Field.GROUP),
    ACCOUNT(Field.ACCOUNT),
    PARTITION(Field.PARTITION),
    QOS(Field.QOS),
    NAME(Field.NAME),
    COMMENT(Field.COMMENT),
    NODE_LIST(Field.NODE_LIST),
    WORKLOAD(null);

    private static final Map<Field, Label> BY_FIELD = new EnumMap<>(Field.class);

    static {
        for (Label label : values()) {
            if (label.field != null) {
                BY_FIELD.put(label.field, label);
            }
        }
    }

    private final @Nullable Field field;

    Label(@Nullable Field field) {
        this.field = field;
    }

    static @Nullable Label of(Field field) {
        return BY_FIELD.get(field);
    }

    /** Whether the labels answer all that these optional fields are read for. */
    public static boolean cover(Set<Field> fields) {
        return fields.stream().allMatch(field -> BY_FIELD.containsKey(field) || Workload.FIELDS.contains(field));
    }

    @Nullable
    String of(Run run) {
        return field == null ? Workload.nameOf(run) : run.text(field);
    }
}
