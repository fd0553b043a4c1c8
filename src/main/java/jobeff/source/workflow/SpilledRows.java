package jobeff.source.workflow;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a trace with {@code script} or {@code env}. Nextflow writes those unquoted, with their line breaks and any separators,
 * so a row ends where the fields after them have values of their kinds.
 */
final class SpilledRows {
    private static final int MOST_CELLS = 10_000;
    /** Stands for a cell that goes on over a line's end. */
    private static final String SPILLED = "\n";

    private static final Set<String> FREE = Set.of("script", "env");
    private static final Pattern STATUS = Pattern.compile("(?i)COMPLETED|CACHED|FAILED|ABORTED|RUNNING|SUBMITTED|NEW");
    private static final Pattern HASH = Pattern.compile("-|\\w\\w/\\w+");

    private static final Set<String> FIGURES = Set.of(
            "task_id",
            "exit",
            "submit",
            "start",
            "complete",
            "duration",
            "realtime",
            "%cpu",
            "%mem",
            "rss",
            "vmem",
            "peak_rss",
            "peak_vmem",
            "rchar",
            "wchar",
            "syscr",
            "syscw",
            "read_bytes",
            "write_bytes",
            "attempt",
            "cpus",
            "memory",
            "disk",
            "time",
            "vol_ctxt",
            "inv_ctxt");

    private final HeaderLine header;
    private final List<String> names;
    /** For each field, the test of its values; null where any text will do. */
    private final List<@Nullable Predicate<String>> kinds = new ArrayList<>();

    private final int firstFree;
    private final int lastFree;
    private final List<String> open = new ArrayList<>();
    private long openedAt;

    SpilledRows(HeaderLine header) {
        this.header = header;
        names = header.names();
        names.forEach(name -> kinds.add(kind(name)));
        int[] free = IntStream.range(0, names.size())
                .filter(place -> FREE.contains(names.get(place)))
                .toArray();
        firstFree = free[0];
        lastFree = free[free.length - 1];
    }

    static boolean in(HeaderLine header) {
        return header.names().stream().anyMatch(FREE::contains);
    }

    /** Gives each row's cells to {@code rows}, which returns why it skips them, or null. */
    void read(Input input, Diagnostics diagnostics, Function<List<String>, @Nullable String> rows) throws IOException {
        BufferedReader lines = input.text();
        boolean startIsPlain = kinds.subList(0, firstFree).stream().anyMatch(Objects::nonNull);
        boolean endIsFree = lastFree == names.size() - 1;
        long number = 0;
        input.nextRecord();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            input.nextRecord();
            List<String> cells =
                    header.split(line).stream().map(SpilledRows::unquoted).toList();
            if (++number <= header.line() || (open.isEmpty() && header.repeatedOrEmpty(cells))) {
                continue;
            }
            boolean starts = cells.size() > firstFree && fit(cells, 0, firstFree, 0);
            if ((starts && startIsPlain) || open.size() > MOST_CELLS) {
                abandon(input, diagnostics);
            }
            if (open.isEmpty() && endIsFree && !starts) {
                continue;
            }
            append(cells, number);
            List<String> row = onlyReading();
            if (row != null) {
                open.clear();
                String fault = rows.apply(row);
                if (fault != null) {
                    diagnostics.skip(input.name(), openedAt, fault);
                }
            }
        }
        if (firstFree > 0 || !endIsFree) {
            abandon(input, diagnostics);
        }
    }

    private void append(List<String> cells, long number) {
        if (open.isEmpty()) {
            openedAt = number;
            open.addAll(cells);
        } else {
            open.set(open.size() - 1, SPILLED);
            open.addAll(cells.subList(1, cells.size()));
        }
    }

    private void abandon(Input input, Diagnostics diagnostics) {
        if (!open.isEmpty()) {
            diagnostics.skip(
                    input.name(),
                    openedAt,
                    "its fields cannot be told from its script or env; leave those out of trace.fields");
            open.clear();
        }
    }

    /** Surplus cells are parts of the script or the env, and the fields between those two show how many belong to each. */
    private @Nullable List<String> onlyReading() {
        int surplus = open.size() - names.size();
        if (surplus < 0 || !fit(open, 0, firstFree, 0) || !fit(open, lastFree + 1, names.size(), surplus)) {
            return null;
        }
        List<List<String>> readings = new ArrayList<>();
        for (int shift = 0; shift <= surplus && readings.size() < 2; shift++) {
            if (fit(open, firstFree + 1, lastFree, shift)) {
                List<String> row = new ArrayList<>(open.subList(0, firstFree));
                for (int place = firstFree; place < names.size(); place++) {
                    row.add(
                            FREE.contains(names.get(place))
                                    ? "-"
                                    : open.get(place + (place < lastFree ? shift : surplus)));
                }
                if (!readings.contains(row)) {
                    readings.add(row);
                }
            }
        }
        return readings.size() == 1 ? readings.get(0) : null;
    }

    private boolean fit(List<String> cells, int from, int to, int shift) {
        for (int place = from; place < to; place++) {
            String cell = cells.get(place + shift);
            Predicate<String> kind = kinds.get(place);
            if (cell.equals(SPILLED) || (kind != null && !kind.test(cell))) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable Predicate<String> kind(String name) {
        return switch (name) {
            case "status" -> STATUS.asMatchPredicate();
            case "hash" -> HASH.asMatchPredicate();
            default -> FIGURES.contains(name) ? SpilledRows::isFigure : null;
        };
    }

    /** A number, with any unit, or a time. Most cells are tested so, and a pattern took half of the time of reading. */
    private static boolean isFigure(String cell) {
        if (cell.isEmpty() || !Character.isDigit(cell.charAt(0))) {
            return cell.equals("-");
        }
        for (int place = 1; place < cell.length(); place++) {
            char next = cell.charAt(place);
            if (!Character.isLetterOrDigit(next) && "_ .,:%/+-".indexOf(next) < 0) {
                return false;
            }
        }
        return true;
    }

    private static String unquoted(String cell) {
        return (cell.indexOf('"') < 0 ? cell : cell.replace("\"", "")).strip();
    }
}
