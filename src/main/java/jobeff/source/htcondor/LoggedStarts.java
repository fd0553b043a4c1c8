package jobeff.source.htcondor;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import jobeff.model.Amount;
import org.jspecify.annotations.Nullable;

/** Adds up the wall and CPU time of a job's starts, as its events open and close them. */
final class LoggedStarts {
    private int count;
    private int withCpu;
    private long cpuSeconds;
    private long earlierSeconds;
    private long lastSeconds;
    private long suspendedSeconds;
    private @Nullable EventTime first;
    private @Nullable EventTime runningSince;
    private @Nullable EventTime suspendedSince;

    void begin(EventTime time) {
        first = count == 0 ? time : first;
        next();
        runningSince = time;
    }

    private void next() {
        count++;
        earlierSeconds = sum(earlierSeconds, lastSeconds);
        lastSeconds = UNKNOWN;
        suspendedSeconds = 0;
    }

    boolean running() {
        return runningSince != null;
    }

    void suspend(EventTime time) {
        suspendedSince = suspendedSince == null ? time : suspendedSince;
    }

    void resume(EventTime time) {
        if (suspendedSince != null) {
            suspendedSeconds = sum(suspendedSeconds, time.secondsSince(suspendedSince));
        }
        suspendedSince = null;
    }

    /** Does nothing if no start is open. */
    void end(EventTime time) {
        resume(time);
        if (runningSince != null) {
            lasted(time.secondsSince(runningSince));
        }
        runningSince = null;
    }

    /** Ends the last start with HTCondor's own count of its seconds, if that is known. Its beginning may be missing. */
    void terminate(EventTime time, long slotSeconds) {
        if (!running()) {
            next();
        }
        end(time);
        if (known(slotSeconds)) {
            lasted(slotSeconds);
        }
    }

    private void lasted(long seconds) {
        lastSeconds = known(seconds) && known(suspendedSeconds) ? Math.max(0, seconds - suspendedSeconds) : UNKNOWN;
    }

    /** Counts for the last start. A job can be evicted before it has begun, and has then used nothing. */
    void addCpu(long seconds) {
        if (known(seconds) && withCpu < count) {
            withCpu++;
            cpuSeconds += seconds;
        }
    }

    /** Old releases give the last start's time as the total, so it counts only where it adds something. */
    void totalCpu(long seconds) {
        if (seconds > cpuSeconds) {
            cpuSeconds = seconds;
            withCpu = count;
        }
    }

    boolean partOfCpu() {
        return withCpu > 0 && withCpu < count;
    }

    void copyTo(Ad ad) {
        ad.put(Attribute.NumJobStarts, (double) count);
        ad.put(Attribute.JobStartDate, first == null ? null : (double) first.epochSecond());
        ad.put(Attribute.RemoteWallClockTime, (double) (running() ? earlierSeconds : sum(earlierSeconds, lastSeconds)));
        ad.put(Attribute.LastRemoteWallClockTime, (double) lastSeconds);
        if (withCpu > 0) {
            ad.put(Attribute.CumulativeRemoteUserCpu, (double) cpuSeconds);
            ad.put(Attribute.CumulativeRemoteSysCpu, 0.0);
        }
    }

    private static long sum(long one, long other) {
        return known(one) && known(other) ? Amount.plus(one, other) : UNKNOWN;
    }
}
