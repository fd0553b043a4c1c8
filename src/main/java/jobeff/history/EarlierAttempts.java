package jobeff.history;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.RunBlock;
import jobeff.model.Settings;
import org.jspecify.annotations.Nullable;

/** Tells, without opening the history as a whole, which jobs it may hold an earlier attempt of. */
final class EarlierAttempts {
    private EarlierAttempts() {}

    /**
     * The jobs that may have a stored run which ended by the time that {@code starts} gives for their number. No day's runs are
     * decoded: the index rules out most days, and the columns, where there are any, settle the others.
     */
    static Set<Long> find(DayFiles files, Map<Long, Long> starts, @Nullable Settings settings) {
        Map<String, Manifest.FileIndex> indexes = indexes(files);
        Set<Long> found = new HashSet<>();
        for (String day : files.days()) {
            Manifest.FileIndex index = indexes.get(day);
            boolean indexed =
                    index != null && index.bytes() == files.path(day).toFile().length();
            long dayStart = day.equals(DayFiles.UNDATED) ? Long.MIN_VALUE : DayFiles.startOf(day);
            Set<Long> possible = starts.keySet().stream()
                    .filter(number -> dayStart <= requireNonNull(starts.get(number)))
                    .filter(number ->
                            !indexed || (number >= requireNonNull(index).firstJob() && number <= index.lastJob()))
                    .collect(Collectors.toSet());
            RunBlock block = possible.isEmpty() || settings == null ? null : new DayColumns(files, settings).read(day);
            if (block == null) {
                found.addAll(possible);
                continue;
            }
            block.forEach(run -> {
                long number = run.amount(Figure.JOB_NUMBER);
                if (possible.contains(number) && run.amount(Figure.END) <= requireNonNull(starts.get(number))) {
                    found.add(number);
                }
            });
        }
        return found;
    }

    /** Binding the whole manifest would add a third to the time of {@code jobeff job}. If it cannot be read, no day is ruled out. */
    private static Map<String, Manifest.FileIndex> indexes(DayFiles files) {
        Map<String, Manifest.FileIndex> indexes = new HashMap<>();
        try (JsonParser json = new JsonFactory()
                .createParser(files.directory().resolve(Manifest.NAME).toFile())) {
            json.nextToken();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                if (json.nextToken() != JsonToken.START_OBJECT || !key.equals("files")) {
                    json.skipChildren();
                    continue;
                }
                for (String day = json.nextFieldName(); day != null; day = json.nextFieldName()) {
                    indexes.put(day, index(json));
                }
            }
            return indexes;
        } catch (IOException unreadable) {
            return Map.of();
        }
    }

    private static Manifest.FileIndex index(JsonParser json) throws IOException {
        Map<String, Long> values = new HashMap<>();
        json.nextToken();
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            values.put(key, json.nextLongValue(0));
        }
        return new Manifest.FileIndex(
                values.getOrDefault("bytes", 0L),
                values.getOrDefault("firstJob", 0L),
                values.getOrDefault("lastJob", Long.MAX_VALUE));
    }
}
