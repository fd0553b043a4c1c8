package jobeff.source.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jobeff.model.Changes;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Resizer;
import jobeff.model.Resource;
import jobeff.model.ShellWords;
import jobeff.model.WaitingIds;
import org.jspecify.annotations.Nullable;

/** Resizes queued and held jobs with {@code qalter}. That would change a running job too, so {@code qselect} chooses them. */
record PbsResizer(Job waiting, boolean torque) implements Resizer {
    @Override
    public @Nullable String whyKept(Resource resource, Changes advised) {
        if (resource == Resource.CPUS) {
            return "the script may count on them";
        }
        return PbsForm.of(waiting).fixedParts().contains(resource) ? "the request has unlike chunks" : null;
    }

    /** A new select replaces the whole of the old one, so it is built from the waiting job's own. */
    @Override
    public List<String> settings(Changes changes) {
        return PbsForm.of(waiting).resourcesFor(changes).entrySet().stream()
                .flatMap(resource -> Stream.of("-l", resource.getKey() + "=" + resource.getValue()))
                .toList();
    }

    /** PBS Pro alters no single subjob. It alters their array, from which each takes its request as it starts. */
    @Override
    public String command(List<JobId> jobs, List<String> settings, @Nullable String cluster) {
        String qalter = "qalter " + ShellWords.line(settings);
        List<String> arrays = new ArrayList<>();
        List<String> patterns = new ArrayList<>();
        for (WaitingIds job : WaitingIds.of(jobs)) {
            if (job.tasks().isEmpty()) {
                patterns.addAll(List.of("-e", Long.toString(job.number())));
            } else if (torque) {
                job.tasks().stream().forEach(task -> patterns.addAll(List.of("-e", job.number() + "[" + task + "]")));
            } else {
                arrays.add(job.number() + "[]");
            }
        }
        List<String> commands = new ArrayList<>();
        if (!patterns.isEmpty()) {
            commands.add(
                    "qselect -s QHW | cut -d. -f1 | grep -Fx " + ShellWords.line(patterns) + " | xargs -r " + qalter);
        }
        if (!arrays.isEmpty()) {
            commands.add(qalter + " " + ShellWords.line(arrays));
        }
        return String.join("; ", commands);
    }
}
