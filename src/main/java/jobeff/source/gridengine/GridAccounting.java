package jobeff.source.gridengine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jobeff.model.Amount;
import jobeff.model.EntrySink;
import jobeff.model.SchedulerSettings;
import jobeff.model.WarningCode;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.JsonInput;
import jobeff.source.KeyedRecords;
import jobeff.source.SavedFormat;
import jobeff.source.TextOptions;
import jobeff.source.text.LineBlocks;
import jobeff.source.text.TextCache;
import org.jspecify.annotations.Nullable;

/** The accounting file with colons or as JSON lines, and {@code qacct -j}. */
final class GridAccounting implements SavedFormat {
    private static final String RULE = "==========";
    private static final String BROKEN = "it is no whole accounting record";

    private final SchedulerSettings site;
    private final TextOptions options;
    private final boolean live;
    private @Nullable ParallelJobs parallel;
    private long previousEnd = UNKNOWN;
    private long earliestEnd = Long.MAX_VALUE;

    GridAccounting(SchedulerSettings site, TextOptions options, boolean live) {
        this.site = site;
        this.options = options;
        this.live = live;
    }

    /** Of all that has been read. */
    long earliestEnd() {
        return earliestEnd;
    }

    @Override
    public @Nullable Reading recognise(String head) {
        boolean json = head.contains("\"job_number\"") && head.contains("\"qname\"") && JsonInput.start(head) >= 0;
        boolean listed = head.contains("jobnumber ") && head.contains("qname ") && head.contains("ru_wallclock");
        if (!json
                && !listed
                && !head.contains("# DO NOT MODIFY THIS FILE MANUALLY")
                && head.lines()
                        .limit(20)
                        .noneMatch(line -> line.contains(":0:")
                                && line.matches(
                                        "(?:[^:|]*:){4}.{0,1000}?:\\d+:[^:]*:-?\\d+:\\d{9,}:\\d+:\\d+:\\d+:.*"))) {
            return null;
        }
        return (input, query, sink, diagnostics) -> {
            parallel = parallel == null ? new ParallelJobs(site) : parallel;
            previousEnd = UNKNOWN;
            if (listed
                    || (json
                            && !head.substring(JsonInput.start(head))
                                    .lines()
                                    .findFirst()
                                    .orElse("")
                                    .strip()
                                    .endsWith("}"))) {
                GridBlock all = new GridBlock(input, sink, new TextCache(), false);
                KeyedRecords.RecordListener records = (values, line) -> {
                    if (!all.add(listed ? field -> values.get(field.key()) : GridValues.ofJson(values), line)) {
                        diagnostics.skip(input.name(), line, BROKEN);
                    }
                };
                if (listed) {
                    listing(input, records);
                } else {
                    JsonInput.read(
                            input,
                            JsonInput.start(head),
                            diagnostics,
                            parser -> records.take(
                                    KeyedRecords.flattened(JsonInput.tree(parser)),
                                    parser.currentLocation().getLineNr()));
                }
                all.commit(0);
            } else {
                LineBlocks.read(input, options, diagnostics, texts -> new GridBlock(input, sink, texts, json));
            }
            EntrySink.Batch rest = sink.newBatch();
            parallel.releaseAll(rest);
            rest.commit();
        };
    }

    @Override
    public void withdraw(String inputName) {
        if (parallel != null) {
            parallel.withdraw(inputName);
        }
    }

    /** A running parallel job has written the lines of its finished tasks, and not yet its own. */
    @Override
    public void finish(EntrySink sink, Diagnostics diagnostics) {
        for (ParallelJobs.PlacedLine task :
                parallel == null ? List.<ParallelJobs.PlacedLine>of() : parallel.orphans()) {
            String why =
                    "it is a task of the parallel job " + task.line().id().label() + ", which has no line of its own";
            if (live) {
                diagnostics.warn(WarningCode.UNFINISHED_PARALLEL_JOB, task.file(), task.number(), why + " yet");
            } else {
                diagnostics.skip(task.file(), task.number(), why);
            }
        }
    }

    /** Makes jobs of the records that stand alone, and keeps the others for their turn. */
    private final class GridBlock implements LineBlocks.LineParser {
        private final Input input;
        private final EntrySink.Batch batch;
        private final ColonValues colons;
        private final boolean json;
        private final GridJobs jobs = new GridJobs(site);
        private final List<ParallelJobs.PlacedLine> waiting = new ArrayList<>();
        private long lastEnd = UNKNOWN;
        private long firstEnd = Long.MAX_VALUE;

        GridBlock(Input input, EntrySink sink, TextCache texts, boolean json) {
            this.input = input;
            this.batch = sink.newBatch();
            this.colons = new ColonValues(texts);
            this.json = json;
        }

        @Override
        public @Nullable String take(LineBlocks.BlockLine line) {
            byte first = line.bytes()[line.from()];
            if (first == '#') {
                return null;
            }
            if (json) {
                return (line.nearTop() && first != '{') || addJson(line) ? null : BROKEN;
            }
            return (colons.take(line) && add(colons, line.number())) || (line.nearTop() && !colons.mayBeRecord())
                    ? null
                    : BROKEN;
        }

        private boolean addJson(LineBlocks.BlockLine line) {
            try {
                return add(
                        GridValues.ofJson(KeyedRecords.flattened(
                                JsonInput.tree(line.text().getBytes(UTF_8)))),
                        line.number());
            } catch (IOException broken) {
                return false;
            }
        }

        boolean add(GridValues values, long number) {
            GridLine line = GridLine.of(values, options.zone());
            if (line == null) {
                return false;
            }
            if (line.standsAlone()) {
                batch.add(jobs.job(line, List.of(), UNKNOWN));
            } else {
                waiting.add(new ParallelJobs.PlacedLine(line, input.name(), number, lastEnd));
            }
            lastEnd = Amount.or(GridJobs.second(line.end()), lastEnd);
            firstEnd = Math.min(firstEnd, Amount.or(lastEnd, firstEnd));
            return true;
        }

        @Override
        public void commit(long linesBefore) {
            for (ParallelJobs.PlacedLine one : waiting) {
                requireNonNull(parallel)
                        .take(
                                new ParallelJobs.PlacedLine(
                                        one.line(),
                                        one.file(),
                                        linesBefore + one.number(),
                                        Amount.or(one.previousEnd(), previousEnd)),
                                batch);
            }
            previousEnd = Amount.or(lastEnd, previousEnd);
            earliestEnd = Math.min(earliestEnd, firstEnd);
            batch.commit();
        }
    }

    /** A table of totals may follow the records. A last line with no end may be cut, so a figure on it is not used. */
    private static void listing(Input input, KeyedRecords.RecordListener records) throws IOException {
        Map<String, String> values = new HashMap<>();
        long[] first = {1};
        Runnable end = () -> {
            if (values.containsKey("qname") || values.containsKey("jobnumber")) {
                records.take(new HashMap<>(values), first[0]);
            }
            values.clear();
        };
        KeyedRecords.lines(input, (line, number, whole) -> {
            String[] pair = line.strip().split("\\s+", 2);
            if (pair[0].startsWith(RULE) || (pair[0].equals("qname") && values.containsKey("qname"))) {
                end.run();
                first[0] = number;
            }
            if (pair.length > 1 && (whole || !pair[0].equals("maxvmem") || pair[1].matches(".*[KMGTB]"))) {
                values.putIfAbsent(pair[0], pair[1]);
            }
        });
        end.run();
    }
}
