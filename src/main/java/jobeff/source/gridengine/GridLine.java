package jobeff.source.gridengine;

import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** One accounting record, by qacct's names for its values. */
record GridLine(Function<String, @Nullable String> values, ZoneId zone) {
    String text(String key) {
        String value = values.apply(key);
        return value == null || value.equals("NONE") ? "" : value;
    }

    double number(String key) {
        return Notation.leading(values.apply(key));
    }

    long count(String key) {
        return Notation.count(values.apply(key));
    }

    long bytes(String key) {
        return Amount.positive(Notation.bytes(values.apply(key), false));
    }

    double moment(String key) {
        return Notation.moment(values.apply(key), zone);
    }

    JobId id() {
        return count("taskid") > 0
                ? new JobId(GridEngine.DIALECT, JobId.Form.PROCESS, count("jobnumber"), count("taskid"), null)
                : JobId.plain(GridEngine.DIALECT, count("jobnumber"));
    }

    EntryBuilder labelled() {
        return Job.of(id())
                .set(Field.USER, text("owner"))
                .set(Field.GROUP, text("group"))
                .set(Field.ACCOUNT, List.of("", "sge").contains(text("account")) ? text("project") : text("account"))
                .set(Field.NAME, text("jobname"))
                .set(Field.PARTITION, text("qname"))
                .set(Field.WORKDIR, text("cwd"));
    }

    /** The same for a line that was read twice. */
    List<String> fingerprint() {
        return Stream.of("pe_taskid", "hostname", "start_time", "end_time", "cpu", "maxvmem")
                .map(this::text)
                .toList();
    }

    /** With ACCT_RESERVED_USAGE, cpu is the slots times the time, and only the ru_ figures are true. */
    boolean reserved() {
        double reserved = count("slots")
                * (number("wallclock") > 0
                                && number("wallclock") != number("ru_wallclock")
                                && Math.abs(number("cpu") - count("slots") * number("wallclock")) < 0.01
                        ? number("wallclock")
                        : number("ru_wallclock"));
        return reserved > 0
                && Math.abs(number("cpu") - reserved) < 0.01
                && Math.abs(number("ru_utime") + number("ru_stime") - reserved) >= 0.01;
    }

    double cpuSeconds(boolean reserved) {
        return reserved ? number("ru_utime") + number("ru_stime") : number("cpu");
    }

    /** ru_maxrss is in KiB, although Son of Grid Engine's qacct prints it as if it were bytes. */
    long peakBytes(boolean reserved) {
        return reserved ? Amount.times(bytes("ru_maxrss"), 1024) : Amount.or(bytes("maxrss"), bytes("maxvmem"));
    }
}
