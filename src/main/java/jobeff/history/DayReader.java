package jobeff.history;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jobeff.analysis.RunStore;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunBlock;
import jobeff.analysis.table.RunRow;
import jobeff.model.Entry;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobSelector;
import jobeff.model.Run;
import jobeff.model.Settings;
import jobeff.source.Query;
import org.jspecify.annotations.Nullable;

/** Reads a history's days for one query: the rows of each from its columns where that is enough, and otherwise its runs. */
final class DayReader {
    private final DayFiles files;

    private final Predicate<@Nullable String> ofCluster;
    private final BiConsumer<String, Failure> unread;
    private final Set<Field> fields = EnumSet.of(Field.STATE);
    private final Set<String> users;
    private final Set<Long> numbers;

    /** {@code ofCluster} tells the clusters whose runs are wanted. Any thread may tell {@code unread} of a day that cannot be read. */
    DayReader(DayFiles files, Query query, Predicate<@Nullable String> ofCluster, BiConsumer<String, Failure> unread) {
        this.files = files;

        this.ofCluster = ofCluster;
        this.unread = unread;
        fields.addAll(query.fields());
        users = new HashSet<>(query.wanted(Field.USER));
        numbers = query.jobs().stream().map(JobSelector::number).collect(Collectors.toSet());
    }

    /** Gives the sink the runs of the query's users and jobs. With {@code columns}, no other run is decoded, and a day that has none is not opened. */
    void copy(List<String> days, @Nullable DayColumns columns, EntrySink sink) {
        List<EntrySink.Batch> batches =
                days.stream().map(day -> sink.newBatch()).toList();
        IntStream.range(0, days.size())
                .parallel()
                .forEach(part -> copy(days.get(part), part == 0, columns, batches.get(part)));
        batches.forEach(EntrySink.Batch::commit);
    }

    /** The very first run is always given, so that an empty answer can say what the history does hold. */
    private void copy(String day, boolean isFirst, @Nullable DayColumns columns, EntrySink.Batch batch) {
        RunBlock block = columns == null || (numbers.isEmpty() && users.isEmpty()) ? null : columns.read(day);
        BitSet rows = new BitSet();
        if (block != null) {
            block.forEach(run -> {
                if (ofUsers(run.label(Label.USER), run.label(Label.UID))
                        && ofJobs(run.amount(Figure.JOB_NUMBER), run.amount(Figure.RAW_JOB_NUMBER))) {
                    rows.set((int) run.handle());
                }
            });
            rows.set(0, rows.get(0) || (isFirst && numbers.isEmpty()));
            if (rows.isEmpty()) {
                return;
            }
        }
        AtomicBoolean veryFirst = new AtomicBoolean(isFirst && numbers.isEmpty());
        read(day, block, rows::get, entries -> {
            Job job = (Job) entries.get(0);
            if ((veryFirst.getAndSet(false)
                            || (ofUsers(job.text(Field.USER), job.text(Field.UID))
                                    && ofJobs(job.id().number(), job.rawId())))
                    && ofCluster.test(job.cluster())) {
                entries.forEach(batch::add);
            }
        });
    }

    private boolean ofUsers(@Nullable String user, @Nullable String uid) {
        return users.isEmpty() || users.contains(user) || users.contains(uid);
    }

    private boolean ofJobs(long number, long rawNumber) {
        return numbers.isEmpty() || numbers.contains(number) || numbers.contains(rawNumber);
    }

    /** All of the day's rows, unless a {@code block} has chosen some. A sync may have replaced the file since that was read. */
    private void read(String day, @Nullable RunBlock block, IntPredicate rows, Consumer<List<Entry>> runs) {
        try {
            DayFiles.DayFile file = files.open(day);
            file.read(
                    fields,
                    block != null && block.size() == file.stored().values().size() ? rows : row -> true,
                    runs);
        } catch (Failure failure) {
            unread.accept(day, failure);
        }
    }

    /**
     * The days as the parts of a store, and after them those of a {@code tail}, whose handles are kept apart by their sign.
     *
     * @param columns null where whole runs are needed
     */
    RunStore store(List<String> days, @Nullable DayColumns columns, RunStore tail, Settings settings) {
        Map<Integer, Set<List<Long>>> identities = new ConcurrentHashMap<>();
        Map<Long, Run> found = new ConcurrentHashMap<>();
        return new RunStore() {
            @Override
            public int parts() {
                return days.size() + tail.parts();
            }

            @Override
            public long scan(int part, Consumer<RunRow> visitor) {
                if (part >= days.size()) {
                    // A scheduler gives all attempts of a job, and an earlier one may be in a day that has been
                    // scanned.
                    return tail.scan(part - days.size(), row -> {
                        if (!inDays(row)) {
                            visitor.accept(RunRow.of(row.run(), ~row.handle()));
                        }
                    });
                }
                scanDay(part, row -> {
                    if (ofCluster.test(row.label(Label.CLUSTER))) {
                        visitor.accept(row);
                    }
                });
                return 0;
            }

            private boolean inDays(RunRow run) {
                int part = run.state().finished() ? days.indexOf(DayFiles.dayOf(run.amount(Figure.PLACED_AT))) : -1;
                return part >= 0
                        && identities
                                .computeIfAbsent(part, absent -> {
                                    Set<List<Long>> all = new HashSet<>();
                                    scanDay(part, row -> all.add(identity(row)));
                                    return all;
                                })
                                .contains(identity(run));
            }

            private void scanDay(int part, Consumer<RunRow> visitor) {
                long first = (long) part << 32;
                RunBlock block = columns == null ? null : columns.read(days.get(part), row -> first + row, this::find);
                if (block == null) {
                    AtomicLong handle = new AtomicLong(first);
                    read(
                            days.get(part),
                            null,
                            row -> true,
                            entries -> visitor.accept(
                                    RunRow.of(DayFiles.runOf(entries, settings), handle.getAndIncrement())));
                    return;
                }
                block.forEach(visitor);
            }

            @Override
            public Run find(long handle) {
                if (handle < 0) {
                    return tail.find(~handle);
                }
                return found.computeIfAbsent(handle, absent -> {
                    List<Run> one = new ArrayList<>(1);
                    files.open(days.get((int) (handle >> 32)))
                            .read(
                                    fields,
                                    row -> row == (int) handle,
                                    entries -> one.add(DayFiles.runOf(entries, settings)));
                    return one.get(0);
                });
            }
        };
    }

    private static List<Long> identity(RunRow run) {
        return List.of(run.amount(Figure.JOB_NUMBER), run.amount(Figure.PLACED_AT));
    }
}
