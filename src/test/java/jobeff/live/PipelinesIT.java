package jobeff.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import jobeff.cli.Jobeff;
import jobeff.cli.Reply;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Tunes a pipeline under each real engine: with a larger sample, the tuned pass gives every result, or fails and leaves the rest to a plain one. */
@Tag("live")
@ExtendWith(SharedSlurm.class)
@Execution(ExecutionMode.CONCURRENT)
class PipelinesIT {
    private static Path workspace(SlurmLab lab, String name) throws IOException {
        Path directory = Files.createDirectories(lab.directory().resolve(name));
        lab.shell().output("cp", "-r", "src/test/lab/" + name + "/.", directory.toString());
        lab.shell().output("chmod", "-R", "a+rwX", directory.toString());
        return directory;
    }

    /** A finished run can be ahead of the accounting. */
    private static List<String> requests(SlurmLab lab, String names, int count) throws Exception {
        Callable<List<String>> ask = () -> lab.run("sacct", "-nXP", "-u", "carol", "-o", "JobName,ReqCPUS,ReqMem,State")
                .lines()
                .filter(line -> line.startsWith(names))
                .toList();
        Shell.await(
                count + " jobs have ended",
                () -> ask.call().stream().filter(line -> !line.endsWith("ING")).count() >= count);
        return ask.call();
    }

    /** One launch directory, since -resume takes up the last run there. Sample b has grown from 50 to 1200 MiB. */
    private record Launch(SlurmLab lab, String name, String... options) {
        static Launch ofLargerSample(SlurmLab lab, String process) {
            return new Launch(lab, process, "--only", process, "--large", "1200");
        }

        Path file(String file) {
            return lab.directory().resolve("nextflow").resolve(name).resolve(file);
        }

        Reply run(String trace, String... arguments) {
            String directory = "/srv/nextflow/" + name;
            lab.run("as", "carol", "mkdir", "-p", directory);
            String[] command = {
                "src/test/lab/slurm-lab",
                "run",
                "as",
                "carol",
                "env",
                "-C",
                directory,
                "JAVA_HOME=" + System.getProperty("java.home"),
                "../nextflow",
                "run",
                "../main.nf",
                "-with-trace",
                trace
            };
            return lab.shell().run(Jobeff.with(Jobeff.with(command, arguments), options));
        }

        Reply tunedPass(String config) {
            return run("tuned.txt", "-c", "../" + config);
        }

        Reply plainPass() {
            return run("plain.txt", "-resume");
        }

        /** Each attempt's task, status, exit code and requested MiB, by the fields in nextflow.config. */
        List<String> attempts(String trace) throws IOException {
            return Files.readAllLines(file(trace)).stream()
                    .skip(1)
                    .map(line -> line.split("\t"))
                    .map(cells -> "%s %s %s %d"
                            .formatted(
                                    cells[3].replace("NFCORE_DEMO:", ""),
                                    cells[4],
                                    cells[5],
                                    Long.parseLong(cells[14]) >> 20))
                    .toList();
        }

        void hasBothResults() {
            assertThat(file("results/" + name + "_a.done")).exists();
            assertThat(file("results/" + name + "_b.done")).exists();
        }
    }

    private static void succeeds(Reply pass) {
        assertThat(pass.status()).as(pass.out() + pass.err()).isZero();
    }

    private static String advise(SlurmLab lab, String config, String... arguments) throws IOException {
        Path file = lab.directory().resolve("nextflow").resolve(config);
        lab.shell()
                .output(Jobeff.with(new String[] {Shell.LAUNCHER, "advise", "--output", file.toString()}, arguments));
        return Files.readString(file);
    }

    @TestFactory
    Stream<DynamicTest> underNextflow(SlurmLab lab) throws Exception {
        Shell.PLAIN.output(
                "mvn",
                "-B",
                "-q",
                "-f",
                workspace(lab, "nextflow").resolve("pom.xml").toString(),
                "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies",
                "-DoutputDirectory=lib");
        Launch untuned = new Launch(lab, "untuned");
        succeeds(untuned.run("trace.txt"));
        String trace = untuned.file("trace.txt").toString();
        requests(lab, "nf-", 9);
        advise(lab, "tuned.config", trace, "--with-accounting");
        advise(lab, "retries.config", trace, "--retries");
        return Stream.of(
                dynamicTest("an ignored kill fails the tuned pass", () -> ignoredKill(lab)),
                dynamicTest("a closure's last attempt keeps its request", () -> limitInClosure(lab)),
                dynamicTest("a kill that exits with 1 is finished and learned from", () -> exitWithOne(lab, trace)),
                dynamicTest("an added retry needs no count", () -> addedRetry(lab)));
    }

    private static void ignoredKill(SlurmLab lab) throws IOException {
        Launch launch = Launch.ofLargerSample(lab, "IGNORED");
        assertThat(launch.tunedPass("tuned.config").status()).isNotZero();
        assertThat(launch.attempts("tuned.txt"))
                .containsExactlyInAnyOrder("IGNORED (a) COMPLETED 0 1024", "IGNORED (b) FAILED 137 1024");

        succeeds(launch.plainPass());
        assertThat(launch.attempts("plain.txt"))
                .containsExactlyInAnyOrder("IGNORED (a) CACHED 0 1024", "IGNORED (b) COMPLETED 0 3072");
        launch.hasBothResults();
    }

    private static void limitInClosure(SlurmLab lab) throws IOException {
        Launch launch = Launch.ofLargerSample(lab, "LIMITED");
        succeeds(launch.tunedPass("tuned.config"));
        assertThat(launch.attempts("tuned.txt"))
                .containsExactlyInAnyOrder(
                        "LIMITED (a) COMPLETED 0 1024", "LIMITED (b) FAILED 137 1024", "LIMITED (b) COMPLETED 0 2200");
        launch.hasBothResults();
    }

    private static void exitWithOne(SlurmLab lab, String untunedTrace) throws IOException {
        Launch launch = Launch.ofLargerSample(lab, "HEAP");
        assertThat(launch.tunedPass("tuned.config").status()).isNotZero();
        assertThat(launch.attempts("tuned.txt")).contains("HEAP (b) FAILED 1 1024");
        assertThat(advise(
                        lab,
                        "again.config",
                        untunedTrace,
                        launch.file("tuned.txt").toString()))
                .containsPattern(":HEAP' \\{[^}]+memory = \\{ \\[2.GB, 6.GB,");

        succeeds(launch.plainPass());
        assertThat(launch.attempts("plain.txt")).contains("HEAP (b) COMPLETED 0 3072");
        launch.hasBothResults();
    }

    private static void addedRetry(SlurmLab lab) throws IOException {
        Launch launch = Launch.ofLargerSample(lab, "INDEX");
        succeeds(launch.tunedPass("retries.config"));
        assertThat(launch.attempts("tuned.txt"))
                .containsExactlyInAnyOrder(
                        "INDEX (a) COMPLETED 0 1024",
                        "INDEX (b) FAILED 137 1024",
                        "INDEX (b) COMPLETED 0 6144",
                        "INDEX_GENOME (a) COMPLETED 0 3072");
        launch.hasBothResults();
    }

    private static void snakemake(SlurmLab lab, String... arguments) {
        lab.run(Jobeff.with(
                new String[] {
                    "as",
                    "carol",
                    "env",
                    "-C",
                    "/srv/snakemake",
                    "HOME=/srv/snakemake",
                    "snakemake",
                    "--forceall",
                    "--profile",
                    "profile"
                },
                arguments));
    }

    @Test
    void snakemakeSevenGetsPlainValuesThatHoldALargerSample(SlurmLab lab) throws Exception {
        Path profile = workspace(lab, "snakemake").resolve("profile/config.yaml");
        String[] advise = {
            Shell.LAUNCHER,
            "advise",
            "--user",
            "carol",
            "--name",
            "snakejob*",
            "--script",
            profile.toString(),
            "--write"
        };
        snakemake(lab);
        assertThat(requests(lab, "snakejob", 3)).allMatch(job -> job.endsWith("|3|2000M|COMPLETED"));
        lab.shell().output(advise);
        snakemake(lab, "--config", "large=300");

        assertThat(requests(lab, "snakejob", 6).subList(3, 6))
                .allMatch(job -> job.matches(".*\\|2\\|(1G|1\\d{3}M)\\|COMPLETED"));
        lab.shell().output(advise);
        assertThat(Files.readString(profile)).contains("# As a site would write it.", "trim:mem_mb=");
        assertThat(profile.getParent().resolveSibling("profile-untuned/config.yaml"))
                .hasSameTextualContentAs(Path.of("src/test/lab/snakemake/profile/config.yaml"));
    }
}
