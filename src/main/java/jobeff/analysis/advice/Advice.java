package jobeff.analysis.advice;

import java.util.stream.Stream;

/**
 * The advice on each resource. Memory is for each node.
 *
 * @param stretch how much longer a run may take on the advised CPUs
 */
public record Advice(Verdict cpus, Verdict memory, Verdict time, Verdict disk, double stretch) {
    public boolean changesSomething() {
        return Stream.of(cpus, memory, time, disk).anyMatch(verdict -> verdict.change() != null);
    }

    /** {@code change}, {@code right} or {@code declined}. */
    public String outcome() {
        boolean judged =
                Stream.of(cpus, memory, time).anyMatch(verdict -> verdict.decision() == Verdict.Decision.RIGHT);
        return changesSomething() ? "change" : judged ? "right" : "declined";
    }
}
