package jobeff.analysis;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.known;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.Set;
import jobeff.model.Field;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** What runs can be grouped by. */
public enum Dimension {
    USER(Field.USER),
    ACCOUNT(Field.ACCOUNT),
    PARTITION(Field.PARTITION),
    QOS(Field.QOS),
    CLUSTER(Field.CLUSTER),
    STATE(null),
    NAME(Field.NAME),
    WORKLOAD(null),
    ARRAY(null),
    COMMENT(Field.COMMENT),
    DAY(null),
    WEEK(null),
    MONTH(null);

    private final @Nullable Field label;

    Dimension(@Nullable Field label) {
        this.label = label;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean ofTime() {
        return this == DAY || this == WEEK || this == MONTH;
    }

    public Set<Field> fields() {
        return this == WORKLOAD ? Workload.FIELDS : label == null ? Set.of() : Set.of(label);
    }

    public @Nullable String of(Run run, ZoneId zone) {
        return switch (this) {
            case USER, ACCOUNT, PARTITION, QOS, CLUSTER, NAME, COMMENT -> run.text(requireNonNull(label));
            case STATE -> run.state().shown();
            case WORKLOAD -> Workload.nameOf(run);
            case ARRAY -> run.id().inArray() ? Long.toString(run.id().number()) : null;
            case DAY, WEEK, MONTH -> at(run.end(), zone);
        };
    }

    private String calendar(LocalDate day) {
        if (this == WEEK) {
            int week = day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            return day.get(IsoFields.WEEK_BASED_YEAR) + (week < 10 ? "-W0" : "-W") + week;
        }
        return this == DAY ? day.toString() : day.toString().substring(0, 7);
    }

    /** The day, week or month of a moment. */
    @Nullable
    String at(long moment, ZoneId zone) {
        return known(moment) ? calendar(LocalDate.ofInstant(Instant.ofEpochSecond(moment), zone)) : null;
    }
}
