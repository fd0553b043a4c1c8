package jobeff.source.htcondor;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Dialect;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Measured;
import jobeff.model.NodeUse;
import jobeff.model.Resource;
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
    public Set<Resource> fixedParts(Job job) {
        return Set.of(Resource.TIME);
    }

    @Override
    public List<String> draining(List<String> hosts) {
        return hosts.stream()
                .map(host -> "condor_off -peaceful -startd -name " + host)
                .toList();
    }

    /** HTCondor names a job's GPUs, but adds up their use, so only a lone GPU has figures of its own. */
    @Override
    public List<NodeUse> nodeUse(Job job) {
        String assigned = job.text(Field.NODE_USE);
        Measured use = job.measured();
        if (assigned == null || use == null) {
            return List.of();
        }
        List<String> names = List.of(assigned.split(",\\s*", -1));
        return List.of(new NodeUse(
                requireNonNullElse(job.text(Field.NODE_LIST), ""),
                null,
                null,
                null,
                null,
                names.stream()
                        .map(name -> names.size() > 1
                                ? new NodeUse.GpuUse(name, null, null, null)
                                : new NodeUse.GpuUse(
                                        name,
                                        Amount.ratio(Amount.orNull(use.gpuMillionths()), 1e6),
                                        Amount.orNull(use.gpuMemoryBytes()),
                                        null))
                        .toList()));
    }
}
