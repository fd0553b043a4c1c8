package jobeff.cli.command;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Function;
import java.util.stream.Stream;
import jobeff.analysis.workload.SnakemakeProfile;
import jobeff.model.Failure;
import jobeff.model.ShellWords;
import jobeff.source.workflow.ProfileText;

/** A Snakemake profile as it was before it was first tuned, kept beside it for the pass that finishes a tuned one. */
record PlainProfile(Path tuned, String before) {
    private Path directory() {
        return requireNonNull(tuned.toAbsolutePath().normalize().getParent());
    }

    private Path copy() {
        return directory().resolveSibling(directory().getFileName() + "-untuned");
    }

    /** Snakemake takes this one up by itself, on top of a site's. */
    boolean isWorkflowsOwn() {
        return directory().endsWith("profiles/default");
    }

    /** Whether merging gave the workflow's own profile its first set-resources, which hide all those of a site's. */
    boolean hidesSiteResources(String after) {
        return isWorkflowsOwn()
                && !new ProfileText(before).has("set-resources")
                && new ProfileText(after).has("set-resources");
    }

    /** A profile names its scripts relative to its directory, so the copy links to the other files there. */
    void keep() {
        Path settings = copy().resolve(tuned.getFileName());
        if (Files.exists(settings) || SnakemakeProfile.isGenerated(before)) {
            return;
        }
        try (Stream<Path> files = Files.list(directory())) {
            Files.createDirectories(copy());
            for (Path file :
                    files.filter(one -> !one.endsWith(tuned.getFileName())).toList()) {
                Files.createSymbolicLink(copy().resolve(file.getFileName()), copy().relativize(file));
            }
            Files.copy(original(), settings, StandardCopyOption.COPY_ATTRIBUTES);
        } catch (IOException cause) {
            throw Failure.of("cannot keep the untuned profile in " + copy(), cause);
        }
    }

    /** Where the profile has advice already, its first backup is what it was before any. */
    private Path original() {
        Path firstBackup = Path.of(tuned + ".bak");
        return SnakemakeProfile.hasSteps(before) && Files.exists(firstBackup) ? firstBackup : tuned;
    }

    /** A profile that jobeff generated has no untuned form, so the plain pass does without it. */
    String bothPasses() {
        Path here = Path.of("").toAbsolutePath();
        Function<Path, String> word = path -> ShellWords.quoted(
                (path.startsWith(here) && !path.equals(here) ? here.relativize(path) : path).toString());
        boolean generated = SnakemakeProfile.isGenerated(before);
        if (isWorkflowsOwn()) {
            return "snakemake || snakemake --workflow-profile " + (generated ? "none" : word.apply(copy()));
        }
        return "snakemake --profile " + word.apply(directory()) + " || snakemake"
                + (generated ? "" : " --profile " + word.apply(copy()));
    }
}
