package jobeff.column;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import jobeff.analysis.Dimension;
import jobeff.analysis.advice.Evidence;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.SinceChange;
import jobeff.analysis.advice.Verdict;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.model.Amount;
import org.jspecify.annotations.Nullable;

/** The columns of advice, and of its replay. */
public final class AdviceColumns {
    private static final int OUTLIERS_LISTED = 100;

    private AdviceColumns() {}

    /** {@code evidence} writes the replay in a sentence. */
    public static Catalogue<Recommendation> catalogue(Dimension by, Function<Recommendation, String> evidence) {
        List<Column<Recommendation>> columns = new ArrayList<>(List.of(
                of(
                        by.key(),
                        "Workload",
                        Kind.TEXT,
                        "What the runs have in common, under the key that --by names",
                        row -> row.shape().subject()),
                of("runs", "Runs", Kind.COUNT, "Finished runs with this request", Recommendation::runs)));
        RunColumns.CATALOGUE
                .pick(
                        "user",
                        "cluster",
                        "nodes",
                        "cpus",
                        "gpus",
                        "mem_requested_bytes",
                        "mem_allocated_bytes",
                        "time_limit_seconds",
                        "disk_requested_bytes")
                .forEach(column -> columns.add(column.from(Recommendation::latest)));
        columns.addAll(advice());
        columns.addAll(evidence(evidence));
        columns.addAll(sureness());
        columns.add(of(
                "saved_cost",
                "Saved cost",
                Kind.NUMBER,
                "What the advice would have saved on the runs with today's request, at the site's prices",
                Recommendation::savedCost));
        columns.add(of(
                "example_jobs",
                "Examples",
                Kind.LIST,
                "The ids of some of the latest runs with this request",
                row -> row.examples().stream().map(run -> run.id().label()).toList()));
        columns.add(of(
                "attempt_mem_bytes",
                "Attempts' mem",
                Kind.LIST,
                "For a pipeline: the memory of each attempt, first attempt first",
                row -> row.ladder().nodeBytes()));
        columns.add(of(
                "attempt_time_seconds",
                "Attempts' time",
                Kind.LIST,
                "The same for the time limit",
                row -> row.ladder().seconds()));
        return new Catalogue<>(columns);
    }

    private static List<Column<Recommendation>> advice() {
        return List.of(
                of(
                        "verdict",
                        "Verdict",
                        Kind.STATE,
                        "change, right or declined",
                        row -> row.conclusion().name().toLowerCase(Locale.ROOT)),
                of(
                        "advised_cpus",
                        "Advised CPUs",
                        Kind.COUNT,
                        "Unknown where there is no advice",
                        row -> Amount.orNull(row.advice().cpus().value())),
                of(
                        "advised_mem_bytes",
                        "Advised mem",
                        Kind.BYTES,
                        "Over all nodes",
                        Recommendation::advisedMemoryBytes),
                of(
                        "advised_mem_per_node_bytes",
                        "Advised mem/node",
                        Kind.BYTES,
                        "Enough for the fullest node",
                        row -> Amount.orNull(row.advice().memory().value())),
                of(
                        "advised_time_seconds",
                        "Advised time",
                        Kind.DURATION,
                        "The time limit to ask for",
                        row -> Amount.orNull(row.advice().time().value())),
                of(
                        "advised_disk_bytes",
                        "Advised disk",
                        Kind.BYTES,
                        "HTCondor's scratch disk",
                        row -> Amount.orNull(row.advice().disk().value())),
                of(
                        "cpu_reason",
                        "CPU reason",
                        Kind.TEXT,
                        "A code for the decision on CPUs",
                        row -> row.advice().cpus().reason().code()),
                of(
                        "mem_reason",
                        "Mem reason",
                        Kind.TEXT,
                        "The same for memory",
                        row -> row.advice().memory().reason().code()),
                of(
                        "time_reason",
                        "Time reason",
                        Kind.TEXT,
                        "The same for time",
                        row -> row.advice().time().reason().code()),
                of("lines", "Lines", Kind.LIST, "The lines to paste", Recommendation::lines),
                of(
                        "weighted_saving",
                        "Weighted saving",
                        Kind.HOURS,
                        "The weighted waste saved had every good run followed today's advice",
                        Recommendation::weightedSaving));
    }

    private static List<Column<Recommendation>> evidence(Function<Recommendation, String> evidence) {
        return List.of(
                of(
                        "replayed_runs",
                        "Replayed",
                        Kind.COUNT,
                        "Good runs for which earlier ones gave advice",
                        row -> row.replay().runs()),
                of(
                        "killed_runs",
                        "Killed",
                        Kind.COUNT,
                        "Those that the advice would have killed",
                        row -> row.replay().killed()),
                of(
                        "killed_for_mem_runs",
                        "Killed (mem)",
                        Kind.COUNT,
                        "Those killed for memory",
                        row -> row.replay().killedForMemory()),
                of(
                        "killed_for_time_runs",
                        "Killed (time)",
                        Kind.COUNT,
                        "Those killed for time",
                        row -> row.replay().killedForTime()),
                of(
                        "saved_core_seconds",
                        "Saved core-h",
                        Kind.HOURS,
                        "Core time saved in the replay",
                        row -> row.replay().coreSeconds()),
                of(
                        "saved_mem_gib_seconds",
                        "Saved GiB-h",
                        Kind.HOURS,
                        "Memory saved in the replay",
                        row -> row.replay().gibSeconds()),
                of(
                        "saved_time_limit_seconds",
                        "Saved limit-h",
                        Kind.HOURS,
                        "Time limit saved in the replay",
                        row -> row.replay().limitSeconds()),
                of(
                        "replay_order",
                        "Order",
                        Kind.TEXT,
                        "time, or file for a lone array or a log with no times",
                        row -> order(row.inFileOrder())),
                of("evidence", "Evidence", Kind.TEXT, "The replay in a sentence", evidence::apply),
                of(
                        "needs_larger_request",
                        "Need more",
                        Kind.LIST,
                        "Rare runs that hit a limit (the first " + OUTLIERS_LISTED + ")",
                        row -> row.outliers().stream()
                                .limit(OUTLIERS_LISTED)
                                .map(run -> run.id().label())
                                .toList()),
                of(
                        "findings",
                        "Findings",
                        Kind.LIST,
                        "serial, idle-nodes, idle-gpu, low-gpu-use, short-jobs, repeated-failure, oversubscribed or no-work",
                        row -> row.findings().stream()
                                .map(finding -> finding.symptom().code())
                                .toList()));
    }

    private static List<Column<Recommendation>> sureness() {
        return List.of(
                of(
                        "mem_certainty",
                        "Mem certainty",
                        Kind.TEXT,
                        "For a cut: tentative if another is likely to follow, else firm",
                        row -> certainty(row.advice().memory())),
                of(
                        "time_certainty",
                        "Time certainty",
                        Kind.TEXT,
                        "The same for time",
                        row -> certainty(row.advice().time())),
                of(
                        "killed_core_seconds",
                        "Killed core-h",
                        Kind.HOURS,
                        "Core time that the replay's kills would have lost",
                        row -> row.replay().killedCoreSeconds()),
                followUp(
                        "runs_since_change",
                        "Since change",
                        Kind.COUNT,
                        "Runs since the request was last changed",
                        SinceChange::runs),
                followUp(
                        "killed_since_change_runs",
                        "Killed since",
                        Kind.COUNT,
                        "Those that hit a limit",
                        SinceChange::killed),
                followUp(
                        "saved_since_change_core_seconds",
                        "Core-h since",
                        Kind.HOURS,
                        "Core time that the change has saved",
                        SinceChange::coreSeconds),
                followUp(
                        "saved_since_change_gib_seconds",
                        "GiB-h since",
                        Kind.HOURS,
                        "Memory that it has saved",
                        SinceChange::gibSeconds));
    }

    private static @Nullable String certainty(Verdict verdict) {
        if (!verdict.lowers()) {
            return null;
        }
        return verdict.tentative() ? "tentative" : "firm";
    }

    private static Column<Recommendation> followUp(
            String key, String heading, Kind kind, String help, Function<SinceChange, Object> value) {
        return of(key, heading, kind, help, row -> row.followUp() == null ? null : value.apply(row.followUp()));
    }

    /** What advice adds to the totals. */
    public static Catalogue<Evidence> totals() {
        return new Catalogue<>(List.of(
                Column.of(
                        "cut_runs", "Cut", Kind.COUNT, "Good runs whose memory or time the replay cut", Evidence::cut),
                Column.of("killed_runs", "Killed", Kind.COUNT, "Good runs that it would have killed", Evidence::killed),
                Column.of(
                        "killed_for_mem_runs",
                        "Killed (mem)",
                        Kind.COUNT,
                        "Those killed for memory",
                        Evidence::killedForMemory),
                Column.of(
                        "killed_for_time_runs",
                        "Killed (time)",
                        Kind.COUNT,
                        "Those killed for time",
                        Evidence::killedForTime),
                Column.of(
                        "killed_core_seconds",
                        "Killed core-h",
                        Kind.HOURS,
                        "Core time that those kills would have lost",
                        Evidence::killedCoreSeconds)));
    }

    public static Catalogue<WorkloadRuns.ReplayRow> replay() {
        List<Column<WorkloadRuns.ReplayRow>> columns = new ArrayList<>();
        RunColumns.CATALOGUE
                .pick(
                        "job_id",
                        "attempt",
                        "cluster",
                        "user",
                        "workload",
                        "state",
                        "cpus",
                        "mem_allocated_bytes",
                        "mem_peak_bytes",
                        "time_limit_seconds",
                        "elapsed_seconds")
                .forEach(column -> columns.add(column.from(WorkloadRuns.ReplayRow::run)));
        columns.addAll(List.of(
                Column.of(
                        "advised_cpus",
                        "Advised CPUs",
                        Kind.COUNT,
                        "The CPUs that the run would have been advised",
                        row -> Amount.orNull(row.advice().cpus())),
                Column.of(
                        "advised_mem_bytes",
                        "Advised mem",
                        Kind.BYTES,
                        "The memory, over all nodes",
                        row -> Amount.orNull(Amount.times(
                                row.advice().nodeBytes(), row.advice().shape().nodeCount()))),
                Column.of(
                        "advised_time_seconds",
                        "Advised time",
                        Kind.DURATION,
                        "The time limit",
                        row -> Amount.orNull(row.advice().seconds())),
                Column.of(
                        "replay_order",
                        "Order",
                        Kind.TEXT,
                        "time, or file for a lone array or a log with no times",
                        row -> order(row.advice().inFileOrder()))));
        return new Catalogue<>(columns);
    }

    private static String order(boolean inFileOrder) {
        return inFileOrder ? "file" : "time";
    }

    private static Column<Recommendation> of(
            String key, String heading, Kind kind, String help, Function<Recommendation, @Nullable Object> value) {
        return Column.of(key, heading, kind, help, value);
    }
}
