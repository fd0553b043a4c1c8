package jobeff.source.htcondor;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jobeff.model.Amount;
import jobeff.model.Dialect;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobRequest;
import jobeff.model.Measured;
import jobeff.model.NodeUse;
import jobeff.model.Quirks;
import jobeff.model.Resizer;
import jobeff.model.Run;
import jobeff.model.Wording;

/** HTCondor's ids, hosts and wording. */
final class CondorDialect implements Dialect, Quirks {
    @Override
    public String key() {
        return "HTCONDOR";
    }

    @Override
    public String shown(JobId id) {
        return id.number() + "." + id.index();
    }

    @Override
    public Quirks quirks() {
        return this;
    }

    @Override
    public boolean oneRunForEachJob() {
        return true;
    }

    @Override
    public String avoiding(List<String> hosts) {
        return hosts.stream()
                .map(host -> "(Machine =!= \"" + host + "\")")
                .collect(Collectors.joining(" && ", "requirements = ", ""));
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

    @Override
    public JobRequest request(Job job) {
        return new CondorRequest(job);
    }

    @Override
    public Resizer resizer(Job waiting, Run ended) {
        return new CondorResizer();
    }

    @Override
    public Wording wording() {
        return new Wording(
                "idle",
                reason -> "It cannot start, since no machine in the pool now has " + reason
                        + ". Remove it and ask for less, unless larger machines join the pool.",
                "HTCondor recorded only one node of a parallel job, or only the last start of a restarted one",
                Map.of());
    }
}
