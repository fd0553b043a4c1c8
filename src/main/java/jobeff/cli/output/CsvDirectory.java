package jobeff.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jobeff.analysis.Answer;
import jobeff.analysis.StepRows;
import jobeff.column.Column;
import jobeff.column.RunColumns;
import jobeff.model.Failure;
import jobeff.model.Run;
import jobeff.model.Threshold;
import jobeff.model.Window;
import jobeff.report.Style;
import jobeff.report.Table;
import jobeff.report.csv.CsvReporter;
import jobeff.view.RowChoices;
import org.jspecify.annotations.Nullable;

/** Writes each user's runs, their poor ones, and their runs with steps, and last an index of what was written. */
public final class CsvDirectory {
    private static final int LONGEST_NAME = 200;

    private final Path directory;
    private final Answer<Map<String, List<Run>>> answer;
    private final RowChoices choices;
    private final @Nullable Double below;

    private record Written(String user, int runs, int lowRuns) {
        String file(String kind) {
            return kind + "_" + fileName(user) + ".csv";
        }
    }

    /** {@code below} is a fraction; without it each site's threshold holds. */
    public CsvDirectory(
            Path directory, Answer<Map<String, List<Run>>> answer, RowChoices choices, @Nullable Double below) {
        this.directory = directory;
        this.answer = answer;
        this.choices = choices;
        this.below = below;
    }

    public void write() {
        try {
            if (!Files.isDirectory(directory)) {
                Files.createDirectories(directory);
            }
        } catch (IOException cause) {
            throw Failure.of("cannot create " + directory, cause);
        }
        List<Column<Run>> columns = RunColumns.CATALOGUE.choose(choices.columns(), RunColumns.CATALOGUE.all());
        List<Written> index = new ArrayList<>();
        answer.result().forEach((user, runs) -> {
            if (!runs.isEmpty()) {
                List<Run> low = runs.stream().filter(this::low).toList();
                Written written = new Written(user, runs.size(), low.size());
                write(written.file("eff"), columns, runs);
                write(written.file("loweff"), columns, low);
                write(written.file("alleff"), columns, StepRows.of(runs));
                index.add(written);
            }
        });
        Window window = answer.window();
        write(
                "index.csv",
                List.of(
                        Column.text("user", "", "").of(Written::user),
                        Column.count("runs", "", "").of(Written::runs),
                        Column.count("low_runs", "", "").of(Written::lowRuns),
                        file("eff"),
                        file("loweff"),
                        file("alleff"),
                        moment("since", window.since()),
                        moment("until", window.until())),
                index);
    }

    private boolean low(Run run) {
        return requireNonNullElse(run.cpuEfficiency(), Double.NaN)
                < (below != null ? below : run.site().threshold(Threshold.LOW_EFFICIENCY_PERCENT) / 100);
    }

    private static Column<Written> file(String kind) {
        return Column.text(kind + "_file", "", "").of(written -> written.file(kind));
    }

    private static Column<Written> moment(String key, @Nullable Instant moment) {
        return Column.time(key, "", "").of(written -> moment == null ? null : moment.getEpochSecond());
    }

    private <T> void write(String name, List<Column<T>> columns, List<T> rows) {
        Destination.replacing(directory.resolve(name))
                .writeText(out -> new CsvReporter(false)
                        .write(Table.of(Table.ROWS, columns, rows), answer.zone(), Style.FILE, out));
    }

    /** Percent-encoding leaves no separator in a name, and no two users with one file. */
    public static String fileName(String user) {
        String encoded =
                java.net.URLEncoder.encode(user, UTF_8).replace("*", "%2A").replace("%40", "@");
        return user.isEmpty()
                ? "(unknown)"
                : encoded.length() <= LONGEST_NAME
                        ? encoded
                        : encoded.substring(0, LONGEST_NAME - 37) + "~"
                                + java.util.UUID.nameUUIDFromBytes(user.getBytes(UTF_8));
    }
}
