package jobeff.model;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Grid Engine's and PBS's records do not say of a site.
 *
 * @param memoryResources Grid Engine's, of which the first that a job asks for counts
 * @param perJobResources those that are not counted for each slot
 * @param pbsAccounting the directory of daily logs
 */
public record SchedulerSettings(
        List<String> memoryResources,
        List<String> gpuResources,
        List<String> perJobResources,
        @Nullable Path pbsAccounting) {
    public static final SchedulerSettings USUAL = new SchedulerSettings(
            List.of(
                    "m_mem_free",
                    "h_rss",
                    "h_vmem",
                    "mem_free",
                    "mem_requested",
                    "tmem",
                    "virtual_free",
                    "s_vmem",
                    "mem"),
            List.of("gpu", "gpus", "ngpus", "gpu_card"),
            List.of(),
            null);
}
