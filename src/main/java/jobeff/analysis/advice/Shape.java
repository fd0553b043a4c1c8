package jobeff.analysis.advice;

import jobeff.model.Label;
import jobeff.model.Resources;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** The runs that are advised together: one user's, of one workload, with the same nodes, CPUs and GPUs. */
public record Shape(
        @Nullable String user,
        @Nullable String cluster,
        @Nullable String subject,
        long nodes,
        long cpus,
        long gpus,
        boolean wholeNode) {

    static Shape of(Run run, @Nullable String subject) {
        Resources given = run.job().allocated();
        return new Shape(
                run.label(Label.USER),
                run.label(Label.CLUSTER),
                subject,
                given.nodes(),
                given.cpus(),
                given.gpus(),
                run.wholeNode());
    }

    /** Nodes, taking an unknown count as one. */
    public long nodeCount() {
        return Math.max(1, nodes);
    }
}
