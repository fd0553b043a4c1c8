package jobeff.column;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import jobeff.analysis.Dimension;
import jobeff.analysis.advice.Evidence;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.ScriptGroup;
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
                Column.text(by.key(), "Workload", "What the runs have in common, under the key that --by names")
                        .of(row -> row.shape().subject()),
                Column.count("runs", "Runs", "Finished runs with this request").of(Recommendation::runs)));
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
        columns.add(Column.number(
                        "saved_cost",
                        "Saved cost",
                        "What the advice would have saved on the runs with today's request, at the site's prices")
                .of(Recommendation::savedCost));
        columns.add(Column.list("example_jobs", "Examples", "The ids of some of the latest runs with this request")
                .of(row -> row.examples().stream().map(run -> run.id().label()).toList()));
        columns.add(Column.list(
                        "attempt_mem_bytes",
                        "Attempts' mem",
                        "For a pipeline: the memory of each attempt, first attempt first")
                .of(row -> row.ladder().nodeBytes()));
        columns.add(Column.list("attempt_time_seconds", "Attempts' time", "The same for the time limit")
                .of(row -> row.ladder().seconds()));
        columns.add(Column.text("script", "Script", "Its path, where the scripts of one workload are advised apart")
                .of(AdviceColumns::script));
        return new Catalogue<>(columns);
    }

    private static @Nullable String script(Recommendation row) {
        ScriptGroup group = row.group();
        return group == null ? null : Objects.toString(group.script(), null);
    }

    private static List<Column<Recommendation>> advice() {
        return List.of(
                Column.state("verdict", "Verdict", "change, right or declined")
                        .of(row -> row.conclusion().name().toLowerCase(Locale.ROOT)),
                Column.count("advised_cpus", "Advised CPUs", "Unknown where there is no advice")
                        .of(row -> Amount.orNull(row.advice().cpus().value())),
                Column.bytes("advised_mem_bytes", "Advised mem", "Over all nodes")
                        .of(Recommendation::advisedMemoryBytes),
                Column.bytes("advised_mem_per_node_bytes", "Advised mem/node", "Enough for the fullest node")
                        .of(row -> Amount.orNull(row.advice().memory().value())),
                Column.duration("advised_time_seconds", "Advised time", "The time limit to ask for")
                        .of(row -> Amount.orNull(row.advice().time().value())),
                Column.bytes("advised_disk_bytes", "Advised disk", "HTCondor's scratch disk")
                        .of(row -> Amount.orNull(row.advice().disk().value())),
                Column.text("cpu_reason", "CPU reason", "A code for the decision on CPUs")
                        .of(row -> row.advice().cpus().reason().code()),
                Column.text("mem_reason", "Mem reason", "The same for memory")
                        .of(row -> row.advice().memory().reason().code()),
                Column.text("time_reason", "Time reason", "The same for time")
                        .of(row -> row.advice().time().reason().code()),
                Column.list("lines", "Lines", "The lines to paste").of(Recommendation::lines),
                Column.hours(
                                "weighted_saving",
                                "Weighted saving",
                                "The weighted waste saved had every good run followed today's advice")
                        .of(Recommendation::weightedSaving));
    }

    private static List<Column<Recommendation>> evidence(Function<Recommendation, String> evidence) {
        return List.of(
                Column.count("replayed_runs", "Replayed", "Good runs for which earlier ones gave advice")
                        .of(row -> row.replay().runs()),
                Column.count("killed_runs", "Killed", "Those that the advice would have killed")
                        .of(row -> row.replay().killed()),
                Column.count("killed_for_mem_runs", "Killed (mem)", "Those killed for memory")
                        .of(row -> row.replay().killedForMemory()),
                Column.count("killed_for_time_runs", "Killed (time)", "Those killed for time")
                        .of(row -> row.replay().killedForTime()),
                Column.hours("saved_core_seconds", "Saved core-h", "Core time saved in the replay")
                        .of(row -> row.replay().coreSeconds()),
                Column.hours("saved_mem_gib_seconds", "Saved GiB-h", "Memory saved in the replay")
                        .of(row -> row.replay().gibSeconds()),
                Column.hours("saved_time_limit_seconds", "Saved limit-h", "Time limit saved in the replay")
                        .of(row -> row.replay().limitSeconds()),
                Column.text("replay_order", "Order", "time, or file for a lone array or a log with no times")
                        .of(row -> order(row.inFileOrder())),
                Column.text("evidence", "Evidence", "The replay in a sentence").of(evidence::apply),
                Column.list(
                                "needs_larger_request",
                                "Need more",
                                "Rare runs that hit a limit (the first " + OUTLIERS_LISTED + ")")
                        .of(row -> row.outliers().stream()
                                .limit(OUTLIERS_LISTED)
                                .map(run -> run.id().label())
                                .toList()),
                Column.list(
                                "findings",
                                "Findings",
                                "serial, idle-nodes, idle-gpu, low-gpu-use, waiting, short-jobs, repeated-failure, oversubscribed or no-work; for recorded runs also serial-phase, idle-phase, growing-memory, late-gpu, early-gpu, gpu-waits-for-core or unused-gpu")
                        .of(row -> row.findings().stream()
                                .map(finding -> finding.symptom().code())
                                .toList()));
    }

    private static List<Column<Recommendation>> sureness() {
        return List.of(
                Column.text(
                                "mem_certainty",
                                "Mem certainty",
                                "For a cut: tentative if another is likely to follow, else firm")
                        .of(row -> certainty(row.advice().memory())),
                Column.text("time_certainty", "Time certainty", "The same for time")
                        .of(row -> certainty(row.advice().time())),
                Column.hours(
                                "killed_core_seconds",
                                "Killed core-h",
                                "Core time that the replay's kills would have lost")
                        .of(row -> row.replay().killedCoreSeconds()),
                Column.count("runs_since_change", "Since change", "Runs since the request was last changed")
                        .of(sinceChange(SinceChange::runs)),
                Column.count("killed_since_change_runs", "Killed since", "Those that hit a limit")
                        .of(sinceChange(SinceChange::killed)),
                Column.hours("saved_since_change_core_seconds", "Core-h since", "Core time that the change has saved")
                        .of(sinceChange(SinceChange::coreSeconds)),
                Column.hours("saved_since_change_gib_seconds", "GiB-h since", "Memory that it has saved")
                        .of(sinceChange(SinceChange::gibSeconds)));
    }

    private static @Nullable String certainty(Verdict verdict) {
        if (!verdict.lowers()) {
            return null;
        }
        return verdict.tentative() ? "tentative" : "firm";
    }

    private static Function<Recommendation, @Nullable Object> sinceChange(Function<SinceChange, Object> value) {
        return row -> row.followUp() == null ? null : value.apply(row.followUp());
    }

    /** What advice adds to the totals. */
    public static Catalogue<Evidence> totals() {
        return new Catalogue<>(List.of(
                Column.count("cut_runs", "Cut", "Good runs whose memory or time the replay cut")
                        .of(Evidence::cut),
                Column.count("killed_runs", "Killed", "Good runs that it would have killed")
                        .of(Evidence::killed),
                Column.count("killed_for_mem_runs", "Killed (mem)", "Those killed for memory")
                        .of(Evidence::killedForMemory),
                Column.count("killed_for_time_runs", "Killed (time)", "Those killed for time")
                        .of(Evidence::killedForTime),
                Column.hours("killed_core_seconds", "Killed core-h", "Core time that those kills would have lost")
                        .of(Evidence::killedCoreSeconds)));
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
                Column.count("advised_cpus", "Advised CPUs", "The CPUs that the run would have been advised")
                        .of(row -> Amount.orNull(row.advice().cpus())),
                Column.bytes("advised_mem_bytes", "Advised mem", "The memory, over all nodes")
                        .of(row -> Amount.orNull(Amount.times(
                                row.advice().nodeBytes(), row.advice().shape().nodeCount()))),
                Column.duration("advised_time_seconds", "Advised time", "The time limit")
                        .of(row -> Amount.orNull(row.advice().seconds())),
                Column.text("replay_order", "Order", "time, or file for a lone array or a log with no times")
                        .of(row -> order(row.advice().inFileOrder()))));
        return new Catalogue<>(columns);
    }

    private static String order(boolean inFileOrder) {
        return inFileOrder ? "file" : "time";
    }
}
