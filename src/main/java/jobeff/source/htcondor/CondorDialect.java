package jobeff.source.htcondor;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jobeff.model.Changes;
import jobeff.model.Dialect;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Retry;
import org.jspecify.annotations.Nullable;

/** HTCondor's ids, and the lines of a submit file. */
final class CondorDialect implements Dialect {
    @Override
    public String key() {
        return "HTCONDOR";
    }

    @Override
    public String shown(JobId id) {
        return id.number() + "." + id.index();
    }

    @Override
    public List<String> lines(Changes changes) {
        List<String> lines = new ArrayList<>();
        if (changes.cpus() != null) {
            lines.add("request_cpus = " + changes.cpus());
        }
        if (changes.memoryPerNodeBytes() != null) {
            lines.add("request_memory = " + Changes.size(changes.memoryPerNodeBytes()) + "B");
        }
        if (changes.diskBytes() != null) {
            lines.add("request_disk = " + Changes.size(changes.diskBytes()) + "B");
        }
        return lines;
    }

    @Override
    public String avoiding(List<String> hosts) {
        return hosts.stream()
                .map(host -> "(Machine =!= \"" + host + "\")")
                .collect(Collectors.joining(" && ", "requirements = ", ""));
    }

    @Override
    public Retry.@Nullable ShellCommand retry(Retry retry) {
        return CondorRetry.of(retry);
    }

    @Override
    public String whyWaiting(String reason) {
        return "It cannot start, since no machine in the pool now has " + reason
                + ". Remove it and ask for less, unless larger machines join the pool.";
    }

    @Override
    public String waiting() {
        return "idle";
    }

    @Override
    public String whyCpuUncertain() {
        return "HTCondor recorded only one node of a parallel job, or only the last start of a restarted one";
    }

    @Override
    public Set<Changes.Part> fixedParts(Job job) {
        return Set.of(Changes.Part.TIME);
    }

    @Override
    public List<String> draining(List<String> hosts) {
        return hosts.stream()
                .map(host -> "condor_off -peaceful -startd -name " + host)
                .toList();
    }
}
