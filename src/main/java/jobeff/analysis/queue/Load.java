package jobeff.analysis.queue;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** What some jobs in the queue add up to. Resources count for the running ones only. */
public final class Load {
    private final Map<QueueStatus, Long> jobs = new EnumMap<>(QueueStatus.class);
    private final Set<String> sites = new TreeSet<>();
    private final Set<String> submitters = new TreeSet<>();
    private final List<Run> doingNoWork = new ArrayList<>();
    private long cpus = UNKNOWN;
    private long gpus = UNKNOWN;
    private long peakBytes = UNKNOWN;
    private long requestedBytes = UNKNOWN;
    private long comparedPeakBytes;
    private long comparedRequestBytes;
    private double measuredCoreSeconds;
    private double cpuSeconds;
    private long waits;
    private long waitSeconds;
    private long firstIdleSubmit = Long.MAX_VALUE;
    private long remoteJobs;
    private long networkInBytes = UNKNOWN;
    private long networkOutBytes = UNKNOWN;
    private long inputBytes = UNKNOWN;

    void add(Run run) {
        QueueStatus status = QueueStatus.of(run);

        jobs.merge(status, run.jobs(), Long::sum);
        remoteJobs += run.job().flag(Field.REMOTE) ? 1 : 0;
        networkInBytes = Amount.plus(networkInBytes, run.amount(Field.NETWORK_IN_BYTES));
        networkOutBytes = Amount.plus(networkOutBytes, run.amount(Field.NETWORK_OUT_BYTES));
        if (run.job().started()) {
            inputBytes = Amount.plus(inputBytes, run.amount(Field.INPUT_BYTES));
        }
        if (run.text(Field.SITE) != null) {
            sites.add(run.text(Field.SITE));
        }
        if (run.text(Field.SUBMITTER) != null) {
            submitters.add(run.text(Field.SUBMITTER));
        }
        if (status == QueueStatus.IDLE && known(run.job().times().submit())) {
            firstIdleSubmit = Math.min(firstIdleSubmit, run.job().times().submit());
        }
        if (status == QueueStatus.RUNNING) {
            addRunning(run);
        }
    }

    private void addRunning(Run run) {
        if (Diagnosis.of(run).has(Symptom.NO_WORK)) {
            doingNoWork.add(run);
        }
        cpus = Amount.plus(cpus, run.job().allocated().cpus());
        gpus = Amount.plus(gpus, run.job().allocated().gpus());
        requestedBytes = Amount.plus(requestedBytes, run.request());
        Long peak = run.used().peakBytes();
        if (peak != null) {
            peakBytes = Amount.plus(peakBytes, peak);
            comparedPeakBytes += known(run.request()) ? peak : 0;
            comparedRequestBytes += Math.max(0, run.request());
        }
        if (run.cpuEfficiency() != null) {
            measuredCoreSeconds += requireNonNull(run.held().coreSeconds());
            cpuSeconds +=
                    Math.min(requireNonNull(run.used().cpuSeconds()), run.held().coreSeconds());
        }
        Long wait = run.waitSeconds();
        if (wait != null) {
            waits++;
            waitSeconds += wait;
        }
    }

    public long jobs(QueueStatus status) {
        return jobs.getOrDefault(status, 0L);
    }

    public long jobs() {
        return jobs.values().stream().mapToLong(Long::longValue).sum();
    }

    private @Nullable Long whileRunning(long amount) {
        return jobs(QueueStatus.RUNNING) == 0 ? Long.valueOf(0) : Amount.orNull(amount);
    }

    public @Nullable Long cpus() {
        return whileRunning(cpus);
    }

    public @Nullable Long gpus() {
        return whileRunning(gpus);
    }

    public @Nullable Long peakBytes() {
        return whileRunning(peakBytes);
    }

    public @Nullable Long requestedBytes() {
        return whileRunning(requestedBytes);
    }

    /** Used over requested, for the jobs where both are known. */
    public @Nullable Double memoryRatio() {
        return Amount.ratio(comparedPeakBytes, comparedRequestBytes);
    }

    /** A job counts as at most fully busy, so that it cannot hide others' idleness. */
    public @Nullable Double cpuEfficiency() {
        return Amount.ratio(cpuSeconds, measuredCoreSeconds);
    }

    public @Nullable Double meanWait() {
        return Amount.ratio(waitSeconds, waits);
    }

    public @Nullable Long longestWait(long now) {
        return firstIdleSubmit == Long.MAX_VALUE || !known(now) ? null : Math.max(0, now - firstIdleSubmit);
    }

    /** Higher is worse. */
    public @Nullable Double worstPriority(Map<String, Double> priorities) {
        return submitters.stream()
                .map(priorities::get)
                .filter(Objects::nonNull)
                .max(Double::compare)
                .orElse(null);
    }

    public List<String> sites() {
        return List.copyOf(sites);
    }

    public long remoteJobs() {
        return remoteJobs;
    }

    public @Nullable Long networkInBytes() {
        return Amount.orNull(networkInBytes);
    }

    public @Nullable Long networkOutBytes() {
        return Amount.orNull(networkOutBytes);
    }

    public @Nullable Long inputBytes() {
        return Amount.orNull(inputBytes);
    }

    public List<Run> doingNoWork() {
        return doingNoWork;
    }
}
