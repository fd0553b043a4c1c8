package jobeff.analysis.rules;

import java.util.Objects;
import jobeff.analysis.SiteDefaults;
import jobeff.model.Resource;
import jobeff.model.Resources;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one user's workload that have the same request and go by the same rules.
 *
 * @param period a number that the caller gives to runs, by when they ended
 */
public record RunGroup(
        UserWorkload workload, @Nullable String partition, Resources held, long limit, int period, boolean excluded) {
    /** A user's workload. */
    public record UserWorkload(
            String user, @Nullable String cluster, @Nullable String name) {}

    /** Whether a run has this group's request. */
    public boolean asksAs(Run run) {
        Resources other = run.job().allocated();
        return held.cpus() == other.cpus()
                && held.nodes() == other.nodes()
                && held.gpus() == other.gpus()
                && held.memoryBytes() == other.memoryBytes()
                && limit == run.job().times().limit();
    }

    /** How much it asks for of what a rule counts. No smaller request mends a timeout. */
    long size(Rule rule) {
        if (rule == Rule.TIMEOUTS) {
            return 0;
        }
        return switch (rule.unit()) {
            case CORE_HOURS -> held.cpus();
            case GIB_HOURS -> held.memoryBytes();
            case GPU_HOURS -> held.gpus();
            case LIMIT_CORE_HOURS -> limit;
            case RUNS -> 0;
        };
    }

    boolean has(SiteDefaults.SiteDefault usual, Rule rule) {
        SiteDefaults.Setting setting = usual.setting();
        return rule.remedy() == (setting.what() == SiteDefaults.Defaulted.TIME_LIMIT ? Resource.TIME : Resource.MEMORY)
                && setting.what().of(held, limit) == usual.value()
                && Objects.equals(setting.partition(), partition)
                && Objects.equals(setting.cluster(), workload.cluster);
    }

    public boolean sameRequest(RunGroup other) {
        return workload.equals(other.workload) && held.equals(other.held) && limit == other.limit;
    }
}
