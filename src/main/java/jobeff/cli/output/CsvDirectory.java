package jobeff.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import jobeff.analysis.ByUser;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.column.RunColumns;
import jobeff.model.Failure;
import jobeff.model.Run;
import jobeff.model.Threshold;
import jobeff.model.Window;
import jobeff.report.Style;
import jobeff.report.Table;
import jobeff.report.csv.CsvReporter;
import jobeff.view.Context;
import jobeff.view.StepRows;
import org.jspecify.annotations.Nullable;

/** Writes each user's runs, their poor ones, and their runs with steps, and last an index of what was written. */
public final class CsvDirectory {
    private static final int LONGEST_NAME = 200;

    private final Path directory;
    private final Context context;
    private final @Nullable Double below;

    private record Written(String user, int runs, int lowRuns) {
        String file(String kind) {
            return kind + "_" + fileName(user) + ".csv";
        }
    }

    /** {@code below} is a fraction; without it each site's threshold holds. */
    public CsvDirectory(Path directory, Context context, @Nullable Double below) {
        this.directory = directory;
        this.context = context;
        this.below = below;
    }

    public void write(ByUser users) {
        try {
            if (!Files.isDirectory(directory)) {
                Files.createDirectories(directory);
            }
        } catch (IOException cause) {
            throw Failure.of("cannot create " + directory, cause);
        }
        List<Column<Run>> columns =
                RunColumns.CATALOGUE.choose(context.choices().columns(), RunColumns.CATALOGUE.all());
        List<Written> index = new ArrayList<>();
        users.users().forEach((user, listing) -> {
            List<Run> runs = listing.runs(
                    context.runs().table(),
                    context.choices().top() > 0 ? context.choices().top() : Integer.MAX_VALUE);
            if (!runs.isEmpty()) {
                List<Run> low = runs.stream().filter(this::low).toList();
                Written written = new Written(user, runs.size(), low.size());
                write(written.file("eff"), columns, runs);
                write(written.file("loweff"), columns, low);
                write(written.file("alleff"), columns, StepRows.of(runs));
                index.add(written);
            }
        });
        Window window = context.runs().selection().window();
        write(
                "index.csv",
                List.of(
                        Column.of("user", "", Kind.TEXT, "", Written::user),
                        Column.of("runs", "", Kind.COUNT, "", Written::runs),
                        Column.of("low_runs", "", Kind.COUNT, "", Written::lowRuns),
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
        return Column.of(kind + "_file", "", Kind.TEXT, "", written -> written.file(kind));
    }

    private static Column<Written> moment(String key, @Nullable Instant moment) {
        return Column.of(key, "", Kind.TIME, "", written -> moment == null ? null : moment.getEpochSecond());
    }

    private <T> void write(String name, List<Column<T>> columns, List<T> rows) {
        Destination.replacing(directory.resolve(name))
                .writeText(out -> new CsvReporter(false)
                        .write(Table.of(Table.ROWS, columns, rows), context.zone(), Style.FILE, out));
    }

    /** Percent-encoding leaves no separator in a name, and no two users with one file. */
    private static String fileName(String user) {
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
