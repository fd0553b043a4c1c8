package jobeff.analysis.advice;

import jobeff.model.Resource;
import org.jspecify.annotations.Nullable;

/** A way to work out requests from what runs needed. It is asked only where no {@link Guard} has ruled that out. */
interface Sizing {
    /** Whether enough runs have shown their use of the resource. */
    boolean canSize(Resource resource);

    /** Whether a run that its request is too small for gets another attempt. */
    boolean reliesOnRetry();

    /** The raise that kills call for, if they do. {@code stretch} is how much longer runs take on the advised CPUs. */
    @Nullable
    Verdict afterKills(Resource resource, double stretch);

    Verdict size(Resource resource, double stretch);

    /** How much longer a run may take on so few CPUs. */
    double stretch(long cpus);
}
