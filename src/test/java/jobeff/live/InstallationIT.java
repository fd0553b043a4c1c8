package jobeff.live;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import jobeff.cli.Jobeff;
import jobeff.cli.Log;
import jobeff.cli.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tarballs and the launcher, outside the checkout. Root runs them as an ordinary user. */
class InstallationIT {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static final String PLAIN_TARBALL = "jobeff-*.[0-9].tar.gz";
    private static final String JAVA_HOME = "JAVA_HOME=" + System.getProperty("java.home");

    @TempDir
    Path directory;

    private Path home;

    private Path install(String tarballs, String folder) throws IOException {
        home = Files.createDirectory(directory.resolve("home"));
        Path place = Files.createDirectory(directory.resolve(folder));
        Shell.PLAIN.output(
                "sh",
                "-c",
                "tar -xzf target/" + tarballs
                        + " --strip-components=1 -C \"$0\" && chmod -R a+rX,a-w \"$0\" && chmod 755 \"$0/..\" && chmod 777 \"$1\"",
                place.toString(),
                home.toString());
        return Files.createSymbolicLink(directory.resolve("jobeff"), place.resolve("bin/jobeff"));
    }

    private Path install() throws IOException {
        return install(PLAIN_TARBALL, "my apps");
    }

    /** Java 17 archives no class from a jar whose path has a space. */
    private Path installForArchive() throws IOException {
        return install(PLAIN_TARBALL, "apps");
    }

    /** In cron's empty environment. The limit on processes counts all of a user's, so it needs a user of its own. */
    private Reply locked(Path launcher, String variables, String script) {
        String command = "cd \"$1\" && ulimit -v 2000000 " + (ROOT ? "-u 64" : "") + " && exec env -i LANG=C "
                + variables + " /bin/bash -c '" + script + "' \"$0\"";
        String[] user =
                ROOT ? new String[] {"setpriv", "--reuid=54321", "--regid=54321", "--clear-groups"} : new String[0];
        return Shell.PLAIN.run(Jobeff.with(user, "bash", "-c", command, launcher.toString(), home.toString()));
    }

    @Test
    void theTarballRunsTheMainJobUnderALoginNodesLimits() throws IOException {
        Path launcher = install();
        Files.writeString(home.resolve("sacct"), "#!/bin/sh\nexec /bin/cat \"$0.txt\"\n")
                .toFile()
                .setExecutable(true, false);
        Files.writeString(
                home.resolve("sacct.txt"),
                new Log().jobs(8000, aJob().name("数据")).toString().replace('|', '\u001f'));
        Reply answer = locked(
                launcher,
                JAVA_HOME + " HOME=/nonexistent PATH=\"$1\"",
                "\"$0\" report -a --name \"$(printf \"\\346\\225\\260*\")\" -S 2026-01-01 -E 2030-01-01 -j 100,101 --format json");
        assertThat(answer.column("name")).containsExactly("数据", "数据");
        assertThat(answer.err()).isEmpty();
        assertThat(locked(launcher, JAVA_HOME, "\"$0\" summary --demo --format html")
                        .out())
                .contains("</html>");
        assertThat(home.toFile().list()).containsExactlyInAnyOrder("sacct", "sacct.txt");
        for (String file : List.of(
                "man/man1/jobeff-report.1",
                "bash-completion/completions/jobeff",
                "zsh/site-functions/_jobeff",
                "doc/jobeff/cluster_info.example.yaml")) {
            assertThat(directory.resolve("my apps/share").resolve(file)).isNotEmptyFile();
        }
    }

    /** Built by -Pruntime. */
    @Test
    void theTarballWithJavaNeedsNoOther() throws IOException {
        org.junit.jupiter.api.Assumptions.assumeTrue(Files.exists(Path.of("target/runtime")));
        Path launcher = install("jobeff-*-with-java-*.tar.gz", "my apps");
        for (String format : List.of("table", "csv", "json", "html")) {
            Reply answer = locked(launcher, "HOME=\"$1\" PATH=/nonexistent", "\"$0\" report --demo --format " + format);
            assertThat(answer.out()).as(answer.err()).contains("md_run");
        }
        assertThat(locked(launcher, "HOME=\"$1\" JOBEFF_OPTS=-Xlog:class+load", "\"$0\" --version")
                        .out())
                .contains("java.lang.Object source: shared objects file");
    }

    @Test
    void twoFirstRunsAtOnceLeaveOneWorkingArchiveAndADamagedOneDoesNoHarm() throws IOException {
        Path launcher = installForArchive();
        String variables = JAVA_HOME + " HOME=\"$1\"";
        assertThat(locked(launcher, variables, "\"$0\" --version & \"$0\" --version; wait")
                        .out()
                        .lines())
                .hasSize(2)
                .allMatch(line -> line.matches("jobeff \\d.*"));
        File[] archives = home.resolve(".cache/jobeff")
                .toFile()
                .listFiles((folder, name) -> !name.matches(".*\\.(java|jar|release|made)"));
        assertThat(archives).hasSize(1);
        assertThat(locked(launcher, variables + " JOBEFF_OPTS=-Xlog:class+load", "\"$0\" --version")
                        .out())
                .contains("jobeff.cli.Application source: shared objects file");
        Files.delete(archives[0].toPath());
        Files.writeString(archives[0].toPath(), "damaged");
        assertThat(locked(launcher, variables, "\"$0\" --version").out()).matches("jobeff \\d.*\n");
    }

    @Test
    void aCutMissingOrOutdatedArchiveIsMadeAgain() throws IOException {
        Path launcher = installForArchive();
        String[] version = {"env", "XDG_CACHE_HOME=" + home, JAVA_HOME, launcher.toString(), "--version"};
        Shell.PLAIN.output(version);
        Path archive = home.resolve("jobeff")
                .toFile()
                .listFiles((folder, name) -> name.endsWith(".jsa"))[0]
                .toPath();
        byte[] half = Arrays.copyOf(Files.readAllBytes(archive), (int) Files.size(archive) / 2);
        for (boolean cut : List.of(true, false)) {
            Files.delete(archive);
            if (cut) {
                Files.write(archive, half);
            }
            assertThat(Shell.PLAIN.output(version)).startsWith("jobeff ");
            assertThat(Files.size(archive)).isGreaterThan(half.length);
        }

        // As tar does with the next release, whose jar has the same time.
        Path jar = launcher.toRealPath().getParent().resolveSibling("lib/jobeff.jar");
        assertThat(jar.getParent().toFile().setWritable(true)).isTrue();
        Path next = Files.copy(jar, jar.resolveSibling("next"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.move(next, jar, StandardCopyOption.REPLACE_EXISTING);
        FileTime made = Files.getLastModifiedTime(archive);
        Shell.PLAIN.output(version);
        assertThat(Files.getLastModifiedTime(archive)).isGreaterThan(made);
    }

    @Test
    void aJavaThatCrashesSaysSo() {
        Reply crashed = Shell.PLAIN.run(
                "bash",
                "-c",
                // Opening the pipe returns once Java has opened its other end.
                "mkfifo \"$1\"; \"$0\" --custom-logs \"$1\" & exec 3>\"$1\"; kill -SEGV $!; wait $!",
                Shell.LAUNCHER,
                directory.resolve("pipe").toString());

        assertThat(crashed.status()).isNotZero();
        assertThat(crashed.err()).contains("jobeff: Java crashed");
    }

    @Test
    void outputToStandardErrorAddsToTheLogThatItLeadsTo() throws IOException {
        Path log = Files.writeString(directory.resolve("log"), "earlier\n");
        Shell.PLAIN.output(
                "bash", "-c", "\"$0\" waste --demo --output /dev/stderr 2>>\"$1\"", Shell.LAUNCHER, log.toString());

        assertThat(log).content().startsWith("earlier\n").contains("alice");
    }

    @Test
    void withNoLimitOnAddressesTheArchiveHoldsPicocliToo() throws IOException {
        Path launcher = installForArchive();
        assertThat(Shell.PLAIN.output(
                        "env",
                        "XDG_CACHE_HOME=" + home,
                        JAVA_HOME,
                        "JOBEFF_OPTS=-Xlog:class+load",
                        launcher.toString(),
                        "--version"))
                .contains("picocli.CommandLine source: shared objects file");
    }

    @Test
    void aMissingOrOldJavaAndAFullHeapAreExplained() throws IOException {
        Path launcher = install();
        locked(launcher, "PATH=/nonexistent", "\"$0\"").isRefusal(1, "Java 17 or newer", "none was found");
        Files.writeString(
                        Files.createDirectories(home.resolve("old/bin")).resolve("java"),
                        "#!/bin/sh\necho 'openjdk version \"1.8.0_402\"' >&2\n")
                .toFile()
                .setExecutable(true, false);
        locked(launcher, "JAVA_HOME=\"$1/old\"", "\"$0\"").isRefusal(1, "is Java 8");
        assertThat(locked(launcher, "JAVA_HOME=\"$1/old\"", "\"$0\" queue --check")
                        .status())
                .isEqualTo(3);
        assertThat(locked(launcher, JAVA_HOME + " JOBEFF_OPTS=-Xmx1k", "\"$0\" queue --check --demo")
                        .status())
                .isEqualTo(3);
        locked(
                        launcher,
                        JAVA_HOME + " JOBEFF_OPTS=\"-Xms8m -Xmx8m -Xmn2m\"",
                        "{ echo JobID,State; seq -f %.0f,FAILED 900000; } 2>/dev/null | \"$0\" --custom-logs -")
                .isRefusal(1, "out of memory");
    }

    @Test
    void endingJobeffLeavesNoChildBehind() throws Exception {
        Files.writeString(
                        directory.resolve("sacct"),
                        "#!/bin/sh\nsleep 600 &\necho $! >\"$0.new\"\nmv \"$0.new\" \"$0.child\"\nwait\n")
                .toFile()
                .setExecutable(true);
        Path err = directory.resolve("err");
        Process jobeff = Shell.PLAIN
                .onPath(directory)
                .builder(Shell.LAUNCHER, "report")
                .redirectError(err.toFile())
                .start();
        Shell.await("sacct starts", () -> Files.exists(directory.resolve("sacct.child")));
        Path child = Path.of(
                "/proc", Files.readString(directory.resolve("sacct.child")).strip());
        jobeff.destroy();
        jobeff.waitFor();
        Shell.await("its child ends", () -> !Files.exists(child.resolve("cwd")));
        assertThat(err).isEmptyFile();
    }

    @Test
    void aFullDiskAndAClosedPipeAreToldApart() {
        Shell.PLAIN.jobeff("report", "--demo", "--output", "/dev/full").isRefusal(1, "No space left");
        assertThat(Shell.PLAIN.run(
                        "bash",
                        "-o",
                        "pipefail",
                        "-c",
                        "\"$0\" report --demo --steps --format json | head -c 1",
                        Shell.LAUNCHER))
                .isEqualTo(new Reply(0, "{", ""));
    }
}
