package jobeff.analysis.advice;

import java.util.Objects;
import jobeff.model.Field;
import jobeff.model.Resources;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** The runs that are evidence for each other: one user's, of one workload, with the same nodes, CPUs and GPUs. */
public record JobShape(
        @Nullable String user,
        @Nullable String cluster,
        @Nullable String subject,
        long nodes,
        long cpus,
        long gpus,
        boolean wholeNode) {

    static JobShape of(Run run, @Nullable String subject) {
        Resources given = run.job().allocated();
        return new JobShape(
                run.text(Field.USER),
                run.text(Field.CLUSTER),
                subject,
                given.nodes(),
                given.cpus(),
                given.gpus(),
                run.wholeNode());
    }

    /** What all shapes of its workload have in common. */
    public JobShape workload() {
        return new JobShape(user, cluster, subject, 0, 0, 0, false);
    }

    // A record's own equals and hashCode are linked at run time, which costs start-up time.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JobShape shape
                && nodes == shape.nodes
                && cpus == shape.cpus
                && gpus == shape.gpus
                && wholeNode == shape.wholeNode
                && Objects.equals(user, shape.user)
                && Objects.equals(cluster, shape.cluster)
                && Objects.equals(subject, shape.subject);
    }

    @Override
    public int hashCode() {
        return (Objects.hashCode(user) * 31 + Objects.hashCode(subject)) * 31 + (int) ((cpus * 31 + nodes) * 31 + gpus);
    }

    /** Nodes, taking an unknown count as one. */
    public long nodeCount() {
        return Math.max(1, nodes);
    }
}
