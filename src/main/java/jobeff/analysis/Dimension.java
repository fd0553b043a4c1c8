package jobeff.analysis;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.known;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.model.Field;
import jobeff.model.Times;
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
    MONTH(null),
    GROUP(Field.GROUP),
    CPUS(null),
    NODES(null),
    MEMORY(null),
    GPUS(null),
    TIME_LIMIT(null);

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

    public @Nullable String of(RunRow run, ZoneId zone) {
        return switch (this) {
            case USER, ACCOUNT, PARTITION, QOS, CLUSTER, NAME, COMMENT, GROUP -> run.text(requireNonNull(label));
            case CPUS -> SizeBand.labelOf(run.amount(Figure.CPUS), bands());
            case NODES -> SizeBand.labelOf(run.amount(Figure.NODES), bands());
            case GPUS -> SizeBand.labelOf(run.amount(Figure.GPUS), bands());
            case MEMORY -> SizeBand.labelOf(run.amount(Figure.MEMORY_BYTES), bands());
            case TIME_LIMIT ->
                SizeBand.labelOf(
                        run.amount(Figure.LIMIT) == Times.UNLIMITED ? Long.MAX_VALUE : run.amount(Figure.LIMIT),
                        bands());
            case STATE -> run.state().shown();
            case WORKLOAD -> run.label(Label.WORKLOAD);
            case ARRAY -> run.get(Figure.IN_ARRAY) > 0 ? Long.toString(run.amount(Figure.JOB_NUMBER)) : null;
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
    public @Nullable String at(long moment, ZoneId zone) {
        return known(moment) ? calendar(LocalDate.ofInstant(Instant.ofEpochSecond(moment), zone)) : null;
    }

    private List<SizeBand> bands() {
        return switch (this) {
            case CPUS, NODES, GPUS -> SizeBand.COUNTS;
            case MEMORY -> SizeBand.BYTES;
            case TIME_LIMIT -> SizeBand.SECONDS;
            default -> List.of();
        };
    }

    public boolean ofSize() {
        return !bands().isEmpty();
    }

    /** One of its values, as a column holds it. */
    public @Nullable Object sortable(@Nullable String value) {
        return ofSize()
                ? bands().stream()
                        .filter(band -> band.label().equals(value))
                        .findFirst()
                        .orElse(null)
                : value;
    }

    public String heading() {
        return this == QOS
                ? "QOS"
                : this == CPUS
                        ? "CPUs"
                        : this == GPUS
                                ? "GPUs"
                                : name().charAt(0) + key().substring(1).replace('_', ' ');
    }
}
