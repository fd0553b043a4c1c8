package jobeff.source.slurm.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.stream.Stream;
import jobeff.model.JobId;
import jobeff.model.Step;
import jobeff.source.slurm.Slurm;
import jobeff.source.slurm.Values;
import jobeff.source.text.ByteWords;
import jobeff.source.text.TextCache;
import org.jspecify.annotations.Nullable;

/**
 * A JobID cell.
 *
 * @param step null on a job's own row
 * @param cut whether fixed-width output cut the job's part short
 */
record RowId(JobId job, @Nullable String step, boolean cut) {
    /** A step whose name was lost. */
    static final String NAMELESS = "?";

    private static final long BATCH = ByteWords.of(Step.BATCH);
    private static final long EXTERN = ByteWords.of(Step.EXTERN);

    /** Null where the text is no job id. */
    static @Nullable RowId parse(byte[] bytes, int from, int to, TextCache texts) {
        int at = from;
        long number = 0;
        for (; at < to && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
            number = number * 10 + bytes[at] - '0';
        }
        if (at == from || at - from > 11) {
            return null;
        }
        JobId job;
        if (at + 1 < to && bytes[at] == '_' && bytes[at + 1] == '[') {
            return range(number, bytes, at + 2, to, texts);
        } else if (at + 1 < to && (bytes[at] == '_' || bytes[at] == '+') && bytes[at + 1] != '+') {
            int end = skipDigits(bytes, at + 1, to);
            long index = Values.digits(bytes, at + 1, end);
            if (index == Values.BAD) {
                return null;
            }
            job = new JobId(
                    Slurm.DIALECT, bytes[at] == '_' ? JobId.Form.TASK : JobId.Form.COMPONENT, number, index, null);
            at = end;
        } else {
            job = JobId.plain(Slurm.DIALECT, number);
        }
        return withStep(job, bytes, at, to, texts);
    }

    private static @Nullable RowId withStep(JobId job, byte[] bytes, int at, int to, TextCache texts) {
        if (at == to) {
            return new RowId(job, null, false);
        }
        if (bytes[at] != '.' || at + 1 == to) {
            return bytes[to - 1] == '+' && to - at <= 2 ? new RowId(job, null, true) : null;
        }
        String step = stepName(bytes, at + 1, to, texts);
        return step == null ? null : new RowId(job, step, false);
    }

    private static @Nullable String stepName(byte[] bytes, int from, int to, TextCache texts) {
        long word = ByteWords.of(bytes, from, to);
        return word == BATCH
                ? Step.BATCH
                : word == EXTERN
                        ? Step.EXTERN
                        : otherStep(texts.of(bytes, from, to).toLowerCase(Locale.ROOT));
    }

    private static @Nullable String otherStep(String name) {
        if (name.endsWith("+")) {
            String start = name.substring(0, name.length() - 1);
            return Stream.of(Step.BATCH, Step.EXTERN, "interactive")
                    .filter(whole -> !start.isEmpty() && whole.startsWith(start))
                    .findFirst()
                    .orElse(NAMELESS);
        }
        // A spreadsheet's 1.23E+07 is no step.
        boolean plain = name.length() < 24 && name.indexOf(' ') < 0 && !name.contains("e+");
        return plain ? name : null;
    }

    /** A long range ends in {@code ...]}, whose dots start no step. */
    private static @Nullable RowId range(long array, byte[] bytes, int from, int to, TextCache texts) {
        int close = Values.indexOf(bytes, from, to, ']');
        if (close >= 0) {
            JobId range = JobId.range(Slurm.DIALECT, array, new String(bytes, from, close - from, UTF_8));
            return withStep(range, bytes, close + 1, to, texts);
        }
        return to > from && bytes[to - 1] == '+'
                ? new RowId(
                        JobId.range(Slurm.DIALECT, array, new String(bytes, from, to - 1 - from, UTF_8) + "..."),
                        null,
                        false)
                : null;
    }

    private static int skipDigits(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at;
    }
}
