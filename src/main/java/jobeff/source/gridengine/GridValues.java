package jobeff.source.gridengine;

import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** One accounting record's values, in whichever form it was written. */
interface GridValues {
    /** Null where the record lacks it. */
    @Nullable
    String text(GridField field);

    /** Not a number where there is none. */
    default double number(GridField field) {
        return Notation.leading(withPoint(text(field)));
    }

    default long bytes(GridField field) {
        return Notation.bytes(withPoint(text(field)), false);
    }

    default double moment(GridField field, ZoneId zone) {
        return Notation.moment(withPoint(text(field)), zone);
    }

    default @Nullable String assumedZone(ZoneId zone) {
        GridField dated = Double.isNaN(moment(GridField.END, zone)) ? GridField.SUBMIT : GridField.END;
        return Notation.assumedZone(withPoint(text(dated)), zone);
    }

    /** qacct prints decimals as its locale does, and never groups thousands. */
    private static @Nullable String withPoint(@Nullable String number) {
        return number == null ? null : number.replace(',', '.');
    }

    /** Open Cluster Scheduler has moved its figures between these objects. */
    static GridValues ofJson(Map<String, String> values) {
        return field -> Stream.of(
                        field.jsonKey(),
                        "usage.eusage." + field.key(),
                        "usage.usage." + field.key(),
                        "usage.rusage." + field.key())
                .map(values::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}
