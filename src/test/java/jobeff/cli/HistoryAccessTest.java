package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may read a history is its owner's choice, and no sync changes it. */
class HistoryAccessTest {
    private static final long LAST_YEAR = Log.START - 365 * 86_400L;

    @TempDir
    Path directory;

    private Path history() {
        return directory.resolve("history");
    }

    private Reply sync(Log log, String... options) {
        return Jobeff.on(
                log.toString(),
                Jobeff.with(new String[] {"sync", "--history", history().toString()}, options));
    }

    private List<Path> paths() throws IOException {
        try (Stream<Path> paths = Files.walk(history())) {
            return paths.toList();
        }
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    private Set<String> modes() throws IOException {
        Set<String> modes = new TreeSet<>();
        for (Path path : paths()) {
            modes.add((Files.isDirectory(path) ? "d" : "-") + mode(path));
        }
        return modes;
    }

    private static void chmod(Path path, String mode) throws IOException {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }

    @Test
    void aNewHistoryIsPrivateEvenInADirectoryThatIsNot() throws IOException {
        sync(new Log().jobs(30));
        assertThat(modes()).containsOnly("drwx------", "-rw-------");

        FileUtils.cleanDirectory(history().toFile());
        chmod(history(), "rwxr-xr-x");
        sync(new Log().jobs(30));
        assertThat(modes()).containsOnly("drwxr-xr-x", "drwx------", "-rw-------");
    }

    @Test
    void sharingHoldsForLaterFilesUntilItIsChanged() throws IOException {
        sync(new Log().job(), "--share", "all");
        sync(new Log().job(aJob().id(7).submit(LAST_YEAR)));
        assertThat(history().resolve("runs/2025")).exists();
        assertThat(modes()).containsOnly("drwxr-xr-x", "-rw-r--r--");

        String group = Files.readAttributes(directory, PosixFileAttributes.class)
                .group()
                .getName();
        sync(new Log().jobs(30), "--share", group);
        assertThat(modes()).containsOnly("drwxr-x---", "-rw-r-----");

        sync(new Log().job(), "--share", "none");
        assertThat(modes()).containsOnly("drwx------", "-rw-------");
    }

    @Test
    void aGroupThatDoesNotExistIsRefusedBeforeAnythingIsWritten() {
        sync(new Log().job(), "--share", "no-such-group").isRefusal(2, "no group 'no-such-group'");
        assertThat(history()).doesNotExist();
    }

    @Test
    void aRewriteKeepsEachFilesOwnMode() throws IOException {
        sync(new Log().jobs(30), "--share", "all");
        Path first = history().resolve("runs/2026/2026-06-01.parquet");
        chmod(first, "rw-------");
        chmod(history().resolve("history.json"), "rw-rw-r--");
        sync(new Log().jobs(30));

        assertThat(mode(first)).isEqualTo("rw-------");
        assertThat(mode(history().resolve("history.json"))).isEqualTo("rw-rw-r--");
    }

    @Test
    void aSyncByRootKeepsTheOwnerAndTheGroup() throws IOException {
        assumeTrue(Files.getAttribute(directory, "unix:uid").equals(0), "only root can give files away");
        sync(new Log().job(), "--share", "4321");
        for (Path path : paths()) {
            Files.setAttribute(path, "unix:uid", 1234);
        }
        sync(new Log().jobs(30).job(aJob().submit(LAST_YEAR)));

        for (Path path : paths()) {
            assertThat(Files.readAttributes(path, "unix:uid,gid"))
                    .as(path.toString())
                    .containsEntry("uid", 1234)
                    .containsEntry("gid", 4321);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1.1.0, rwxr-xr-x, rw-r--r--",
        "1.2.0, rwxr-xr-x, rw-r--r--",
        "1.1.0, rwxrwx---, rw-rw----",
        "1.2.0, rwx------, rw-------"
    })
    void aReleasesHistoryStaysWholeAndAsReadableAsItWas(String release, String directories, String files)
            throws IOException {
        FileUtils.copyDirectory(
                new File("testdata/release-" + release + "/history"), history().toFile());
        for (Path path : paths()) {
            chmod(path, Files.isDirectory(path) ? directories : files);
        }
        String[] report = {"report", "--format", "json", "--history", history().toString()};
        var before = new Jobeff().run(report).rows();
        long onItsDay = java.time.Instant.parse("2026-12-25T01:00:00Z").getEpochSecond();

        assertThat(sync(new Log().job(aJob().submit(LAST_YEAR)).job(aJob().submit(onItsDay)))
                        .status())
                .isZero();
        assertThat(modes()).containsOnly("d" + directories, "-" + files);
        assertThat(new Jobeff().run(report).rows()).containsAll(before).hasSize(before.size() + 2);
    }
}
