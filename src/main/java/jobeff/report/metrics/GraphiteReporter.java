package jobeff.report.metrics;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import jobeff.report.Plain;
import jobeff.report.Report;
import jobeff.report.Reporter;
import jobeff.report.Series;
import jobeff.report.Style;

/** Graphite's plaintext protocol: the prefix, a level for each label, then the key. */
public final class GraphiteReporter implements Reporter {
    private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_-]");
    /** Each level becomes a file name. */
    private static final int LONGEST = 200;

    @Override
    public void write(Report report, Style style, Writer out) throws IOException {
        List<Series> all = report.content().series().get();
        Map<String, Set<String>> sharing = new HashMap<>();
        all.forEach(series -> series.labels()
                .forEach(label -> sharing.computeIfAbsent(level(label.getValue()), key -> new HashSet<>())
                        .add(label.getValue())));
        for (Series series : all) {
            StringJoiner path = new StringJoiner(".").add(style.prefix());
            for (Map.Entry<String, String> label : series.labels()) {
                String name = label.getValue();
                String level = level(name);
                // Otherwise a.b would overwrite a_b.
                boolean clashes = !level.equals(name)
                        && requireNonNull(sharing.get(level)).size() > 1;
                path.add(clashes ? level + "_" + Integer.toHexString(name.hashCode()) : level);
            }
            out.write(path.add(series.key()) + " " + Plain.number(series.value()) + " "
                    + report.stamp().getEpochSecond() + "\n");
        }
    }

    private static String level(String name) {
        return name.isEmpty()
                ? "unknown"
                : UNSAFE.matcher(name.substring(0, Math.min(name.length(), LONGEST)))
                        .replaceAll("_");
    }
}
