package jobeff.source.pbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.WarningCode;
import jobeff.source.CommandRunner;
import jobeff.source.Diagnostics;
import jobeff.source.FileTree;
import jobeff.source.LiveSource;
import jobeff.source.Query;
import jobeff.source.SavedFiles;
import jobeff.source.Scheduler;
import jobeff.source.text.Notation;

/** Asks qselect and qstat, or reads the server's logs where the settings name them. */
record LivePbs(Scheduler.Access access) implements LiveSource {
    private static final int BATCH = 200;
    private static final int UNKNOWN_JOB = 153;

    /** How long before its end a job's earlier records are looked for. */
    private static final int LOOK_BACK_DAYS = 7;

    @Override
    public String whyHidden() {
        return " (query_other_jobs)";
    }

    @Override
    public void read(Query query, EntrySink all, Diagnostics diagnostics) {
        EntrySink sink = query.narrowing(all);
        Path logs = access.text().settings().schedulers().pbsAccounting();
        if (!query.wanted(Field.CLUSTER).isEmpty()) {
            throw Failure.usage("--clusters does not work with PBS; set PBS_SERVER to ask another server");
        }
        if (query.needs(Query.Need.QUEUE)) {
            status(List.of(), query, sink, diagnostics);
        } else if (logs != null && Files.isReadable(logs)) {
            // The queue knows better than the log what has not ended.
            readLogs(logs, query, sink.changing(job -> job.state().finished() ? job : null), diagnostics);
            status(List.of(), query, sink, diagnostics);
        } else if (!remembers(query, diagnostics)) {
            status(List.of(), query, sink, diagnostics);
        } else {
            // An array is only known with its brackets.
            List<String> ids = query.jobs().isEmpty()
                    ? select(query)
                    : query.jobs().stream()
                            .flatMap(job -> Stream.of(job.number() + "", job.number() + "[]"))
                            .distinct()
                            .toList();
            for (int from = 0; from < ids.size(); from += BATCH) {
                status(
                        Stream.concat(Stream.of("-x"), ids.subList(from, Math.min(ids.size(), from + BATCH)).stream())
                                .toList(),
                        query,
                        sink,
                        diagnostics);
            }
        }
    }

    private void readLogs(Path logs, Query query, EntrySink sink, Diagnostics diagnostics) {
        Instant since = query.window().since();
        UnaryOperator<String> name = path -> path.substring(path.lastIndexOf('/') + 1);
        List<String> files = FileTree.below(logs, diagnostics).stream()
                .map(Path::toString)
                .filter(path -> name.apply(path).matches("\\d{8}(\\.(gz|bz2|xz))?"))
                .sorted(Comparator.comparing(name))
                .toList();
        if (files.isEmpty()
                || (since != null
                        && name.apply(files.get(0)).substring(0, 8).compareTo(stamp(since, "uuuuMMdd")) > 0)) {
            diagnostics.warn(
                    WarningCode.SHORT_HISTORY, "the logs in " + logs + " do not reach back to the window's start");
        }
        String first = since == null ? "" : stamp(since.minus(LOOK_BACK_DAYS, ChronoUnit.DAYS), "uuuuMMdd");
        new SavedFiles(
                        files.stream()
                                .filter(path -> name.apply(path).compareTo(first) >= 0)
                                .toList(),
                        List.of(new PbsLog(access.text())),
                        InputStream.nullInputStream(),
                        access.runner().progress())
                .read(query, sink, diagnostics);
    }

    private String stamp(Instant time, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                .format(time.atZone(access.text().zone()));
    }

    private String output(List<String> command) {
        StringBuilder text = new StringBuilder();
        check(
                command,
                access.runner().run(command, Map.of(), input -> text.append(new String(input.readAllBytes(), UTF_8))));
        return text.toString();
    }

    private static void check(List<String> command, CommandRunner.Exit ending) {
        if (ending.status() != 0 && ending.status() != UNKNOWN_JOB) {
            throw Failure.of(command.get(0) + " failed: " + ending.complaint());
        }
    }

    /** Without a history qstat still exits with 0, so the server's settings are read. Torque has none. */
    private boolean remembers(Query query, Diagnostics diagnostics) {
        String server = output(List.of("qstat", "-Bf"));
        Matcher duration = Pattern.compile("job_history_duration = (\\S+)").matcher(server);
        long seconds = duration.find() ? Notation.seconds(duration.group(1)) : 14 * 86_400;
        boolean remembers =
                Pattern.compile("(?i)job_history_enable = true").matcher(server).find();
        if (!remembers
                || (query.window().since() != null
                        && query.window().since().isBefore(access.now().minusSeconds(seconds)))) {
            diagnostics.warn(
                    WarningCode.SHORT_HISTORY,
                    (remembers
                                    ? "the server remembers jobs for " + seconds / 3600
                                            + " hours, which does not reach the window's start"
                                    : "the server keeps no history of jobs (job_history_enable), so finished ones are missing")
                            + "; name its logs as pbs.accounting in the settings");
        }
        return remembers;
    }

    private List<String> select(Query query) {
        List<String> command = new ArrayList<>(List.of("qselect", "-x"));
        if (!query.wanted(Field.USER).isEmpty()) {
            command.addAll(List.of("-u", String.join(",", query.wanted(Field.USER))));
        }
        List<String> unfinished = new ArrayList<>(command);
        unfinished.remove("-x");
        if (query.window().since() != null) {
            command.add("-tm.gt." + stamp(query.window().since().minus(1, ChronoUnit.DAYS), "uuuuMMddHHmm"));
        }
        return Stream.of(command, unfinished)
                .flatMap(words -> output(words).lines())
                .map(String::strip)
                .filter(id -> id.matches("\\d\\S*"))
                .distinct()
                .toList();
    }

    private void status(List<String> arguments, Query query, EntrySink sink, Diagnostics diagnostics) {
        List<String> command = Stream.concat(Stream.of("qstat", "-f", "-t"), arguments.stream())
                .toList();
        check(
                command,
                access.runner()
                        .run(
                                command,
                                Map.of("TZ", "UTC"),
                                input -> input.readAs(
                                        new PbsStatus(
                                                ZoneOffset.UTC, access.now().getEpochSecond()),
                                        query,
                                        sink,
                                        diagnostics)));
    }
}
