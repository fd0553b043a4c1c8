package jobeff.source.slurm.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.model.Failure;
import jobeff.model.WarningCode;
import jobeff.source.Diagnostics;
import jobeff.source.SavedFiles;
import org.jspecify.annotations.Nullable;

/** The columns of some sacct output, and what separates them. */
@SuppressWarnings("EnumOrdinal")
final class Layout {
    private final List<SacctField> fields;
    private final byte[] delimiter;
    private final boolean trailing;
    private final boolean padded;
    private final int width;
    private final boolean endsInText;
    private final int[] columns = new int[SacctField.values().length];

    /**
     * @param delimiter a character for each of its bytes
     * @param trailing whether rows end with the delimiter, which makes one more, empty column
     * @param padded whether spaces around values are padding
     */
    Layout(List<SacctField> named, String delimiter, boolean trailing, boolean padded) {
        this.fields = trailing
                ? Stream.concat(named.stream(), Stream.of(SacctField.OTHER)).toList()
                : named;
        this.delimiter = delimiter.getBytes(ISO_8859_1);
        this.trailing = trailing;
        this.padded = padded;
        width = fields.size();
        endsInText = fields.get(width - 1).type() == SacctField.Syntax.TEXT;
        for (SacctField field : SacctField.values()) {
            columns[field.ordinal()] = fields.indexOf(field);
        }
    }

    int width() {
        return width;
    }

    SacctField field(int column) {
        return fields.get(column);
    }

    /** -1 where the field is absent. */
    int column(SacctField field) {
        return columns[field.ordinal()];
    }

    boolean has(SacctField field) {
        return column(field) >= 0;
    }

    int idColumn() {
        return has(SacctField.JOB_ID) ? column(SacctField.JOB_ID) : column(SacctField.JOB_ID_RAW);
    }

    byte[] delimiter() {
        return delimiter;
    }

    boolean trailing() {
        return trailing;
    }

    boolean padded() {
        return padded;
    }

    boolean endsInText() {
        return endsInText;
    }

    /** Whether a spreadsheet may have written it, and so may have quoted or mangled values. */
    boolean spreadsheet() {
        return delimiter.length == 1 && (delimiter[0] == ',' || delimiter[0] == ';' || delimiter[0] == '\t');
    }

    boolean sameAs(Layout other) {
        return fields.equals(other.fields) && Arrays.equals(delimiter, other.delimiter) && padded == other.padded;
    }

    /** Refuses columns that cannot tell jobs from steps, and says which others would give more figures. */
    void check(String file, Diagnostics diagnostics) {
        if (idColumn() < 0 && !has(SacctField.USER)) {
            // Any table may have columns called Name, State and Start.
            Set<SacctField> common = Set.of(
                    SacctField.NAME,
                    SacctField.STATE,
                    SacctField.START,
                    SacctField.END,
                    SacctField.COMMENT,
                    SacctField.GROUP,
                    SacctField.ACCOUNT,
                    SacctField.OTHER);
            if (common.containsAll(fields) || 2 * Collections.frequency(fields, SacctField.OTHER) > fields.size()) {
                throw SavedFiles.notAccounting(file);
            }
            throw Failure.of(
                    file
                            + " has neither a JobID nor a User column, so jobs cannot be told from their steps; add JobID to sacct's --format");
        }
        long foreign =
                fields.stream().filter(field -> field == SacctField.OTHER).count() - (trailing ? 1 : 0);
        if (spreadsheet()
                && foreign > 0
                && Stream.of(
                                SacctField.ELAPSED,
                                SacctField.ELAPSED_RAW,
                                SacctField.START,
                                SacctField.END,
                                SacctField.TOTAL_CPU,
                                SacctField.MAX_RSS)
                        .noneMatch(this::has)) {
            throw Failure.of(
                    file
                            + " has no time or use under sacct's names for them (Start, End, Elapsed, TotalCPU, MaxRSS); if its other columns hold those, rename them");
        }
        Map<String, String> missing = new LinkedHashMap<>();
        need(missing, "states", SacctField.STATE);
        if (!has(SacctField.START) || !has(SacctField.END)) {
            need(missing, "elapsed time", SacctField.ELAPSED, SacctField.ELAPSED_RAW);
        }
        need(
                missing,
                "CPU counts",
                SacctField.CPUS,
                SacctField.ALLOCATED_TRES,
                SacctField.REQUESTED_CPUS,
                SacctField.CPU_TIME,
                SacctField.CPU_TIME_RAW,
                SacctField.REQUESTED_TRES);
        if (!has(SacctField.ADMIN_COMMENT)) {
            needUse(missing);
        }
        need(
                missing,
                "memory requests",
                SacctField.REQUESTED_MEMORY,
                SacctField.ALLOCATED_TRES,
                SacctField.REQUESTED_TRES);
        need(missing, "time limits", SacctField.TIME_LIMIT, SacctField.TIME_LIMIT_RAW);
        if (!missing.isEmpty()) {
            diagnostics.warn(WarningCode.MISSING_FIELDS, "the input has " + noColumnsFor(missing));
        }
    }

    /** AdminComment may hold the use, so only a row shows whether columns for it are missing. This is the warning then. */
    @Nullable
    String missingWithoutJobstats() {
        Map<String, String> missing = new LinkedHashMap<>();
        needUse(missing);
        return missing.isEmpty() || !has(SacctField.ADMIN_COMMENT)
                ? null
                : "runs without Jobstats data have " + noColumnsFor(missing);
    }

    private static String noColumnsFor(Map<String, String> missing) {
        return "no columns for " + String.join(", ", missing.keySet()) + "; to get them, add "
                + String.join(",", missing.values()) + " to sacct's --format";
    }

    private void needUse(Map<String, String> missing) {
        need(missing, "CPU use", SacctField.TOTAL_CPU, SacctField.USER_CPU, SacctField.USAGE_TOTAL);
        need(missing, "memory use", SacctField.MAX_RSS, SacctField.USAGE_TOTAL, SacctField.USAGE_MAX);
    }

    private void need(Map<String, String> missing, String figure, SacctField... anyOf) {
        for (SacctField field : anyOf) {
            if (has(field)) {
                return;
            }
        }
        missing.put(figure, anyOf[0].sacctName());
    }
}
