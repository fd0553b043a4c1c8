package jobeff.analysis;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.known;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.Set;
import jobeff.model.Label;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** What runs can be grouped by. */
public enum Dimension {
    USER(Label.USER),
    ACCOUNT(Label.ACCOUNT),
    PARTITION(Label.PARTITION),
    QOS(Label.QOS),
    CLUSTER(Label.CLUSTER),
    STATE(null),
    NAME(Label.NAME),
    WORKLOAD(null),
    ARRAY(null),
    COMMENT(Label.COMMENT),
    DAY(null),
    WEEK(null),
    MONTH(null);

    private final @Nullable Label label;

    Dimension(@Nullable Label label) {
        this.label = label;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Set<Label> labels() {
        return this == WORKLOAD ? Set.of(Label.NAME, Label.COMMENT) : label == null ? Set.of() : Set.of(label);
    }

    public @Nullable String of(Run run, ZoneId zone) {
        return switch (this) {
            case USER, ACCOUNT, PARTITION, QOS, CLUSTER, NAME, COMMENT -> run.label(requireNonNull(label));
            case STATE -> run.state().shown();
            case WORKLOAD -> Workload.nameOf(run);
            case ARRAY -> run.id().inArray() ? Long.toString(run.id().number()) : null;
            case DAY, WEEK, MONTH ->
                known(run.end()) ? calendar(LocalDate.ofInstant(Instant.ofEpochSecond(run.end()), zone)) : null;
        };
    }

    private String calendar(LocalDate day) {
        if (this == WEEK) {
            int week = day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            return day.get(IsoFields.WEEK_BASED_YEAR) + (week < 10 ? "-W0" : "-W") + week;
        }
        return this == DAY ? day.toString() : day.toString().substring(0, 7);
    }
}
