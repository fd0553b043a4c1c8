package jobeff.cli.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.workload.SnakemakeProfile;
import jobeff.analysis.workload.WorkflowEngine;
import jobeff.cli.output.Destination;
import jobeff.cli.process.Environment;
import jobeff.cli.source.Schedulers;
import jobeff.model.Dialect;
import jobeff.model.Failure;
import jobeff.model.Run;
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
    private final Map<Dialect, JobScript> scripts = new ConcurrentHashMap<>();

    ScriptFile(Path file) {
        this.file = file;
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

    JobScript scriptFor(Recommendation runs) {
        return scriptFor(runs.latest().id().dialect());
    }

    /** The script as this scheduler reads it. */
    JobScript scriptFor(Dialect reader) {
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

    Path path() {
        return file;
    }

    Failure unchanged(String why) {
        return Failure.of(file + " is left as it is: " + why);
    }

    /** Any failure of the reading says that the file is left as it is. */
    <T> T explained(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (Failure failure) {
            throw unchanged(failure.text());
        }
    }

    ScriptEdit edit(Recommendation one, List<Run> otherRuns, List<Run> kills) {
        return explained(() -> new ScriptEdit(
                text,
                one,
                otherRuns,
                kills,
                script -> read(script, one.latest().id().dialect())));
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
