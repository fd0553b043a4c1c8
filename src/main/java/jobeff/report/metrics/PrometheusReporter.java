package jobeff.report.metrics;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import jobeff.report.Human;
import jobeff.report.Plain;
import jobeff.report.Report;
import jobeff.report.Reporter;
import jobeff.report.Series;
import jobeff.report.Style;

/** The text format, without timestamps, as node_exporter's textfile collector needs it. */
public final class PrometheusReporter implements Reporter {
    @Override
    public void write(Report report, Style style, Writer out) throws IOException {
        Map<String, List<Series>> families = new LinkedHashMap<>();
        report.content()
                .series()
                .get()
                .forEach(series -> families.computeIfAbsent(series.key(), key -> new ArrayList<>())
                        .add(series));
        for (List<Series> family : families.values()) {
            String name = "jobeff_" + family.get(0).key();
            // The collector drops a metric whose help differs between files, so it must not depend on the command.
            out.write("# HELP " + name + " The column " + family.get(0).key()
                    + "; see jobeff's --list-columns.\n# TYPE " + name + " gauge\n");
            for (Series series : family) {
                StringJoiner labels = new StringJoiner(",", "{", "}").add("command=\"" + report.command() + "\"");
                series.labels().forEach(label -> labels.add(label.getKey() + "=\"" + escaped(label.getValue()) + "\""));
                out.write(name + labels + " " + Plain.number(series.value()) + "\n");
            }
        }
    }

    private static String escaped(String value) {
        return Arrays.stream(value.split("\n", -1))
                .map(line -> Human.printable(line).replace("\\", "\\\\").replace("\"", "\\\""))
                .collect(Collectors.joining("\\n"));
    }
}
