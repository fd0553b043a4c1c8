package jobeff.model;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The task numbers behind a range such as {@code 1-50:2,70%5}, held as spans so that millions cost nothing. */
public record TaskRange(List<Stretch> spans) {
    private static final Pattern SPAN = Pattern.compile("(\\d{1,10})(?:-(\\d{1,10})(?::([1-9]\\d{0,9}))?)?");

    /** From {@code first} to {@code last}, both included. */
    public record Stretch(long first, long last, long stride) {}

    /** Reads the spans that are whole; a range that was cut short loses its last one. */
    public static TaskRange parse(String text) {
        int throttle = text.indexOf('%');
        List<Stretch> spans = new ArrayList<>();
        for (String part : (throttle < 0 ? text : text.substring(0, throttle)).split(",", -1)) {
            Matcher span = SPAN.matcher(part);
            if (span.matches()) {
                long first = Long.parseLong(span.group(1));
                long last = span.group(2) == null ? first : Long.parseLong(span.group(2));
                if (last >= first) {
                    spans.add(new Stretch(first, last, span.group(3) == null ? 1 : Long.parseLong(span.group(3))));
                }
            }
        }
        return new TaskRange(List.copyOf(spans));
    }

    /** The shortest plain form of ascending task numbers: {@code 3,7,10-20}. */
    public static String format(LongStream ascending) {
        StringBuilder text = new StringBuilder();
        long[] open = {-2, -2};
        LongStream.concat(ascending, LongStream.of(Long.MAX_VALUE)).forEachOrdered(task -> {
            if (task > open[1] + 1) {
                if (open[0] >= 0) {
                    text.append(text.isEmpty() ? "" : ",")
                            .append(open[0])
                            .append(open[1] > open[0] ? "-" + open[1] : "");
                }
                open[0] = task;
            }
            open[1] = task;
        });
        return text.toString();
    }

    public long size() {
        return spans.stream()
                .mapToLong(span -> (span.last - span.first) / span.stride + 1)
                .sum();
    }

    public boolean contains(long task) {
        return spans.stream()
                .anyMatch(span -> task >= span.first && task <= span.last && (task - span.first) % span.stride == 0);
    }

    public static boolean cutShort(String text) {
        return text.endsWith("...");
    }
}
