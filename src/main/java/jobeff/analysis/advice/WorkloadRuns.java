package jobeff.analysis.advice;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import jobeff.analysis.Analysis;
import jobeff.analysis.Dimension;
import jobeff.analysis.MappedList;
import jobeff.analysis.RunStore;
import jobeff.analysis.Tally;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.analysis.rollup.RollUp;
import jobeff.analysis.table.BlockBuilder;
import jobeff.analysis.table.RunBlock;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** The runs of each workload, and the advice that follows from them. */
public final class WorkloadRuns implements Tally<WorkloadRuns> {
    /** What it takes to tell a run's script. */
    public static final Set<Field> SCRIPT_FIELDS = Set.of(Field.SUBMIT_LINE, Field.WORKDIR);

    /** A full part is packed at once, so that the garbage collector does not keep copying its much larger open form. */
    private static final int ROWS_IN_A_PART = 2048;

    private final Function<Run, @Nullable String> subject;
    private final List<Part> parts = new ArrayList<>(List.of(new Part()));

    /** Each run as the number of its part, and then its row there. */
    private final Map<JobShape, LongArrayList> rowsByWorkload = new LinkedHashMap<>();

    /** One object for all the runs of a shape, with the rows of its workload. */
    private final Map<JobShape, Map.Entry<JobShape, LongArrayList>> shapes = new HashMap<>();

    private final Map<String, FirstRounding> roundings = new HashMap<>();

    private boolean endingNow;
    private boolean byScript;
    private @Nullable Map<JobShape, List<JobShape>> families;

    /** Some runs that one tally was given in a row, with the shape of each. */
    private static final class Part {
        private @Nullable BlockBuilder open = new BlockBuilder(Sample.LABELS, Sample.FIGURES);
        private @Nullable RunBlock packed;
        private final List<JobShape> shapes = new ArrayList<>();
        private final LongArrayList commands = new LongArrayList();

        synchronized RunBlock packed() {
            if (packed == null) {
                packed = requireNonNull(open).build(handle -> {
                    throw new UnsupportedOperationException();
                });
                open = null;
            }
            return packed;
        }
    }

    /** When a partition was first seen to round CPUs up to two threads for each core. */
    private record FirstRounding(long end, int position) {
        FirstRounding earlier(FirstRounding other) {
            return new FirstRounding(Math.min(end, other.end), Math.min(position, other.position));
        }
    }

    /** The advice that a run would have been given. */
    public record Replayed(
            long handle, int position, JobShape shape, long cpus, long nodeBytes, long seconds, boolean inFileOrder) {}

    /** A run, and the advice that it would have had. */
    public record ReplayRow(Run run, Replayed advice) {}

    /** Rows, and what their replay killed in all. */
    public record Advised<T>(List<T> rows, Evidence replay) {}

    public WorkloadRuns(Function<Run, @Nullable String> subject) {
        this.subject = subject;
    }

    /** Jobs that are in no array, or have no comment, have nothing in common through that. */
    static WorkloadRuns by(Dimension by, ZoneId zone) {
        return new WorkloadRuns(run -> Optional.ofNullable(by.of(RunRow.of(run), zone))
                .orElseGet(() -> by == Dimension.ARRAY ? run.id().shown() : Workload.nameOf(run)));
    }

    /** Scripts that only share a name are advised apart. An array or a comment says that the jobs do belong together. */
    private static WorkloadRuns withScriptsApart(Dimension by, ZoneId zone) {
        return by == Dimension.WORKLOAD || by == Dimension.NAME ? by(by, zone).byScript() : by(by, zone);
    }

    public static Analysis<WorkloadRuns, Advised<Recommendation>> advice(Dimension by, ZoneId zone, Policy policy) {
        return advice(() -> withScriptsApart(by, zone), policy);
    }

    /** For a caller that has itself chosen which scripts' runs count. */
    public static Analysis<WorkloadRuns, Advised<Recommendation>> adviceForOneScript(ZoneId zone, Policy policy) {
        return advice(() -> by(Dimension.WORKLOAD, zone), policy);
    }

    private static Analysis<WorkloadRuns, Advised<Recommendation>> advice(Supplier<WorkloadRuns> tally, Policy policy) {
        Set<Field> fields = EnumSet.of(Field.READ_BYTES, Field.WRITTEN_BYTES, Field.MEM_PER_CPU);
        fields.addAll(SCRIPT_FIELDS);
        fields.addAll(Workload.FIELDS);
        return new Analysis<>(fields, tally, scan -> {
            List<Recommendation> rows = scan.tally().recommend(scan.store(), policy, true);
            return new Advised<>(
                    rows,
                    Evidence.kills(rows.stream().map(Recommendation::replay).toList()));
        });
    }

    /** In the order of the input. */
    public static Analysis<WorkloadRuns, Advised<ReplayRow>> replays(Dimension by, ZoneId zone, Policy policy) {
        Set<Field> fields = EnumSet.copyOf(Workload.FIELDS);
        fields.addAll(SCRIPT_FIELDS);
        return new Analysis<>(fields, () -> withScriptsApart(by, zone), scan -> {
            List<Replayed> rows = new ArrayList<>();
            List<Evidence> parts = new ArrayList<>();
            WorkloadRuns runs = scan.tally();
            for (List<JobShape> family : runs.families().values()) {
                LikeRuns like = runs.likeRuns(family);
                family.stream()
                        .flatMap(workload -> runs.replaysOf(workload, like, scan.store(), policy).stream())
                        .forEach(replay -> parts.add(replay.replay(rows::add)));
            }
            rows.sort(Comparator.comparingInt(Replayed::position).thenComparingLong(Replayed::handle));
            return new Advised<>(
                    new MappedList<>(rows, advice -> new ReplayRow(scan.store().find(advice.handle), advice)),
                    Evidence.kills(parts));
        });
    }

    /** The same, for a job that asks about itself in its last line, and so has done its work. */
    public WorkloadRuns endingNow() {
        endingNow = true;
        return this;
    }

    /** The same, with the runs of each script apart. It needs {@link #SCRIPT_FIELDS}. */
    public WorkloadRuns byScript() {
        byScript = true;
        return this;
    }

    @Override
    public void add(RunRow row) {
        Run run = endingNow ? RollUp.asIfEnded(row.run()) : row.run();
        RunRow seen = endingNow ? RunRow.of(run, row.handle()) : row;
        Diagnosis diagnosis = seen.diagnosis();
        boolean telling = run.counted()
                || (run.job().started()
                        && (run.state() == JobState.RUNNING
                                || diagnosis.ending().exhausted() != null));
        if (!telling || run.has(Note.WORKFLOW_MANAGER)) {
            return;
        }
        Map.Entry<JobShape, LongArrayList> known =
                shapes.computeIfAbsent(JobShape.of(run, subject.apply(run)), this::withRows);
        JobShape shape = known.getKey();
        Part own = partWithRoom();
        known.getValue().add((parts.size() - 1L) << 32 | own.shapes.size());
        own.shapes.add(shape);
        own.commands.add(byScript && !WaitingJobs.ofEngine(run) ? RunScripts.commandHash(run) : 0);
        requireNonNull(own.open).add(seen);

        if (diagnosis.has(Symptom.WHOLE_CORES)) {
            roundings.merge(
                    shape.cluster() + " " + run.text(Field.PARTITION),
                    new FirstRounding(run.end(), run.position()),
                    FirstRounding::earlier);
        }
    }

    private Map.Entry<JobShape, LongArrayList> withRows(JobShape shape) {
        return Map.entry(shape, rowsByWorkload.computeIfAbsent(shape.workload(), absent -> new LongArrayList(2)));
    }

    @Nullable
    String subjectOf(Run run) {
        return subject.apply(run);
    }

    private Part partWithRoom() {
        Part last = parts.get(parts.size() - 1);
        if (last.shapes.size() == ROWS_IN_A_PART) {
            last.packed();
            parts.add(new Part());
        }
        return parts.get(parts.size() - 1);
    }

    @Override
    public void merge(WorkloadRuns later) {
        long offset = (long) parts.size() << 32;
        later.rowsByWorkload.forEach((workload, rows) -> {
            LongArrayList all = rowsByWorkload.computeIfAbsent(workload, absent -> new LongArrayList(rows.size()));
            rows.forEach(row -> all.add(offset + row));
        });
        later.parts.forEach(Part::packed);
        parts.addAll(later.parts);

        later.roundings.forEach((place, rounding) -> roundings.merge(place, rounding, FirstRounding::earlier));
    }

    private List<Sample> samples(JobShape workload) {
        List<Sample> samples = new ArrayList<>();
        requireNonNull(rowsByWorkload.get(workload)).forEach(row -> {
            Part part = parts.get((int) (row >> 32));
            samples.add(Sample.of(
                    part.packed().get((int) row), part.shapes.get((int) row), part.commands.getLong((int) row)));
        });
        return samples;
    }

    private @Nullable FirstRounding rounding(Sample run) {
        return roundings.isEmpty() ? null : roundings.get(run.shape().cluster() + " " + run.partition());
    }

    private synchronized Map<JobShape, List<JobShape>> families() {
        if (families == null) {
            families = rowsByWorkload.keySet().stream()
                    .collect(Collectors.groupingBy(LikeRuns::familyOf, LinkedHashMap::new, Collectors.toList()));
        }
        return families;
    }

    private LikeRuns likeRuns(List<JobShape> family) {
        return new LikeRuns(() ->
                family.stream().flatMap(workload -> samples(workload).stream()).toList());
    }

    /** One for the workload, or one for each of its scripts. A script then draws on no other's runs. */
    private List<Replay> replaysOf(JobShape workload, LikeRuns like, RunStore store, Policy policy) {
        List<Sample> samples = samples(workload);
        Map<ScriptGroup, List<Sample>> groups = ScriptSplit.of(samples, store);
        if (groups.isEmpty()) {
            return List.of(replayOf(samples, null, like, store, policy));
        }
        return groups.entrySet().stream()
                .map(group -> replayOf(group.getValue(), group.getKey(), new LikeRuns(group::getValue), store, policy))
                .toList();
    }

    private Replay replayOf(
            List<Sample> samples, @Nullable ScriptGroup group, LikeRuns like, RunStore store, Policy policy) {
        return new Replay(samples, group, like, store, policy, (run, inFileOrder) -> {
            FirstRounding rounding = rounding(run);
            return rounding != null && (inFileOrder ? rounding.position < run.position() : rounding.end < run.submit());
        });
    }

    private List<Recommendation> recommend(
            JobShape workload, LikeRuns like, RunStore store, Policy policy, boolean replayed) {
        List<Recommendation> answers = new ArrayList<>();
        for (Replay replay : replaysOf(workload, like, store, policy)) {
            if (!replay.hasEndedRun()) {
                continue;
            }
            if (replayed) {
                replay.replay(row -> {});
            }
            answers.addAll(replay.conclude(run -> rounding(run) != null));
        }
        return answers;
    }

    /** Largest saving first. */
    public List<Recommendation> recommend(RunStore store, Policy policy, boolean replayed) {
        return recommend(workload -> true, store, policy, replayed);
    }

    /** The same, for some workloads only. */
    public List<Recommendation> recommend(Predicate<JobShape> wanted, RunStore store, Policy policy, boolean replayed) {
        Collection<List<JobShape>> all = families().values();
        return (all.size() > 100 ? all.parallelStream() : all.stream())
                .flatMap(family -> {
                    LikeRuns like = likeRuns(family);
                    return family.stream()
                            .filter(wanted)
                            .flatMap(workload -> recommend(workload, like, store, policy, replayed).stream());
                })
                .sorted(Comparator.comparingDouble((Recommendation one) -> -one.weightedSaving())
                        .thenComparingDouble(one -> -one.hindsight().secondsWithoutRequest())
                        .thenComparingInt(one -> -one.runs()))
                .toList();
    }

    /** The same again, with its replay. */
    public Recommendation replayed(Recommendation one, RunStore store, Policy policy) {
        JobShape workload = one.shape().workload();
        return recommend(
                        workload,
                        likeRuns(requireNonNull(families().get(LikeRuns.familyOf(workload)))),
                        store,
                        policy,
                        true)
                .stream()
                .filter(again -> again.latest().position() == one.latest().position()
                        && again.shape().equals(one.shape()))
                .findFirst()
                .orElseThrow();
    }

    /** The usual advice for every workload, without the cost of a replay. */
    public static Analysis<WorkloadRuns, List<Recommendation>> unreplayed() {
        return new Analysis<>(
                Workload.FIELDS,
                () -> new WorkloadRuns(Workload::nameOf),
                scan -> scan.tally().recommend(scan.store(), Policy.USUAL, false));
    }
}
