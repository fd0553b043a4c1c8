package jobeff.source.slurm;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jobeff.model.Amount;
import jobeff.source.script.ScriptText;

/** Times and sizes as sbatch takes them. */
public final class SbatchValues {
    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,6})-)?(\\d{1,9})(?::(\\d{1,4}))?(?::(\\d{1,4}))?");

    private SbatchValues() {}

    /** Minutes, M:S, H:M:S, D-H, D-H:M or D-H:M:S. Unknown where the text is none of these. */
    public static long seconds(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return text.matches("(?i)unlimited|infinite|-1") ? Long.MAX_VALUE : UNKNOWN;
        }
        long[] parts = IntStream.rangeClosed(1, 4)
                .mapToLong(group -> Long.parseLong(requireNonNullElse(time.group(group), "0")))
                .toArray();
        long seconds = time.group(1) == null && time.group(4) == null
                ? parts[1] * 60 + parts[2]
                : ((parts[0] * 24 + parts[1]) * 60 + parts[2]) * 60 + parts[3];
        return seconds == 0 ? Long.MAX_VALUE : seconds;
    }

    static String clock(long seconds) {
        Duration time = Duration.ofSeconds(seconds);
        return String.format(
                Locale.ROOT,
                "%s%02d:%02d:%02d",
                time.toDays() > 0 ? time.toDays() + "-" : "",
                time.toHoursPart(),
                time.toMinutesPart(),
                time.toSecondsPart());
    }

    /** 0 asks for all of a node. */
    static long bytes(String text) {
        long bytes = ScriptText.bytes(text, Amount.MIB);
        return bytes == 0 ? Long.MAX_VALUE : bytes;
    }
}
