package jobeff.source.gridengine;

import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import jobeff.model.EntrySink;
import jobeff.model.SchedulerSettings;
import jobeff.source.Input;
import jobeff.source.JsonInput;
import jobeff.source.KeyedRecords;
import jobeff.source.SavedFormat;
import org.jspecify.annotations.Nullable;

/** The accounting file with colons or as JSON lines, and {@code qacct -j}. */
final class GridAccounting implements SavedFormat {
    private static final int FEWEST_FIELDS = 43;
    private static final String RULE = "==========";

    private final SchedulerSettings site;
    private final ZoneId zone;
    private @Nullable GridRuns runs;

    GridAccounting(SchedulerSettings site, ZoneId zone) {
        this.site = site;
        this.zone = zone;
    }

    @Override
    public @Nullable Reading recognise(String head) {
        boolean json = head.contains("\"job_number\"") && head.contains("\"qname\"") && JsonInput.start(head) >= 0;
        boolean listed = head.contains("\njobnumber") && head.contains("qname");
        if (!json
                && !listed
                && !head.contains("# DO NOT MODIFY THIS FILE MANUALLY")
                && head.lines()
                        .limit(20)
                        .noneMatch(line -> line.contains(":0:")
                                && line.matches("(?:[^:|]*:){4}[^:]*:\\d+:[^:]*:-?\\d+:\\d+:\\d+:\\d+:\\d+:.*"))) {
            return null;
        }
        return (input, query, sink, diagnostics) -> {
            GridRuns all = runs == null ? new GridRuns(site) : runs;
            runs = all;
            EntrySink.Batch batch = sink.newBatch();
            java.util.function.ObjLongConsumer<Function<String, @Nullable String>> records = (values, line) -> {
                if (!all.take(new GridLine(values, zone), batch)) {
                    diagnostics.skip(input.name(), line, "it is no whole accounting record");
                }
            };
            if (json) {
                JsonInput.read(
                        input,
                        JsonInput.start(head),
                        diagnostics,
                        parser -> records.accept(
                                ofJson(KeyedRecords.flattened(JsonInput.tree(parser))),
                                parser.currentLocation().getLineNr()));
            } else if (listed) {
                listing(input, records);
            } else {
                KeyedRecords.lines(input, (line, number, whole) -> {
                    if (line.indexOf(':') >= 0
                            && !line.startsWith("#")
                            && (number > 20 || line.indexOf(':') != line.lastIndexOf(':'))) {
                        records.accept(ofColons(line.strip().split(":", -1), whole), number);
                    }
                });
            }
            all.finish(batch);
            batch.commit();
        };
    }

    private static Function<String, @Nullable String> ofColons(String[] fields, boolean whole) {
        return key -> {
            int place = switch (key) {
                case "qname" -> 1;
                case "hostname" -> 2;
                case "group" -> 3;
                case "owner" -> 4;
                case "jobname" -> 5;
                case "jobnumber" -> 6;
                case "account" -> 7;
                case "qsub_time" -> 9;
                case "start_time" -> 10;
                case "end_time" -> 11;
                case "failed" -> 12;
                case "exit_status" -> 13;
                case "ru_wallclock" -> 14;
                case "ru_utime" -> 15;
                case "ru_stime" -> 16;
                case "ru_maxrss" -> 17;
                case "project" -> 32;
                case "granted_pe" -> 34;
                case "slots" -> 35;
                case "taskid" -> 36;
                case "cpu" -> 37;
                case "category" -> 40;
                case "pe_taskid" -> 42;
                case "maxvmem" -> 43;
                case "maxrss" -> 48;
                default -> Integer.MAX_VALUE;
            };
            // Sun 6.0 ends with maxvmem, so only its decimals show that a last line is whole.
            return fields.length < FEWEST_FIELDS
                            || place > fields.length
                            || (!whole && fields.length == FEWEST_FIELDS && !fields[FEWEST_FIELDS - 1].contains("."))
                    ? null
                    : fields[place - 1];
        };
    }

    private static Function<String, @Nullable String> ofJson(Map<String, String> values) {
        Map<String, String> renamed = Map.of(
                "jobnumber",
                "job_number",
                "taskid",
                "task_number",
                "jobname",
                "job_name",
                "qsub_time",
                "submission_time");
        return key -> Stream.of(
                        renamed.getOrDefault(key, key),
                        "usage.eusage." + key,
                        "usage.usage." + key,
                        "usage.rusage." + key)
                .map(values::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** A table of totals may follow the records. */
    private static void listing(
            Input input, java.util.function.ObjLongConsumer<Function<String, @Nullable String>> records)
            throws IOException {
        Map<String, String> values = new HashMap<>();
        long[] first = {1};
        Runnable end = () -> {
            if (values.containsKey("qname")) {
                records.accept(new HashMap<>(values)::get, first[0]);
            }
            values.clear();
        };
        KeyedRecords.lines(input, (line, number, whole) -> {
            String[] pair = line.strip().split("\\s+", 2);
            if (pair[0].startsWith(RULE) || (pair[0].equals("qname") && values.containsKey("qname"))) {
                end.run();
                first[0] = number;
            }
            if (pair.length > 1) {
                values.putIfAbsent(pair[0], pair[1]);
            }
        });
        end.run();
    }
}
