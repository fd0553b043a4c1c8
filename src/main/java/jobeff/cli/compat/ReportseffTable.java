package jobeff.cli.compat;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jobeff.model.NodeUse;
import jobeff.model.Run;
import jobeff.report.Human;
import jobeff.report.Screen;
import jobeff.report.Style;
import org.jspecify.annotations.Nullable;

/**
 * reportseff's layout. One column alone has no header and no padding.
 *
 * @param names what stands for each run's id
 * @param delimiter null for aligned columns
 */
record ReportseffTable(
        List<ReportseffColumn> columns,
        Depth depth,
        Function<Run, String> names,
        @Nullable String delimiter,
        boolean coloured) {
    private static final int MARGIN = 2;

    /** What has rows. */
    enum Depth {
        JOBS,
        NODES,
        GPUS;

        /** A format with the fields that these rows need: an id at the left, and the GPUs' figures. */
        String completed(String format) {
            if (this == JOBS) {
                return format;
            }
            String withId =
                    Pattern.compile("(?i)(^|,)JobID($|[,%:])").matcher(format).find() ? format : "JobID," + format;
            return withId.replaceFirst("(?i)(^|,)JobID(?:[%:][<^>]?|(?=,|$))", "$1JobID%<")
                    + (this == GPUS && !format.matches("(?i)(.*,)?GPU.*") ? ",GPU" : "");
        }
    }

    /** A run's row, and those of its nodes and GPUs. */
    private List<Function<ReportseffColumn, @Nullable Object>> rows(Run run) {
        List<Function<ReportseffColumn, @Nullable Object>> rows = new ArrayList<>();
        rows.add(column -> column.title().equals("JobID")
                ? names.apply(run)
                : column.value().apply(run));
        List<NodeUse> nodes =
                depth == Depth.JOBS ? List.of() : run.id().dialect().nodeUse(run.job());
        if (nodes.size() > 1 || depth == Depth.GPUS) {
            for (NodeUse node : nodes) {
                rows.add(column -> column.ofNode(node));
                if (depth == Depth.GPUS) {
                    node.gpus().forEach(gpu -> rows.add(column -> column.ofGpu(gpu)));
                }
            }
        }
        return rows;
    }

    private static String text(@Nullable Object value) {
        return value == null ? ReportseffColumn.NONE : Human.printable(value.toString());
    }

    void write(List<Run> runs, Writer out) throws IOException {
        boolean aligned = delimiter == null && columns.size() > 1;
        int[] widths = columns.stream()
                .mapToInt(column ->
                        column.width() >= 0 ? column.width() : column.title().length() + MARGIN)
                .toArray();
        for (Run run : aligned ? runs : List.<Run>of()) {
            rows(run)
                    .forEach(row -> Arrays.setAll(
                            widths,
                            index -> columns.get(index).width() >= 0
                                    ? widths[index]
                                    : Math.max(
                                            widths[index],
                                            text(row.apply(columns.get(index))).length() + MARGIN)));
        }
        if (columns.size() > 1) {
            IntFunction<String> title = index -> columns.get(index).title();
            IntFunction<String> bold =
                    index -> painted(columns.get(index).fitted(title.apply(index), widths[index]), "1");
            out.write(line(aligned ? bold : title) + "\n");
        }
        for (Run run : runs) {
            for (Function<ReportseffColumn, @Nullable Object> row : rows(run)) {
                String line = line(index ->
                        aligned ? cell(columns.get(index), row, widths[index]) : text(row.apply(columns.get(index))));
                out.write(line.stripTrailing() + "\n");
            }
        }
    }

    private String line(IntFunction<String> cells) {
        return IntStream.range(0, columns.size())
                .mapToObj(cells)
                .collect(Collectors.joining(requireNonNullElse(delimiter, " ")));
    }

    private String painted(String text, String code) {
        return Screen.painted(text, code, new Style(true, coloured, 0, false, null, ""));
    }

    private String cell(ReportseffColumn column, Function<ReportseffColumn, @Nullable Object> row, int width) {
        Object value = row.apply(column);
        String text = text(value) + (value instanceof BigDecimal ? "%" : "");
        return painted(column.fitted(text, width), column.colour(value));
    }
}
