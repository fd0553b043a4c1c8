package jobeff.source.gridengine;

import static jobeff.model.Amount.known;

import java.time.ZoneId;
import java.util.List;
import jobeff.model.Amount;
import jobeff.model.JobId;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/**
 * One accounting record. Times are epoch seconds, and not a number where there are none.
 *
 * @param parallelTask empty on a job's own line
 * @param reserved whether the site accounts what was reserved as used (ACCT_RESERVED_USAGE), so that only the ru_ figures are true
 * @param resident whether the peak is known to be resident memory
 */
record GridLine(
        JobId id,
        Labels labels,
        String host,
        String environment,
        String parallelTask,
        @Nullable String category,
        String deletedBy,
        double submit,
        double start,
        double end,
        @Nullable String assumedZone,
        long failed,
        long exit,
        long slots,
        double cpuSeconds,
        long peakBytes,
        long virtualBytes,
        boolean reserved,
        boolean resident) {

    record Labels(
            String user,
            String group,
            String account,
            String name,
            String queue,
            String directory,
            String submitLine) {}

    /** Null for what is no whole record. */
    static @Nullable GridLine of(GridValues values, ZoneId zone) {
        long job = count(values, GridField.JOB);
        long task = count(values, GridField.TASK);
        long slots = count(values, GridField.SLOTS);
        long failed = count(values, GridField.FAILED);
        double cpu = values.number(GridField.CPU);
        long virtual = values.bytes(GridField.MAX_VMEM);
        if (!known(job)
                || !known(failed)
                || !known(slots)
                || Double.isNaN(cpu)
                || (!known(virtual) && values.text(GridField.MAX_VMEM) == null)) {
            return null;
        }
        double ownCpu = values.number(GridField.USER_TIME) + values.number(GridField.SYSTEM_TIME);
        boolean reserved = reserved(cpu, ownCpu, slots * values.number(GridField.OWN_WALLCLOCK))
                || reserved(cpu, ownCpu, slots * values.number(GridField.WALLCLOCK));
        // ru_maxrss is in KiB, although Son of Grid Engine's qacct prints it as if it were bytes.
        long resident = reserved
                ? Amount.times(Amount.positive(values.bytes(GridField.LARGEST_PROCESS)), 1024)
                : Amount.positive(values.bytes(GridField.MAX_RSS));
        String account = text(values, GridField.ACCOUNT);
        return new GridLine(
                task > 0
                        ? new JobId(GridEngine.DIALECT, JobId.Form.PROCESS, job, task, null)
                        : JobId.plain(GridEngine.DIALECT, job),
                new Labels(
                        text(values, GridField.OWNER),
                        text(values, GridField.GROUP),
                        account.isEmpty() || account.equals("sge") ? text(values, GridField.PROJECT) : account,
                        text(values, GridField.NAME),
                        text(values, GridField.QUEUE),
                        text(values, GridField.DIRECTORY),
                        text(
                                values,
                                values.text(GridField.SUBMIT_LINE) == null
                                        ? GridField.UNIVA_SUBMIT_LINE
                                        : GridField.SUBMIT_LINE)),
                text(values, GridField.HOST),
                text(values, GridField.ENVIRONMENT),
                text(values, GridField.PARALLEL_TASK),
                values.text(GridField.CATEGORY),
                text(values, GridField.DELETED_BY),
                values.moment(GridField.SUBMIT, zone),
                values.moment(GridField.START, zone),
                values.moment(GridField.END, zone),
                values.assumedZone(zone),
                failed,
                count(values, GridField.EXIT),
                slots,
                reserved ? ownCpu : cpu,
                reserved ? resident : Amount.or(resident, Amount.positive(virtual)),
                Amount.positive(virtual),
                reserved,
                reserved || known(resident));
    }

    private static boolean reserved(double cpu, double ownCpu, double slotSeconds) {
        return slotSeconds > 0 && Math.abs(cpu - slotSeconds) < 0.01 && Math.abs(ownCpu - slotSeconds) >= 0.01;
    }

    private static long count(GridValues values, GridField field) {
        return Notation.whole(values.number(field));
    }

    private static String text(GridValues values, GridField field) {
        String value = values.text(field);
        return value == null || value.equals("NONE") ? "" : value;
    }

    /** An attempt that qmod -rj ended has no times or use, although it ran (Son of Grid Engine 8.1.9). */
    boolean untimedRun() {
        return failed == 25 && Double.isNaN(start);
    }

    /** Whether it is a whole run that needs no other line. */
    boolean standsAlone() {
        return environment.isEmpty() && parallelTask.isEmpty() && !untimedRun();
    }

    /** The same for a line that was read twice. */
    List<Object> fingerprint() {
        return List.of(parallelTask, host, start, end, cpuSeconds, virtualBytes);
    }
}
