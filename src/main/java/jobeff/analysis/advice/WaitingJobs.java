package jobeff.analysis.advice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.Dimension;
import jobeff.analysis.Scan;
import jobeff.analysis.Tally;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Resizer;
import jobeff.model.Resource;
import jobeff.model.Resources;
import jobeff.model.Retry;
import jobeff.model.Run;
import jobeff.model.WaitingIds;
import org.jspecify.annotations.Nullable;

/** The jobs and array tasks that have never started, and the commands that give them their workload's advice. */
public final class WaitingJobs implements Tally<WaitingJobs> {
    private final List<Run> runs = new ArrayList<>();
    private final RunScripts scripts = new RunScripts();
    private final IdentityHashMap<Recommendation, EndedInputs> inputs = new IdentityHashMap<>();

    /** A workload and a request. Disk is left out, since HTCondor's default for it follows each job's files. */
    private record WorkloadRequest(
            @Nullable String user,
            @Nullable String cluster,
            @Nullable String subject,
            long nodes,
            long cpus,
            long gpus,
            long memoryBytes,
            long limit) {
        static WorkloadRequest by(Run run, @Nullable String subject) {
            Resources asked = run.job().requested();
            return new WorkloadRequest(
                    run.text(Field.USER),
                    run.text(Field.CLUSTER),
                    subject,
                    Math.max(1, asked.nodes()),
                    asked.cpus(),
                    Math.max(0, asked.gpus()),
                    asked.memoryBytes(),
                    run.job().times().limit());
        }
    }

    /** What one job gets. Jobs for which all of it is the same share a command. */
    private record Treatment(
            WorkloadRequest asked,
            boolean advised,
            @Nullable String mayNeedMore,
            Map<Resource, String> kept,
            List<String> settings,
            List<String> cautions) {}

    private record Alike(
            Run example,
            @Nullable Recommendation advice,
            @Nullable Changes changes,
            @Nullable Resizer resizer,
            List<JobId> ids) {}

    public static Analysis<WaitingJobs, WaitingJobs> analysis() {
        return new Analysis<>(Field.all(), WaitingJobs::new, Scan::tally);
    }

    /** A job that waits for its second start may have been put back with more, so it is left alone. */
    @Override
    public void add(RunRow row) {
        if (row.state() != JobState.PENDING && row.state() != JobState.HELD) {
            return;
        }
        Run run = row.run();
        boolean named = run.id().form() != JobId.Form.UNNAMED
                && run.id().form() != JobId.Form.COMPONENT
                && run.id().number() < JobId.ENGINE_NUMBERS;
        if (named
                && !run.job().started()
                && run.attempt() <= 1
                && !run.has(Note.RUNAWAY)
                && !run.has(Note.WORKFLOW_MANAGER)) {
            runs.add(run);
        }
    }

    @Override
    public void merge(WaitingJobs later) {
        runs.addAll(later.runs);
    }

    static boolean ofEngine(Run run) {
        Workload workload = Workload.of(run);
        return workload != null && workload.engine() != null;
    }

    /** {@code advice} must have been given by the same dimension. Those with a command come first. */
    public List<Resize> resizes(List<Recommendation> advice, Dimension by, ZoneId zone, boolean namesCluster) {
        Map<WorkloadRequest, List<Recommendation>> byRequest = advice.stream()
                .collect(Collectors.groupingBy(
                        one -> WorkloadRequest.by(one.latest(), one.shape().subject())));
        WorkloadRuns workloads = WorkloadRuns.by(by, zone);
        Map<Treatment, Alike> groups = new LinkedHashMap<>();
        for (Run run : runs) {
            WorkloadRequest asked = WorkloadRequest.by(run, workloads.subjectOf(run));
            gather(run, asked, adviceFor(run, byRequest.getOrDefault(asked, List.of())), groups);
        }
        return groups.entrySet().stream()
                .map(group -> resize(group.getKey(), group.getValue(), namesCluster))
                .filter(resize -> !resize.jobs().isEmpty())
                .sorted(Comparator.comparing(resize -> resize.command() == null))
                .toList();
    }

    /** One request can have several answers, as when its runs were spread over different numbers of nodes. The job's own script wins, then a raise, and then the most runs. */
    private @Nullable Recommendation adviceFor(Run run, List<Recommendation> answers) {
        String partitions = run.text(Field.PARTITION);
        return answers.stream()
                .filter(one -> partitions == null
                        || List.of(partitions.split(",", -1))
                                .contains(requireNonNullElse(one.latest().text(Field.PARTITION), partitions)))
                .max(Comparator.comparing((Recommendation one) -> cameFromItsScript(one, run))
                        .thenComparing(one -> !inputsOf(one).isOfAnotherScript(run))
                        .thenComparing(one -> one.advice().has(Reason.KILLED))
                        .thenComparingInt(Recommendation::runs))
                .orElse(null);
    }

    private boolean cameFromItsScript(Recommendation advice, Run waiting) {
        ScriptGroup group = advice.group();
        return group != null && Objects.equals(group.script(), scripts.of(waiting));
    }

    private EndedInputs inputsOf(Recommendation advice) {
        return inputs.computeIfAbsent(advice, absent -> new EndedInputs(advice, scripts));
    }

    private void gather(Run run, WorkloadRequest asked, @Nullable Recommendation advice, Map<Treatment, Alike> groups) {
        boolean changes = advice != null && advice.advice().changesSomething() && !ofEngine(run) && known(asked.cpus());
        Resizer resizer = advice != null && changes ? run.id().dialect().resizer(run.job(), advice.latest()) : null;
        String mayNeedMore = advice == null ? null : inputsOf(advice).whyMayNeedMore(run);
        Treatment treatment = new Treatment(asked, advice != null, mayNeedMore, Map.of(), List.of(), List.of());
        Changes allowed = null;
        if (advice != null && resizer != null) {
            Map<Resource, String> kept = kept(run, advice, resizer, mayNeedMore);
            allowed = without(kept.keySet(), advice);
            boolean any = Stream.of(Resource.values()).map(allowed::after).anyMatch(Objects::nonNull);
            treatment = new Treatment(
                    asked,
                    true,
                    mayNeedMore,
                    kept,
                    any ? resizer.settings(allowed) : List.of(),
                    resizer.cautions(allowed));
        }
        groups.putIfAbsent(treatment, new Alike(run, advice, allowed, resizer, new ArrayList<>()));
        requireNonNull(groups.get(treatment)).ids().add(run.id());
    }

    private Map<Resource, String> kept(Run run, Recommendation advice, Resizer resizer, @Nullable String mayNeedMore) {
        boolean otherScript = inputsOf(advice).isOfAnotherScript(run);
        Map<Resource, String> kept = new EnumMap<>(Resource.class);
        for (Resource resource : Resource.values()) {
            if (advice.advice().of(resource).change() == null
                    || (kept.containsKey(Resource.CPUS) && onlyWithFewerCpus(advice, resource))) {
                continue;
            }
            String why = sameRequest(resource, run, advice.latest())
                    ? resizer.whyKept(resource, advice.changes())
                    : "their request is not known to be that of the runs that have ended";
            if (otherScript) {
                kept.put(resource, "they were submitted from another script than the runs that have ended");
            } else if (mayNeedMore != null && advice.advice().of(resource).lowers()) {
                kept.put(resource, mayNeedMore);
            } else if (why != null) {
                kept.put(resource, why);
            }
        }
        return kept;
    }

    /** Two unknown amounts need not be the same. Memory that is unknown may also follow the CPUs. */
    private static boolean sameRequest(Resource resource, Run waiting, Run ended) {
        boolean memoryKnown = known(waiting.job().requested().memoryBytes());
        long disk = waiting.amount(Field.DISK_REQUESTED_BYTES);
        return switch (resource) {
            case CPUS -> memoryKnown || !known(ended.job().allocated().memoryBytes());
            case MEMORY -> memoryKnown;
            case TIME -> waiting.job().times().limit() != Amount.UNKNOWN;
            case DISK -> known(disk) && disk == ended.amount(Field.DISK_REQUESTED_BYTES);
        };
    }

    private static boolean onlyWithFewerCpus(Recommendation advice, Resource resource) {
        Reason reason = advice.advice().of(resource).reason();
        return reason == Reason.SAME_TOTAL || reason == Reason.SLOWER_ON_FEWER_CPUS;
    }

    private static Changes without(Set<Resource> kept, Recommendation advice) {
        return Changes.of(
                advice.latest().job(),
                resource ->
                        kept.contains(resource) || (kept.contains(Resource.CPUS) && onlyWithFewerCpus(advice, resource))
                                ? null
                                : advice.advice().of(resource).change());
    }

    private static Resize resize(Treatment treatment, Alike alike, boolean namesCluster) {
        Resizer resizer = alike.resizer();
        Retry.ShellCommand command = resizer == null || treatment.settings().isEmpty()
                ? null
                : new Retry.ShellCommand(
                        resizer.command(
                                alike.ids(),
                                treatment.settings(),
                                namesCluster ? treatment.asked().cluster() : null),
                        List.of(),
                        treatment.cautions());
        return new Resize(
                alike.example(),
                treatment.asked().subject(),
                WaitingIds.of(alike.ids()),
                alike.advice(),
                command == null ? null : alike.changes(),
                treatment.mayNeedMore(),
                treatment.kept(),
                command);
    }
}
