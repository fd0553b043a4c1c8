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
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jobeff.analysis.Workload;
import jobeff.analysis.advice.Recommendation;
import jobeff.cli.output.Destination;
import jobeff.cli.process.Environment;
import jobeff.cli.source.Schedulers;
import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.source.Diagnostics;
import jobeff.source.JobScript;

/** The file that {@code advise --script} reads, shows a diff of, and may rewrite. */
final class ScriptFile {
    /** Slurm's own default limit. */
    private static final int MOST_BYTES = 4 << 20;

    private final Path file;
    private final String text;
    private final JobScript script;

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
        script = explained(() -> Schedulers.ALL.stream()
                // The first also takes a script with no directives at all.
                .sorted(Comparator.comparing(scheduler -> !scheduler.directsIn(text)))
                .map(scheduler -> scheduler.script(text, String.valueOf(file.getFileName())))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> Failure.of("it is neither a batch script nor a submit file")));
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

    /** The one workload that is this script's. Unless the options {@code chose} the jobs, its job name does. */
    Recommendation workload(List<Recommendation> all, boolean chose, String caller) {
        String name = chose
                ? ""
                : explained(() -> Optional.ofNullable(script.jobName())
                        .orElseThrow(
                                () -> Failure.of("it does not name its jobs plainly; choose them with --name or -j")));
        List<Recommendation> found = all.stream()
                .filter(one -> chose
                        || one.workload().name().equals(Workload.ofName(name).name()))
                .toList();
        List<Recommendation> own = found.size() > 1
                ? found.stream()
                        .filter(one -> caller.equals(one.shape().user()))
                        .toList()
                : found;
        if (own.size() != 1) {
            throw unchanged(
                    !found.isEmpty()
                            ? "the runs are of " + found.size() + " workloads; choose one with --user, --name or -j"
                            : "no finished run " + (chose ? "was selected" : "is named like " + Diagnostics.quote(name))
                                    + "; try a longer window with --days, or choose the jobs with --name or -j");
        }
        return own.get(0);
    }

    String edited(Changes changes) {
        return explained(() -> script.edited(changes));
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
        Destination.of(file.toAbsolutePath().toString(), List.of(), environment.out())
                .write(stream -> stream.write(edited.getBytes(ISO_8859_1)));
        return backup;
    }

    /** The answers for the runs that have this script's job name. */
    List<Recommendation> named(List<Recommendation> all) {
        String name = script.jobName();
        return all.stream()
                .filter(one -> name != null
                        && one.workload().name().equals(Workload.ofName(name).name()))
                .toList();
    }
}
