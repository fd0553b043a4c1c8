package jobeff.source.htcondor;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.JobId;
import jobeff.model.Resizer;
import jobeff.model.Resource;
import jobeff.model.ShellWords;
import jobeff.model.WaitingIds;
import org.jspecify.annotations.Nullable;

/** Resizes idle and held jobs with {@code condor_qedit}, whose constraint the schedd tests as it edits. */
final class CondorResizer implements Resizer {
    private static final String NOT_STARTED = "(JobStatus == 1 || JobStatus == 5) && NumJobStarts == 0";
    private static final int CLUSTERS_AT_ONCE = 500;

    @Override
    public @Nullable String whyKept(Resource resource, Changes advised) {
        return resource == Resource.TIME ? "HTCondor has no request for it" : null;
    }

    @Override
    public List<String> settings(Changes changes) {
        List<String> settings = new ArrayList<>();
        if (changes.cpus() != null) {
            settings.add("RequestCpus=" + changes.cpus());
        }
        if (changes.memoryPerNodeBytes() != null) {
            settings.add("RequestMemory=" + Changes.mebibytes(changes.memoryPerNodeBytes()));
        }
        if (changes.diskBytes() != null) {
            settings.add("RequestDisk=" + changes.diskBytes() / Amount.KIB);
        }
        return settings;
    }

    @Override
    public String command(List<JobId> jobs, List<String> settings, @Nullable String cluster) {
        List<String> named =
                WaitingIds.of(jobs).stream().map(CondorResizer::constraint).toList();
        String program = cluster == null ? "condor_qedit" : "condor_qedit -name " + ShellWords.quoted(cluster);
        return IntStream.iterate(0, from -> from < named.size(), from -> from + CLUSTERS_AT_ONCE)
                .mapToObj(from -> anyOf(named.subList(from, Math.min(named.size(), from + CLUSTERS_AT_ONCE))))
                .map(some -> program + " -constraint " + ShellWords.quoted(some + " && " + NOT_STARTED) + " "
                        + ShellWords.line(settings))
                .collect(Collectors.joining("; "));
    }

    private static String constraint(WaitingIds job) {
        List<String> spans = Stream.of(job.taskList().split(",", -1))
                .map(span ->
                        span.contains("-") ? "ProcId >= " + span.replace("-", " && ProcId <= ") : "ProcId == " + span)
                .toList();
        return "ClusterId == " + job.number() + " && " + anyOf(spans);
    }

    private static String anyOf(List<String> terms) {
        return terms.size() == 1 ? terms.get(0) : "(" + String.join(" || ", terms) + ")";
    }
}
