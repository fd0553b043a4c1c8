package jobeff.source.slurm.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jobeff.model.Amount;
import jobeff.model.Entry;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.WarningCode;
import jobeff.source.CommandRunner;
import jobeff.source.Diagnostics;
import jobeff.source.Query;
import jobeff.source.TextOptions;
import jobeff.source.slurm.json.SacctJson;
import jobeff.source.slurm.text.SacctField;
import jobeff.source.slurm.text.SacctText;
import org.jspecify.annotations.Nullable;

/** Runs sacct in a form that loses nothing, and reads its answer. */
final class Sacct {

    private static final List<SacctField> FIELDS = List.of(
            SacctField.JOB_ID,
            SacctField.JOB_ID_RAW,
            SacctField.CLUSTER,
            SacctField.USER,
            SacctField.UID,
            SacctField.GROUP,
            SacctField.GID,
            SacctField.ACCOUNT,
            SacctField.PARTITION,
            SacctField.QOS,
            SacctField.STATE,
            SacctField.EXIT_CODE,
            SacctField.SUBMIT,
            SacctField.START,
            SacctField.END,
            SacctField.ELAPSED,
            SacctField.TIME_LIMIT,
            SacctField.NODES,
            SacctField.ADMIN_COMMENT,
            SacctField.CPUS,
            SacctField.REQUESTED_CPUS,
            SacctField.TASKS,
            SacctField.REQUESTED_MEMORY,
            SacctField.COMMENT,
            SacctField.MAX_RSS,
            SacctField.TOTAL_CPU,
            SacctField.WORKDIR,
            SacctField.REQUESTED_TRES,
            SacctField.STD_OUT,
            SacctField.ALLOCATED_TRES,
            SacctField.USAGE_TOTAL,
            SacctField.STD_ERR,
            SacctField.USAGE_MIN,
            SacctField.SUBMIT_LINE,
            SacctField.USAGE_OUT,
            SacctField.USAGE_MAX,
            SacctField.ENERGY_RAW,
            SacctField.NODE_LIST,
            SacctField.NAME);

    /** A job, task or component, or the number of an array with a range of its tasks; and then its eligible time, if it has one. */
    private static final Pattern ID_AND_ELIGIBLE =
            Pattern.compile("(\\d+(?:[_+]\\d+)?)[^|]*\\|(?:Unknown|None|(\\d{1,18}))");

    private final CommandRunner runner;
    private final TextOptions options;
    private final boolean json;
    private final List<String> passedOn;
    private final Map<String, String> groups = new ConcurrentHashMap<>();
    private @Nullable Set<String> offered;

    Sacct(CommandRunner runner, TextOptions options, boolean json, List<String> passedOn) {
        this.runner = runner;
        this.options = options;
        this.json = json;
        this.passedOn = passedOn;
    }

    /** Returns false if the site refuses so wide a range of time, or so large an answer. */
    boolean ask(List<String> selection, Query query, EntrySink sink, Diagnostics diagnostics) {
        List<String> command = new ArrayList<>(List.of("sacct", "--duplicates"));
        // With a closing delimiter, a line break at the end of the last text cannot be mistaken for the end of the row.
        command.addAll(
                json
                        ? List.of("--json")
                        : List.of(
                                "--parsable",
                                "--delimiter=" + SacctText.DELIMITER,
                                "--noconvert",
                                "--format=" + format(query)));
        command.addAll(selection);
        command.addAll(passedOn);

        Diagnostics own = new Diagnostics();
        boolean[] answered = {false};
        boolean[] cut = {false};
        // With SLURM_TIME_FORMAT set, 22.05's JSON has no jobs.
        CommandRunner.Exit result = runner.run(command, pinned(json ? "" : "%s"), input -> {
            EntrySink named = json || !byNumber(query) ? sink : sink.changing(this::withGroup);
            answered[0] = input.readAs(json ? new SacctJson() : new SacctText(options), query, named, own);
            cut[0] = !json && input.insideLine();
        });
        if (tooMuch(result)) {
            return false;
        }
        if (result.status() != 0 || (!answered[0] && (json || result.errors().contains("error")))) {
            throw failure(result);
        }
        if (!answered[0] || cut[0]) {
            throw Failure.of("sacct's answer " + (cut[0] ? "ends inside a line" : "is empty, with not even a header")
                    + ", so jobs are missing; try again");
        }
        if (result.errors().contains("error")) {
            diagnostics.warn(WarningCode.SCHEDULER_ERROR, "sacct reported: " + result.complaint());
        }
        diagnostics.absorb(own, 0);
        return true;
    }

    private static Map<String, String> pinned(String times) {
        return Map.of("SLURM_TIME_FORMAT", times, "SLURM_BITSTR_LEN", "0", "SACCT_FORMAT", "", "SLURM_JSON", "compact");
    }

    private static boolean tooMuch(CommandRunner.Exit result) {
        return result.errors().contains("Too wide of a date range")
                || result.errors().contains("exceeds size limit");
    }

    /** Adds the ids of the selected jobs that have no eligible time before {@code until}. Returns false as {@link #ask} does. */
    boolean addIneligible(List<String> selection, long until, Set<String> ids) {
        List<String> command = new ArrayList<>(List.of(
                "sacct", "--duplicates", "--allocations", "--noheader", "--parsable2", "--format=JobID,Eligible"));
        command.addAll(selection);
        command.addAll(passedOn);
        CommandRunner.Exit result = runner.run(
                command,
                pinned("%s"),
                input -> input.text()
                        .lines()
                        .map(ID_AND_ELIGIBLE::matcher)
                        .filter(Matcher::matches)
                        .filter(line -> line.group(2) == null || Long.parseLong(line.group(2)) >= until)
                        .forEach(line -> ids.add(line.group(1))));
        if (result.status() != 0 && !tooMuch(result)) {
            throw failure(result);
        }
        return !tooMuch(result);
    }

    /** One unknown name fails the whole command, so only the fields that this sacct lists are asked for. Steps' names and nodes show which add up. */
    private String format(Query query) {
        return FIELDS.stream()
                .filter(column ->
                        column.neededFor(query.fields()) || column == SacctField.NAME || column == SacctField.NODE_LIST)
                .filter(column -> column != (byNumber(query) ? SacctField.GROUP : SacctField.GID))
                .map(SacctField::sacctName)
                .filter(this::offers)
                .collect(Collectors.joining(","));
    }

    private boolean offers(String field) {
        if (offered == null) {
            offered = Set.copyOf(List.of(printed(List.of("sacct", "--helpformat"))
                    .toLowerCase(Locale.ROOT)
                    .split("\\s+", -1)));
        }
        return !offered.contains("jobid") || offered.contains(field.toLowerCase(Locale.ROOT));
    }

    private String printed(List<String> command) {
        StringBuilder text = new StringBuilder();
        runner.run(command, Map.of(), input -> text.append(new String(input.readNBytes(1 << 20), UTF_8)));
        return text.toString();
    }

    /** sacct looks a group's name up again for every job, which doubles its time. */
    private boolean byNumber(Query query) {
        return query.fields().contains(Field.GROUP) && query.jobs().isEmpty() && offers(SacctField.GID.sacctName());
    }

    private Entry withGroup(Entry entry) {
        String number = entry instanceof Job job ? job.text(Field.GROUP) : null;
        return number == null || !number.matches("\\d+")
                ? entry
                : entry.edit()
                        .set(Field.GROUP, groups.computeIfAbsent(number, absent -> groupName(number, (Job) entry)))
                        .build();
    }

    /** Where sacct is a wrapper for another machine's, only it knows the names. */
    private String groupName(String number, Job example) {
        String name = runner.find("getent") == null
                ? ""
                : printed(List.of("getent", "group", number)).split(":", -1)[0];
        if (name.isBlank()) {
            List<String> command = new ArrayList<>(
                    List.of("sacct", "--allusers", "--allocations", "--noheader", "--parsable2", "--format=Group"));
            command.add("--gid=" + number);
            command.add("--jobs=" + Amount.or(example.rawId(), example.id().number()));
            name = printed(command).lines().findFirst().orElse("");
        }
        return name.matches("[^|\\p{Cntrl}]+") ? name : number;
    }

    private Failure failure(CommandRunner.Exit result) {
        String errors = result.errors();
        Matcher user = Pattern.compile("Invalid user id: (.*)").matcher(errors);
        if (user.find()) {
            return Failure.of(
                    "Slurm knows no user " + Diagnostics.quote(user.group(1)) + "; check the spelling of --user");
        }
        Matcher database =
                Pattern.compile("Problem talking to the database: (.*)").matcher(errors);
        if (database.find()) {
            return Failure.of("sacct cannot reach the accounting database, slurmdbd (" + database.group(1)
                    + "); try later, or tell the cluster's support");
        }
        return Failure.of("sacct failed: " + result.complaint() + (json ? "; try without --sacct-json" : ""));
    }

    Sacct inJson() {
        return new Sacct(runner, options, true, passedOn);
    }
}
