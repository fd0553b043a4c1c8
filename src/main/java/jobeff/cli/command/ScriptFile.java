package jobeff.cli.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.analysis.RunFilter;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.workload.SnakemakeProfile;
import jobeff.analysis.workload.WorkflowEngine;
import jobeff.analysis.workload.Workload;
import jobeff.cli.output.Destination;
import jobeff.cli.process.Environment;
import jobeff.cli.source.Schedulers;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Dialect;
import jobeff.model.Failure;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.model.ShellWords;
import jobeff.report.Human;
import jobeff.source.Diagnostics;
import jobeff.source.JobScript;
import jobeff.source.Scheduler;
import jobeff.source.workflow.ProfileText;
import org.jspecify.annotations.Nullable;

/** The file that {@code advise --script} reads, shows a diff of, and may rewrite. */
final class ScriptFile {
    /** Slurm's own default limit. */
    private static final int MOST_BYTES = 4 << 20;

    private static final int HEAD_BYTES = 8192;
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    private final Path file;
    private final String text;
    private final RunsOfScript runs;
    private final Map<Dialect, JobScript> scripts = new ConcurrentHashMap<>();
    private final Map<Dialect, Optional<String>> workloads = new ConcurrentHashMap<>();

    ScriptFile(Path file) {
        this.file = file;
        runs = new RunsOfScript(file);
        try (InputStream stream = Files.newInputStream(file)) {
            text = new String(stream.readNBytes(MOST_BYTES + 1), ISO_8859_1);
        } catch (IOException cause) {
            throw Failure.of("cannot read " + file, cause);
        }
        if (text.length() > MOST_BYTES) {
            throw unchanged("it is larger than the limit of 4 MiB");
        }
        if (!isProfile() && !isScript(text)) {
            throw unchanged("it is neither a batch script nor a submit file, nor a Snakemake profile in a .yaml file");
        }
    }

    private static boolean isScript(String text) {
        return text.replaceFirst("^" + BYTE_ORDER_MARK, "").startsWith("#!")
                || Schedulers.ALL.stream().anyMatch(scheduler -> scheduler.directsIn(text));
    }

    /** Whether a file starts like a batch script or a submit file, and not like accounting data. */
    static boolean isScript(Path file) {
        if (!Files.isRegularFile(file) || Targets.accounting(file)) {
            return false;
        }
        try (InputStream stream = Files.newInputStream(file)) {
            return isScript(new String(stream.readNBytes(HEAD_BYTES), ISO_8859_1));
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** The name that it gives its jobs under this scheduler, if it says. */
    @Nullable
    String jobName(Dialect dialect) {
        try {
            return scriptFor(dialect).jobName();
        } catch (Failure unreadable) {
            Matcher given = Pattern.compile("\\s(?:-[JN] *|--job-name[= ])[\"']?([^\\s\"']+)")
                    .matcher(text);
            return given.find() ? given.group(1) : String.valueOf(file.getFileName());
        }
    }

    private JobScript scriptFor(Recommendation runs) {
        return scriptFor(runs.latest().id().dialect());
    }

    /** The script as this scheduler reads it. */
    private JobScript scriptFor(Dialect reader) {
        return scripts.computeIfAbsent(reader, dialect -> read(text, dialect));
    }

    private JobScript read(String script, Dialect dialect) {
        if (script.startsWith(BYTE_ORDER_MARK)) {
            throw Failure.of(
                    "it starts with a byte-order mark, which hides its first line from the scheduler; save it without"
                            + " one");
        }
        return Schedulers.ALL.stream()
                .filter(scheduler -> scheduler.dialects().contains(dialect))
                .filter(scheduler -> mayBeFor(scheduler, script))
                .flatMap(scheduler -> Stream.ofNullable(scheduler.script(script, String.valueOf(file.getFileName()))))
                .findFirst()
                .orElseThrow(() -> Failure.of("it is written for another scheduler than the one that ran these jobs"));
    }

    /** Why a net would not hold in it, whichever scheduler it is for. A script that cannot be read is refused later. */
    @Nullable
    String whyNoNet() {
        try {
            return isProfile()
                    ? null
                    : Schedulers.ALL.stream()
                            .filter(scheduler -> mayBeFor(scheduler, text))
                            .flatMap(scheduler -> Stream.ofNullable(scheduler.script(text, "")))
                            .flatMap(script -> Stream.ofNullable(script.whyNoNet()))
                            .findFirst()
                            .orElse(null);
        } catch (Failure unreadable) {
            return null;
        }
    }

    private static boolean mayBeFor(Scheduler scheduler, String script) {
        return scheduler.directsIn(script) || Schedulers.ALL.stream().noneMatch(other -> other.directsIn(script));
    }

    RunsOfScript runs() {
        return runs;
    }

    /** Whether the file has been written since the last of these runs was submitted from it. */
    boolean changedSince(Recommendation one) {
        return runs.isOwn(one.latest())
                && file.toFile().lastModified() / 1000
                        > one.latest().job().times().submit();
    }

    Failure unchanged(String why) {
        return Failure.of(file + " is left as it is: " + why);
    }

    private <T> T explained(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (Failure failure) {
            throw unchanged(failure.text());
        }
    }

    /** The answers for the one workload that is this script's. Unless the options {@code chose} the jobs, its job name does. */
    List<Recommendation> workload(List<Recommendation> all, boolean chose, String caller) {
        List<Recommendation> found = chose ? all : named(all);
        List<Recommendation> own =
                found.stream().filter(one -> caller.equals(one.shape().user())).toList();
        List<Recommendation> chosen = own.isEmpty() ? found : own;
        long workloads =
                chosen.stream().map(one -> one.shape().workload()).distinct().count();
        if (workloads == 0 && !all.isEmpty()) {
            explained(() -> scriptFor(all.get(0)));
        }
        if (workloads != 1) {
            throw unchanged(
                    workloads > 1
                            ? "the runs are of " + workloads + " workloads; choose one with --user, --name or -j"
                            : "no finished run "
                                    + (chose || all.isEmpty()
                                            ? "was selected"
                                            : "is named like " + Diagnostics.quote(jobName(all.get(0))))
                                    + "; try a longer window with --days, or choose the jobs with --name or -j");
        }
        return chosen;
    }

    /** The answer whose request is the script's or, if the script has been edited since, the only one that it can have come from. */
    Recommendation withItsRequest(List<Recommendation> answers) {
        return explained(() -> {
            List<Recommendation> same = answers.stream()
                    .filter(one -> askedAs(request(one), one.latest()))
                    .toList();
            List<Recommendation> fitting =
                    same.isEmpty() ? answers.stream().filter(this::fits).toList() : same;
            if (answers.size() == 1 && !answers.get(0).advice().changesSomething()) {
                return answers.get(0);
            } else if (fitting.size() != 1) {
                throw Failure.of(
                        fitting.isEmpty()
                                ? "it asks for more than its runs did, so its jobs may be larger than theirs; run it"
                                        + " once, and ask again"
                                : "its runs use several requests, and it does not show which is its own; choose the"
                                        + " jobs with -j or --name");
            }
            return answers.stream()
                    .filter(other -> rescued(other, fitting.get(0)))
                    .findFirst()
                    .orElse(fitting.get(0));
        });
    }

    /**
     * Selects the runs with just the script's request, if it asks for more than any answer's runs did. So it does after its waiting
     * jobs were resized. Null where there is no need, or the script cannot be read.
     */
    @Nullable
    RunFilter ownRunsIfLarger(List<Recommendation> answers) {
        try {
            JobScript.ScriptRequest asked = request(answers.get(0));
            return answers.stream().anyMatch(this::fits)
                    ? null
                    : new RunFilter("the script's request", Set.of(), false, run -> askedAs(asked, run.run()));
        } catch (Failure unreadable) {
            return null;
        }
    }

    private static boolean askedAs(JobScript.ScriptRequest asked, Run run) {
        return near(asked.cpus(), cpus(run))
                && near(asked.memoryBytes(), run.request())
                && near(asked.limit(), run.job().times().limit());
    }

    /** Whether a larger request has been seen to work where one keeps killing runs, which is better than a guess at a raise. */
    private static boolean rescued(Recommendation larger, Recommendation killed) {
        return larger.shape().equals(killed.shape())
                && larger.basis().killing().entrySet().stream()
                        .anyMatch(kill -> killed.advice().of(kill.getKey()).reason() == Reason.KILLED
                                && kill.getValue() >= killed.changes().before(kill.getKey())
                                && larger.basis().measured().getOrDefault(kill.getKey(), 0L) > 0);
    }

    private JobScript.ScriptRequest request(Recommendation one) {
        return scriptFor(one).request(one.latest().job());
    }

    /** Whether the script asks for no more than the answer's runs did, or than they are advised to. */
    private boolean fits(Recommendation one) {
        Changes changes = one.changes();
        JobScript.ScriptRequest asked = request(one);
        Run latest = one.latest();
        return fits(asked.cpus(), cpus(latest), changes.before().cpus())
                && fits(
                        asked.memoryBytes(),
                        latest.request(),
                        Math.max(changes.before().memoryBytes(), changes.totalMemoryBytes()))
                && fits(
                        asked.limit(),
                        changes.before(Resource.TIME),
                        Math.max(changes.before(Resource.TIME), requireNonNullElse(changes.timeSeconds(), UNKNOWN)));
    }

    /** A script may have gone past a raise. */
    private static boolean fits(long script, long runs, long most) {
        return near(script, runs) || script < runs || most > runs + runs / 50;
    }

    /** Schedulers round a request a little. */
    private static boolean near(long script, long runs) {
        return !known(script) || script == Long.MAX_VALUE || !known(runs) || Math.abs(script - runs) <= runs / 50;
    }

    private static long cpus(Run run) {
        return Amount.or(run.job().requested().cpus(), run.job().allocated().cpus());
    }

    ScriptEdit edit(Recommendation one, List<Run> otherRuns) {
        return explained(() -> new ScriptEdit(
                text, one, otherRuns, script -> read(script, one.latest().id().dialect())));
    }

    /** Empty where nothing changes. */
    List<String> diff(String edited) {
        List<String> lines = lines(text);
        return UnifiedDiffUtils.generateUnifiedDiff(
                file.toString(), file.toString(), lines, DiffUtils.diff(lines, lines(edited)), 2);
    }

    private static List<String> lines(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8).lines().toList();
    }

    /** Returns the backup, which never replaces an earlier one. */
    Path write(String edited, Environment environment) {
        boolean otherNames;
        try {
            if (!Files.isWritable(file)
                    || !Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_WRITE)) {
                throw unchanged("it is read-only");
            } else if (!text.equals(Files.readString(file, ISO_8859_1))) {
                throw unchanged("it changed while the advice was worked out");
            }
            otherNames = (Integer) Files.getAttribute(file, "unix:nlink") > 1;
        } catch (IOException cause) {
            throw Failure.of("cannot read " + file, cause);
        }
        Path backup = Stream.iterate(0, number -> number + 1)
                .map(number -> Path.of(file + ".bak" + (number == 0 ? "" : "." + number)))
                .filter(free -> !Files.exists(free, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow();
        try {
            Files.copy(file, backup, StandardCopyOption.COPY_ATTRIBUTES);
        } catch (IOException cause) {
            throw Failure.of(file + " is left as it is: cannot write " + backup, cause);
        }
        if (otherNames) {
            overwrite(edited, backup);
        } else {
            Destination.of(file.toAbsolutePath().toString(), List.of(), environment.out())
                    .write(stream -> stream.write(edited.getBytes(ISO_8859_1)));
        }
        return backup;
    }

    /** A rename would leave the file's other hard links with the old text. */
    private void overwrite(String edited, Path backup) {
        try {
            Files.writeString(file, edited, ISO_8859_1);
        } catch (IOException cause) {
            throw Failure.of("cannot write " + file + ", whose old text is in " + backup, cause);
        }
    }

    /** The answers for the runs that have this script's job name or, if there are none, that got another when they were submitted from it. */
    List<Recommendation> named(List<Recommendation> all) {
        List<Recommendation> named = all.stream()
                .filter(one -> one.workload()
                        .name()
                        .equals(Workload.ofName(jobName(one)).name()))
                .toList();
        return named.isEmpty()
                ? all.stream().filter(one -> runs.isOwn(one.latest())).toList()
                : named;
    }

    /** Whether the run's workload is that of the script's jobs. May be called on any thread. */
    boolean namesLike(Run run) {
        return workloads
                .computeIfAbsent(
                        run.id().dialect(),
                        dialect -> Optional.ofNullable(jobName(dialect))
                                .map(name -> Workload.ofName(name).name()))
                .filter(name -> name.equals(Workload.nameOf(run)))
                .isPresent();
    }

    /** For when the only runs with a name like its jobs' came from {@code others}. */
    Failure neverRan(List<String> others) {
        String workload = workloads.values().stream()
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow();
        return unchanged("no finished run was submitted from it, only from " + Human.few(others)
                + ". Run it once or, if it does the same work, add --workload " + ShellWords.quoted(workload));
    }

    /** A script that cannot be edited still gets its lines to paste, by the name that it seems to have. */
    private String jobName(Recommendation runs) {
        String name = jobName(runs.latest().id().dialect());
        if (name == null) {
            throw unchanged("it does not name its jobs plainly; choose them with --name or -j");
        }
        return name;
    }

    boolean isProfile() {
        return file.toString().matches("(?i).*\\.ya?ml");
    }

    /** The profile, with the advice for these rules merged into it. */
    String merged(List<WorkflowEngine.TunedStep> rules) {
        return explained(() -> {
            String own = text();
            if (!Arrays.equals(own.getBytes(UTF_8), text.getBytes(ISO_8859_1))) {
                throw Failure.of("it is not UTF-8 text");
            }
            ProfileText profile = new ProfileText(own.replaceFirst("(?m)^\\{}\\s*\\z", ""))
                    .withRetries(SnakemakeProfile.retries(rules));
            for (SnakemakeProfile.RuleValue one : SnakemakeProfile.values(rules)) {
                profile =
                        profile.with(one.section(), one.keys(), one.keeping(profile.value(one.section(), one.keys())));
            }
            return new String(profile.text().getBytes(UTF_8), ISO_8859_1);
        });
    }

    String text() {
        return new String(text.getBytes(ISO_8859_1), UTF_8);
    }
}
