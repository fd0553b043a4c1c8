package jobeff.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import jobeff.analysis.Groups;
import jobeff.analysis.workload.Workload;
import jobeff.column.Column;
import jobeff.model.Field;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** The names of a web page's subpages, as they stand after the # of its address. */
public final class Links {
    private Links() {}

    /** Null where a value is unknown. */
    public static @Nullable String to(String kind, List<@Nullable String> values) {
        return values.stream().anyMatch(Objects::isNull)
                ? null
                : values.stream()
                        .map(value -> requireNonNull(value).length() > 100
                                ? Integer.toHexString(value.hashCode())
                                : java.net.URLEncoder.encode(value, UTF_8))
                        .collect(Collectors.joining("/", kind + "=", ""));
    }

    public static @Nullable String to(Run run) {
        String cluster = requireNonNullElse(run.text(Field.CLUSTER), "");
        return to("run", Arrays.asList(cluster, run.id().shown(), Long.toString(run.end())));
    }

    /** Where a cell leads, if anywhere. */
    public static <T> @Nullable String of(List<Column<T>> columns, Column<T> column, T row) {
        return switch (column.key()) {
            case "user", "account", "partition" -> to(column.key(), Collections.singletonList((String) column.of(row)));
            case "job_id" -> row instanceof Run run ? to(run) : null;
            case "name" ->
                row instanceof Run run
                        ? to("workload", Arrays.asList(run.text(Field.USER), Workload.nameOf(run)))
                        : null;
            case "workload" ->
                columns.stream()
                        .filter(other -> other.key().equals("user"))
                        .findFirst()
                        .map(user -> to("workload", Arrays.asList((String) user.of(row), (String) column.of(row))))
                        .orElseGet(() -> row instanceof Groups.Group group ? to("workload", group.values()) : null);
            default -> null;
        };
    }
}
