package jobeff.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import jobeff.cli.Jobeff;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Tunes a pipeline under each real engine: a run, advice, a run with a larger sample, and advice again. */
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

    private static void nextflow(SlurmLab lab, String... arguments) {
        lab.run(Jobeff.with(
                new String[] {
                    "as",
                    "carol",
                    "env",
                    "-C",
                    "/srv/nextflow",
                    "JAVA_HOME=" + System.getProperty("java.home"),
                    "./nextflow",
                    "run",
                    "main.nf"
                },
                arguments));
    }

    @Test
    void nextflowRetriesALargerSampleWithTheOldRequest(SlurmLab lab) throws Exception {
        Path directory = workspace(lab, "nextflow");
        Shell.PLAIN.output(
                "mvn",
                "-B",
                "-q",
                "-f",
                directory.resolve("pom.xml").toString(),
                "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies",
                "-DoutputDirectory=lib");
        String first = directory.resolve("first.txt").toString();
        String second = directory.resolve("second.txt").toString();
        Path tuned = directory.resolve("tuned.config");
        nextflow(lab, "-with-trace", "first.txt");
        requests(lab, "nf-", 3);
        lab.shell().output(Shell.LAUNCHER, "advise", first, "--with-accounting", "--output", tuned.toString());
        nextflow(lab, "-with-trace", "second.txt", "-c", "tuned.config", "--large", "900");

        assertThat(requests(lab, "nf-", 7).subList(3, 7))
                .containsExactlyInAnyOrder(
                        "nf-INDEX_(a)|1|500M|COMPLETED",
                        "nf-INDEX_(b)|1|500M|OUT_OF_MEMORY",
                        "nf-INDEX_(b)|2|1200M|COMPLETED",
                        "nf-INDEX_GENOME_(a)|1|1200M|COMPLETED");
        lab.shell().output(Shell.LAUNCHER, "advise", first, second, "--with-accounting", "--output", tuned.toString());
        assertThat(Files.readString(tuned))
                .containsPattern("'INDEX' \\{\\s+cpus = \\{ \\[1, 2,.*\\s+memory = .*1200.MB");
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
        assertThat(requests(lab, "snakejob", 3)).allMatch(job -> job.endsWith("|2|2000M|COMPLETED"));
        lab.shell().output(advise);
        snakemake(lab, "--config", "large=300");

        assertThat(requests(lab, "snakejob", 6).subList(3, 6))
                .allMatch(job -> job.matches(".*\\|1\\|(\\d{3}|1\\d{3})M\\|COMPLETED"));
        lab.shell().output(advise);
        assertThat(Files.readString(profile)).contains("# As a site would write it.", "trim=1", "trim:mem_mb=");
    }
}
