package jobeff.cli.compat;

import static jobeff.cli.option.Options.Listed.RARE;
import static jobeff.cli.option.Options.Listed.USUAL;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.analysis.Answer;
import jobeff.analysis.ListedRuns;
import jobeff.analysis.Listing;
import jobeff.analysis.Ordering;
import jobeff.cli.command.Subcommand;
import jobeff.cli.option.Option;
import jobeff.cli.option.Options;
import jobeff.cli.output.Destination;
import jobeff.cli.process.Environment;
import jobeff.cli.source.Schedulers;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

public final class ReportseffCommand extends Subcommand {
    private static final String USUAL_FORMAT = "JobID%>,State,Elapsed%>,TimeEff,CPUEff,MemEff";
    private static final Pattern AGO = Pattern.compile("(?i)(w|d|h|m|weeks|days|hours|minutes)=(\\d{1,6})");

    private final List<String> targets = arguments("JOB|FILE|DIR", "Job ids, output files, or their directory (.).");
    private final Option<String> format = text(USUAL, "--format", "LIST", "Fields, as JobID%%>20, or +these too.");
    private final Option<String> pattern =
            text(USUAL, "--slurm-format", "PATTERN", "The output files' names, as sbatch took it.");
    private final Option<String> sorting = text(USUAL, "--sorting", "BY", "jobid, mtime or filename.");
    private final List<String> users = list(USUAL, "-u --user", "USER", "This user's jobs, by default of 7 days.");
    private final Option<String> since = text(USUAL, "--since", "TIME", "A time, or one such as d=2,h=1 ago.");
    private final Option<String> until = text(RARE, "--until", "TIME", "The same, for the end.");
    private final List<String> states = list(USUAL, "-s --state", "LIST", "Only these states.");
    private final List<String> notStates = list(RARE, "-S --not-state", "LIST", "Leave out these states.");
    private final List<String> partitions = list(RARE, "--partition", "LIST", "Only these partitions.");
    private final List<String> clusters = list(RARE, "-M --cluster", "LIST", "These clusters.");
    private final List<String> extra =
            verbatim(RARE, "--extra-args", "ARGS", "--extra-args needs options for sacct", "Pass options on to sacct.");
    private final Option<Boolean> parsable = flag(USUAL, "-p --parsable", "Delimited rows.");
    private final Option<String> delimiter = text(RARE, "-d --delimiter", "TEXT", "What delimits them (|).");
    private final Option<Integer> smallest =
            value(RARE, "--array-min-size", "N", Integer.class, "Leave out smaller arrays.");
    private final Option<Boolean> colour = flag(RARE, "--color", "Colours, also in a pipe.");
    private final Option<Boolean> noColour = flag(RARE, "--no-color", "No colours.");
    private final Option<Boolean> debug = flag(RARE, "--debug", "Show each command that is run.");
    private final Option<Boolean> nodes = flag(RARE, "-n --node", "Add a row for each node, from Jobstats.");
    private final Option<Boolean> gpus = flag(RARE, "-g --node-and-gpu", "And for each GPU.");
    private final Option<Boolean> noNodes = flag(RARE, "-N --no-node", "Undo --node.");
    private final Option<Boolean> noGpus = flag(RARE, "-G --no-node-gpu", "Undo --node-and-gpu.");
    private final List<String> saved = repeated(RARE, "--custom-logs", "PATH", "Read a saved file, directory or -.");
    private final Option<String> timezone = text(RARE, "--timezone", "ZONE", "The zone of times.");

    public ReportseffCommand() {
        super(
                "reportseff",
                "Jobs' efficiency, with reportseff's options and layout.",
                "jobeff reportseff",
                "jobeff reportseff -u alice --since d=2 --format +JobName -p");
    }

    @Override
    protected List<Options> groups() {
        return List.of(this, general);
    }

    @Override
    public int run(Environment environment) {
        if (!sorting.or("jobid").matches("jobid|mtime|filename")) {
            throw Failure.usage("--sorting takes jobid, mtime or filename");
        }
        ReportseffTable.Depth depth = gpus.given() && !noGpus.given()
                ? ReportseffTable.Depth.GPUS
                : nodes.given() && !noNodes.given() ? ReportseffTable.Depth.NODES : ReportseffTable.Depth.JOBS;
        source.timezone.set(timezone.get());
        String fields = format.or(USUAL_FORMAT);
        List<ReportseffColumn> columns = ReportseffColumn.parse(
                depth.completed(fields.startsWith("+") ? USUAL_FORMAT + "," + fields.substring(1) : fields),
                source.zone(environment));
        ReportseffFiles files = new ReportseffFiles(pattern.get());
        boolean directory = translate(files);
        Set<JobSelector> guessed = directory ? Set.copyOf(selection.selectors()) : Set.of();
        Answer<ListedRuns> answer = engine(environment, Set.of(), guessed, UnaryOperator.identity())
                .answer(ListedRuns.analysis(Field.all(), () -> new Listing(run -> true, Ordering.none()), false));
        requireJobs(answer, environment);
        Function<Run, String> names = run -> Optional.ofNullable(files.of(run))
                .map(file -> (directory ? file.getFileName() : file).toString())
                .orElse(run.id().label());
        boolean coloured = !parsable.given()
                && !noColour.given()
                && (colour.given() || (environment.terminal().output() && environment.variable("NO_COLOR") == null));
        ReportseffTable table =
                new ReportseffTable(columns, depth, names, parsable.given() ? delimiter.or("|") : null, coloured);
        Destination.standardOutput(environment.out())
                .writeText(out -> table.write(arranged(answer.result().runs(), files, names), out));
        return finish(answer, environment, true);
    }

    /** Sets jobeff's own options, and returns whether the jobs are those of a directory. */
    private boolean translate(ReportseffFiles files) {
        source.paths.addAll(saved);
        extra.forEach(
                words -> source.passOn("--sacct-arg", List.of(words.strip().split("\\s+", -1))));
        general.verbose.set(debug.given() || general.verbose.given());
        selection.users.addAll(users);
        selection.allUsers.set(users.isEmpty());
        selection.states.addAll(states);
        selection.notStates.addAll(notStates);
        selection.partitions.addAll(partitions);
        selection.clusters.addAll(clusters);
        window.since.set(moment(since.get()));
        window.until.set(moment(until.get()));
        if (!users.isEmpty() || (targets.isEmpty() && since.given())) {
            return false;
        }
        boolean directory = targets.isEmpty() || (targets.size() == 1 && Files.isDirectory(Path.of(targets.get(0))));
        if (directory) {
            files.addAll(Path.of(targets.isEmpty() ? "." : targets.get(0)));
        } else {
            targets.stream()
                    .filter(target -> Schedulers.selector(target) == null)
                    .map(Path::of)
                    .forEach(files::add);
            targets.stream()
                    .filter(target -> Schedulers.selector(target) != null)
                    .forEach(selection.jobs::add);
        }
        selection.jobs.addAll(files.ids());
        if (selection.jobs.isEmpty()) {
            throw Failure.of("no argument is a job's id or output file");
        }
        return directory;
    }

    private static @Nullable String moment(@Nullable String text) {
        if (text == null || !text.contains("=")) {
            return text;
        }
        long minutes = 0;
        for (String item : text.split(",", -1)) {
            Matcher part = AGO.matcher(item.strip());
            if (!part.matches()) {
                throw Failure.usage("'" + item + "' is not a time ago; write whole numbers, as in w=1,d=2,h=3,m=4");
            }
            minutes += Long.parseLong(part.group(2))
                    * List.of(10_080, 1440, 60, 1)
                            .get("wdhm"
                                    .indexOf(Character.toLowerCase(item.strip().charAt(0))));
        }
        return minutes + "m";
    }

    private List<Run> arranged(List<Run> runs, ReportseffFiles files, Function<Run, String> names) {
        Map<Long, Long> sizes = new HashMap<>();
        if (smallest.given()) {
            runs.forEach(run -> sizes.merge(run.id().number(), run.attempt() == 1 ? run.jobs() : 0, Long::sum));
        }
        List<Run> kept = !smallest.given()
                ? runs
                : runs.stream()
                        .filter(run -> !run.id().inArray()
                                || sizes.getOrDefault(run.id().number(), 0L) >= smallest.or(0))
                        .toList();
        return switch (sorting.or("jobid")) {
            case "mtime" ->
                Ordering.<Run>largestFirst(run -> Optional.ofNullable(files.of(run))
                                .map(file -> file.toFile().lastModified())
                                .orElse(run.id().number()))
                        .sorted(kept);
            case "filename" ->
                kept.stream()
                        .sorted(Comparator.comparing(
                                names,
                                Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder())))
                        .toList();
            default -> kept;
        };
    }
}
