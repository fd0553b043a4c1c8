package jobeff.source.workflow;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.jspecify.annotations.Nullable;

/** The line that names a table's columns, in lower case, and what separates them. */
record HeaderLine(List<String> names, String separator, int line) {
    private static final int TITLE_LINES = 20;
    private static final Pattern FIRST_GAP = Pattern.compile("\"?[\\w%:]*\"? *([^\\w%\" ]+)");

    /** The first of the top lines whose names pass a test, or null. */
    static @Nullable HeaderLine find(String head, Predicate<List<String>> test) {
        List<String> top = head.lines().limit(TITLE_LINES).toList();
        for (int index = 0; index < top.size(); index++) {
            String line = top.get(index).stripTrailing().replaceFirst("^ +", "").toLowerCase(Locale.ROOT);
            Matcher gap = FIRST_GAP.matcher(line);
            if (gap.lookingAt()) {
                List<String> names = Stream.of(line.split(Pattern.quote(gap.group(1))))
                        .map(name -> name.replace("\"", "").strip())
                        .toList();
                if (test.test(names)) {
                    return new HeaderLine(names, gap.group(1), index + 1);
                }
            }
        }
        return null;
    }

    /** The engines quote nothing, but a spreadsheet that saved the file may have. */
    List<String> cells(String row) {
        if (row.startsWith("\"") || (row.indexOf('"') > 0 && row.contains(separator + '"'))) {
            try (CSVParser parser = CSVParser.parse(
                    row, CSVFormat.DEFAULT.builder().setDelimiter(separator).get())) {
                return parser.getRecords().get(0).toList();
            } catch (IOException | UncheckedIOException notQuoting) {
                return split(row);
            }
        }
        return split(row);
    }

    List<String> split(String row) {
        List<String> cells = new ArrayList<>(names.size());
        int from = 0;
        for (int to = row.indexOf(separator); to >= 0; to = row.indexOf(separator, from)) {
            cells.add(row.substring(from, to));
            from = to + separator.length();
        }
        cells.add(row.substring(from));
        return cells;
    }

    /** A row's cells by their names; none if it is too short. */
    Map<String, String> values(String row) {
        List<String> cells = cells(row);
        Map<String, String> values = new HashMap<>();
        for (int index = 0; cells.size() >= names.size() && index < names.size(); index++) {
            values.put(names.get(index), cells.get(index).strip());
        }
        return values;
    }

    /** Whether a row is this header again, as in files that were joined, or has only separators. */
    boolean repeatedOrEmpty(List<String> cells) {
        // The index that pandas writes first has no name.
        int named = names.get(0).isEmpty() ? 1 : 0;
        return (cells.size() > named && cells.get(named).strip().equalsIgnoreCase(names.get(named)))
                || (cells.get(0).isBlank() && cells.stream().allMatch(String::isBlank));
    }
}
