package jobeff.source.gridengine;

import java.util.List;
import java.util.stream.Collectors;
import jobeff.model.Changes;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Resizer;
import jobeff.model.Resource;
import jobeff.model.ShellWords;
import jobeff.model.WaitingIds;
import org.jspecify.annotations.Nullable;

/** Resizes pending jobs with {@code qalter}. A task that runs keeps the limits with which it started. */
record GridResizer(Job waiting) implements Resizer {
    /** {@code qalter -l} replaces all of a job's hard requests, so the present ones are given again before the new. */
    private static final String PRESENT = "$(qstat -j $job | sed -n 's/^hard.resource_list: *\\(.*\\)/\\1,/p')";

    @Override
    public @Nullable String whyKept(Resource resource, Changes advised) {
        if (resource == Resource.CPUS) {
            return "the script may count on them";
        }
        return GridForm.of(advised.job()).scoped() ? "the first slot has a request of its own" : null;
    }

    @Override
    public List<String> settings(Changes changes) {
        return GridScript.resourcesFor(GridForm.of(waiting), changes).entrySet().stream()
                .map(resource -> resource.getKey() + "=" + resource.getValue())
                .toList();
    }

    @Override
    public String command(List<JobId> jobs, List<String> settings, @Nullable String cluster) {
        String numbers =
                WaitingIds.of(jobs).stream().map(job -> "-e " + job.number()).collect(Collectors.joining(" "));
        return "for job in $(qstat -s p | awk '{print $1}' | grep -Fx " + numbers + " | sort -u); do qalter -l \""
                + PRESENT + "\"" + ShellWords.quoted(String.join(",", settings)) + " $job; done";
    }

    @Override
    public List<String> cautions(Changes changes) {
        return waiting.id().inArray() && changes.memoryPerNodeBytes() != null
                ? List.of("Where memory is a consumable, Grid Engine refuses this while a task of the array runs.")
                : List.of();
    }
}
