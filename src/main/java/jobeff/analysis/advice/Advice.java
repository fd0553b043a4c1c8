package jobeff.analysis.advice;

import java.util.List;
import java.util.Set;
import jobeff.model.Changes;

/**
 * The advice on each resource. Memory is for each node.
 *
 * @param stretch how much longer a run may take on the advised CPUs
 */
public record Advice(Verdict cpus, Verdict memory, Verdict time, Verdict disk, double stretch) {
    public List<Verdict> verdicts() {
        return List.of(cpus, memory, time, disk);
    }

    public boolean has(Verdict.Decision decision) {
        return verdicts().stream().anyMatch(verdict -> verdict.decision() == decision);
    }

    public boolean changesSomething() {
        return cpus.change() != null || memory.change() != null || time.change() != null || disk.change() != null;
    }

    /** {@code change}, {@code right} or {@code declined}. A request that may well be too large or small is not right. */
    public String outcome() {
        boolean right = has(Verdict.Decision.RIGHT)
                && !has(Verdict.Decision.TOO_UNCERTAIN)
                && !has(Verdict.Decision.PARTITION_LIMIT)
                && !has(Verdict.Decision.SOME_KILLED)
                && !has(Verdict.Decision.EXCEEDED);
        return changesSomething() ? "change" : right ? "right" : "declined";
    }

    public Verdict of(Changes.Part part) {
        return switch (part) {
            case CPUS -> cpus;
            case MEMORY -> memory;
            case TIME -> time;
        };
    }

    /** Only these cuts, with what fewer CPUs need besides: the same memory in total, and any longer limit. */
    Advice limitedTo(Set<Changes.Part> cuts, long nodeBytes) {
        Verdict untouched = Verdict.none(Verdict.Decision.RIGHT);
        boolean fewerCpus = cuts.contains(Changes.Part.CPUS);
        Verdict sameMemory =
                memory.decision() == Verdict.Decision.LOWER ? Verdict.of(Verdict.Decision.KEEP, nodeBytes) : memory;
        return new Advice(
                fewerCpus ? cpus : untouched,
                cuts.contains(Changes.Part.MEMORY) ? memory : fewerCpus ? sameMemory : untouched,
                cuts.contains(Changes.Part.TIME) || (fewerCpus && time.decision() != Verdict.Decision.LOWER)
                        ? time
                        : untouched,
                untouched,
                stretch);
    }
}
