package jobeff.source.slurm;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.List;
import java.util.function.LongUnaryOperator;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Quirks;
import jobeff.model.Resources;
import jobeff.model.Step;
import jobeff.model.Times;

/** Faults of particular Slurm releases. No record names its release, so each is known by its symptom. */
final class SlurmQuirks implements Quirks {
    @Override
    public boolean listsJobsBeyondPeriod() {
        return true;
    }

    /**
     * Before 23.11.1 the cgroup plugin records no memory for tasks beyond the first node or component. The smallest task
     * shows it; where that column is missing, so does a total of exactly one task, or of one node's equal tasks.
     */
    @Override
    public boolean tasksUnmeasured(Step step, long tasks, long nodes) {
        Step.Usage usage = step.usage();
        long task = usage.largestTaskBytes();
        if (tasks < 2 || task <= 0) {
            return false;
        }
        if (known(usage.smallestTaskBytes())) {
            return usage.smallestTaskBytes() == 0;
        }
        long perNode = (tasks + nodes - 1) / nodes;
        double share = usage.memoryBytes() / ((double) task * perNode);
        return (usage.memoryBytes() == task && (nodes > 1 || step.id().form() == JobId.Form.COMPONENT))
                || (nodes > 1 && perNode > 1 && share > 0.98 && share <= 1);
    }

    /** 26.05 writes the shrunken size into the first segment too; the extern step still has the original. */
    @Override
    public Resources firstAllocation(Job first, List<Step> steps) {
        Resources given = first.allocated();
        for (Step step : steps) {
            if (step.extern() && given.cpus() > 0 && step.cpus() > given.cpus()) {
                double scale = (double) step.cpus() / given.cpus();
                LongUnaryOperator scaled = amount -> known(amount) ? Math.round(amount * scale) : UNKNOWN;
                return new Resources(
                        Math.max(given.nodes(), step.nodes()),
                        step.cpus(),
                        given.gpus(),
                        scaled.applyAsLong(given.memoryBytes()),
                        scaled.applyAsLong(given.billing()));
            }
        }
        return given;
    }

    /** Up to 23.02 a later segment keeps the job's first start, so its Elapsed covers the earlier ones too. */
    @Override
    public long addedSeconds(Times segment, Times previous, long elapsed) {
        boolean covers = known(segment.start()) && segment.start() < previous.endOrReach();
        return covers ? Math.max(0, segment.elapsed() - elapsed) : segment.elapsed();
    }

    /** Open MPI runs the first node's ranks in the batch step, and the others under its daemon: orted, or prted from 5.0. */
    @Override
    public boolean besideScript(Step step, Step script) {
        String nodes = step.text(Field.NODE_LIST);
        String first = script.text(Field.NODE_LIST);
        if (first != null && first.equals(nodes)) {
            return false;
        }
        List<String> hosts = nodes == null || first == null ? List.of() : HostList.expand(nodes);
        return hosts.isEmpty()
                ? List.of("orted", "prted").contains(requireNonNullElse(step.text(Field.NAME), ""))
                : !hosts.contains(first);
    }

    @Override
    public Job asKilled(Job requeued, List<Step> steps) {
        return SlurmNet.asKilled(requeued, steps);
    }
}
