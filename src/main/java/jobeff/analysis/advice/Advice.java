package jobeff.analysis.advice;

import java.util.List;
import jobeff.model.Resource;

/**
 * The advice on each resource. Memory is for each node.
 *
 * @param stretch how much longer a run may take on the advised CPUs
 * @param memoryAlone the reason for the memory request by itself, which still holds where its total is written out for fewer CPUs
 */
public record Advice(Verdict cpus, Verdict memory, Verdict time, Verdict disk, double stretch, Reason memoryAlone) {
    public List<Verdict> verdicts() {
        return List.of(cpus, memory, time, disk);
    }

    public Verdict of(Resource resource) {
        return switch (resource) {
            case CPUS -> cpus;
            case MEMORY -> memory;
            case TIME -> time;
            case DISK -> disk;
        };
    }

    public boolean has(Reason reason) {
        return verdicts().stream().anyMatch(verdict -> verdict.reason() == reason);
    }

    public boolean changesSomething() {
        return verdicts().stream().anyMatch(verdict -> verdict.change() != null);
    }
}
