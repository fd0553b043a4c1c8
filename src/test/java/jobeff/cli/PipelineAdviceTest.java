package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tuned pass gives every result or fails, and asks for nothing that the records do not support. */
class PipelineAdviceTest {
    private static final String RUN = "3f2b8c1e-5a7d-4e9b-8c21-0d6f4a9e7b13";

    @TempDir
    Path directory;

    /** Tasks that are submitted together, and by default use 1 of 8 GiB. */
    private static Log tasks(Log log, int count, String process, long submit) {
        return tasks(log, count, process, submit, aJob());
    }

    private static Log tasks(Log log, int count, String process, long submit, MadeUpJob job) {
        for (int task = 0; task < count; task++) {
            log.job(job.name("nf-" + process + "_(s" + task + ")").submit(Log.START + submit + task));
        }
        return log;
    }

    private static Log rules(int count, java.util.function.IntUnaryOperator mebibytes) {
        Log log = new Log();
        for (int task = 0; task < count; task++) {
            log.job(aJob().name(RUN)
                    .comment("rule_sort_wildcards_s" + task)
                    .submit(Log.START + task)
                    .cpus(4)
                    .memoryMib(mebibytes.applyAsInt(task)));
        }
        return log;
    }

    private static List<Double> sizes(Log log, String... options) {
        List<Double> sizes = new ArrayList<>();
        Jobeff.on(log.toString(), Jobeff.with(options, "--format", "json"))
                .rows()
                .get(0)
                .path("attempt_mem_bytes")
                .forEach(size -> sizes.add(size.asLong() / Jobeff.MIB));
        return sizes;
    }

    private static String file(Log log, String engine) {
        return Jobeff.on(log.toString(), "advise", "--format", engine).printed();
    }

    @Test
    void laterAttemptsKeepTheirRequestsAndNoMoreTimeThanWasAllowed() {
        Log log = tasks(new Log(), 20, "NFCORE_X_MAP", 0, aJob().cpus(4).limitMinutes(1440));

        assertThat(sizes(log, "advise")).containsExactly(1250.0, 16384.0, 24576.0);
        assertThat(file(log, "nextflow"))
                .contains(
                        "cpus = { [2, 4, 4][Math.min(task.attempt, 3) - 1] }",
                        ", 24.h, 24.h]",
                        "workflow.failOnIgnore = true",
                        "|| nextflow run PIPELINE -resume")
                .doesNotContain("errorStrategy", "maxRetries");
    }

    @Test
    void aTightFirstAttemptNeedsEvidenceOfARetry() {
        Log log = tasks(new Log(), 20, "MAP", 0);

        assertThat(file(log, "nextflow")).doesNotContain("errorStrategy").contains("--retries");
        assertThat(sizes(log, "advise").get(0)).isGreaterThan(1.5 * 1024);
        assertThat(sizes(log, "advise", "--retries").get(0)).isEqualTo(1250);
        assertThat(Jobeff.on(log.toString(), "advise", "--retries", "--format", "nextflow")
                        .printed())
                .contains("errorStrategy = 'retry'")
                .doesNotContain("maxRetries");
    }

    @Test
    void retriesAreAllowedAfterAFatalKill() {
        Log log = tasks(new Log(), 1, "MAP", 0, aJob().state("OUT_OF_MEMORY").peakMib(8192));

        assertThat(Jobeff.on(log.toString(), "advise", "--retries", "--format", "nextflow")
                        .printed())
                .contains("errorStrategy = 'retry'", "maxRetries = 2");
        assertThat(log.text("advise").out()).contains("too small for the second pass. Add --retries");
    }

    @Test
    void theCommandThatWritesTheFileKeepsTheOptionsAndTheFileNamesItself() throws IOException {
        Log log = tasks(new Log(), 20, "MAP", 0);
        Path file = directory.resolve("round 2.config");
        log.text("advise", "--output", file.toString()).printed();

        assertThat(file).content().contains("nextflow run PIPELINE -c '" + file + "' || ");
        assertThat(log.text("advise", "--retries", "--risk", "5").out())
                .contains("jobeff advise --risk=5 --retries --custom-logs=INPUT --output tuned.config");
    }

    @Test
    void commandsThatComputeWithTheirRequestKeepAGigabyteAndTwoCpus() {
        assertThat(file(tasks(new Log(), 20, "NFCORE_X_MAP", 0, aJob().cpus(8).peakMib(50)), "nextflow"))
                .contains("cpus = { [2, 8,", "memory = { [1.GB,");
    }

    @Test
    void aTaskThatFailedAtACutWithAnyExitCodeDoublesIt() {
        Log log = tasks(new Log(), 200, "NFCORE_X_MAP", 0);
        tasks(
                log,
                1,
                "NFCORE_X_MAP",
                86_400,
                aJob().memoryMib(1250).state("FAILED").exit("1:0"));
        assertThat(sizes(log, "advise").get(0)).isEqualTo(2500);

        // The plain pass goes back to the pipeline's own request, which is no sign that requests follow the input.
        tasks(log, 1, "NFCORE_X_MAP", 2 * 86_400);
        assertThat(sizes(log, "advise").get(0)).isBetween(2500.0, 8000.0);
    }

    @Test
    void requestsThatDifferWithinOneRunAreLeftAloneEvenOneAfterAnother() {
        Log log = new Log();
        for (int task = 0; task < 2; task++) {
            log.job(aJob().name(RUN)
                    .comment("rule_sort_wildcards_s" + task)
                    .submit(Log.START + 86_400L * task)
                    .memoryMib(8000 - 4000 * task));
        }

        assertThat(log.json("advise").column("mem_reason")).containsExactly("scales");
    }

    @Test
    void theWorkflowsOwnProfileGetsItsFirstResourcesOnlyWhenTold() throws IOException {
        Path profile = Files.writeString(
                Files.createDirectories(directory.resolve("profiles/default")).resolve("config.yaml"), "jobs: 5\n");
        Files.writeString(profile.resolveSibling("status.sh"), "true");
        String[] merge = {"advise", "--script", profile.toString(), "--write"};
        String log = rules(20, task -> 8192).toString();

        assertThat(Jobeff.on(log, merge).err()).contains("--no-site-profile");
        assertThat(profile).hasContent("jobs: 5\n");
        assertThat(Jobeff.on(log, Jobeff.with(merge, "--no-site-profile")).out())
                .contains("snakemake || snakemake --workflow-profile");
        assertThat(Files.readString(profile)).contains("sort:mem_mb=").doesNotContain("retries", "mem_mb_per_cpu");
        assertThat(directory.resolve("profiles/default-untuned/config.yaml")).hasContent("jobs: 5\n");
        assertThat(directory.resolve("profiles/default-untuned/status.sh")).hasContent("true");
    }

    @Test
    void aGeneratedProfileIsNotKeptAsTheUntunedOne() throws IOException {
        Path profile = Files.writeString(
                Files.createDirectories(directory.resolve("tuned")).resolve("config.yaml"),
                file(rules(20, task -> 8192), "snakemake"));

        assertThat(Jobeff.on(
                                rules(20, task -> 8192).toString(),
                                "advise",
                                "--script",
                                profile.toString(),
                                "--write",
                                "--retries")
                        .printed())
                .contains("Applied", "tuned || snakemake\n");
        assertThat(directory.resolve("tuned-untuned")).doesNotExist();
    }

    @Test
    void theUntunedFormOfAProfileThatHasAdviceIsItsFirstBackup() throws IOException {
        Path profile = Files.writeString(
                Files.createDirectories(directory.resolve("mine")).resolve("config.yaml"),
                "jobs: 5\nset-resources:\n  - sort:mem_mb=[1250,8192][min(attempt,2)-1]\n");
        Files.writeString(profile.resolveSibling("config.yaml.bak"), "jobs: 5\n");
        Jobeff.on(rules(20, task -> 1250).toString(), "advise", "--script", profile.toString(), "--write")
                .printed();

        assertThat(directory.resolve("mine-untuned/config.yaml")).hasContent("jobs: 5\n");
    }

    @Test
    void aProfileKeepsItsLargerLaterAttempts() throws IOException {
        Path profile = Files.writeString(
                Files.createDirectories(directory.resolve("mine")).resolve("config.yaml"),
                "set-resources:\n  - sort:mem_mb=[1250,90000][min(attempt,2)-1]\n");
        Jobeff.on(rules(20, task -> 1250).toString(), "advise", "--script", profile.toString(), "--write");

        assertThat(Files.readString(profile)).contains("sort:mem_mb=[1250,90000,90000");
    }

    @Test
    void aRaiseGoesToWhatTheRetriesNeeded() {
        Log log = new Log();
        tasks(log, 6, "INDEX", 0, aJob().memoryMib(300).peakMib(300).state("OUT_OF_MEMORY"));
        tasks(log, 6, "INDEX", 3700, aJob().memoryMib(600).peakMib(600).state("OUT_OF_MEMORY"));
        tasks(log, 6, "INDEX", 7400, aJob().memoryMib(900).peakMib(840));
        assertThat(sizes(log, "advise").get(0)).isBetween(841.0, 1100.0);
    }

    @Test
    void aSecondRoundKeepsTheGainsAndTheFirstRequest() {
        Log log = tasks(
                tasks(new Log(), 20, "MAP", 0, aJob().cpus(12)),
                20,
                "MAP",
                86_400,
                aJob().cpus(2).memoryMib(1250));
        assertThat(file(log, "nextflow")).contains("cpus = { [2, 12,", "memory = { [1250.MB, 16.GB,");
    }

    @Test
    void anotherUseOfAModuleKeepsItsValues() {
        Log log = tasks(tasks(new Log(), 5, "INDEX", 0), 5, "INDEX_GENOME", 0, aJob().peakMib(7500));
        assertThat(file(log, "nextflow"))
                .containsPattern("'INDEX\\[_:]GENOME' \\{\\s+cpus = 1\\s+memory = \\{ \\[8.GB,");
    }

    @Test
    void gridEngineGetsMemoryForEachSlot() {
        String log = IntStream.range(1, 9)
                .mapToObj(task -> "q:n1:g:ann:nf-MAP_(s" + task + "):" + task
                        + ":sge:0:1797507200:1797507200:1797510800:0:0:3600:28000:1:1:0:0:0:0:1:0:0:0:8:0:0:0:3:22:NONE:d:smp:8:0:28000:0:0:-l h_rss=8G,h_rt=4500 -pe smp 8:0:NONE:"
                        + (16L << 30) + ":0:0\n")
                .collect(Collectors.joining());
        // 16 GiB and a tenth, rounded up to 18, over 8 slots.
        assertThat(Jobeff.on(log, "advise", "--retries", "--format", "nextflow").out())
                .contains("memory = { [2304.MB, 8.GB,");
    }

    @Test
    void aNameThatWasCutGivesNoSelector() {
        assertThat(Jobeff.on(new Log().jobs(9, aJob().name("nf-NFCORE+")).toString(), "advise")
                        .out())
                .contains("trace")
                .doesNotContain("withName", "#SBATCH");
    }

    @Test
    void aRuleThatScalesWithItsInputKeepsItsMemoryAndThreads() {
        assertThat(file(rules(12, task -> 4000 + 3000 * (task % 5)), "snakemake"))
                .doesNotContain("mem_mb", "set-threads", "cpus_per_task");
        assertThat(rules(12, task -> 4000 + 3000 * (task % 5)).json("advise").column("mem_reason"))
                .containsExactly("scales");
        assertThat(file(rules(12, task -> 4000), "snakemake")).contains("mem_mb", "sort=2");
    }

    @Test
    void aProfileInMappingFormKeepsItsCommentsAndOtherKeys() throws IOException {
        Path profile = Files.writeString(
                Files.createDirectories(directory.resolve("mine")).resolve("config.yaml"), """
  jobs: 50 # the site's limit
  retries: 1
  set-resources:
      sort:
          slurm_partition: big # needs scratch
          mem_mb: 8192
      plot:
          mem_mb: 100
  """);
        String[] merge = {"advise", "--script", profile.toString(), "--write", "--retries"};
        String log = rules(20, task -> 8192).toString();

        assertThat(Jobeff.on(log, merge).out()).contains("Applied");
        assertThat(Files.readString(profile))
                .startsWith("""
  jobs: 50 # the site's limit
  retries: 2
  set-resources:
      sort:
          slurm_partition: big # needs scratch
          mem_mb: "[1250,16384,24576][min(attempt,3)-1]"
          cpus_per_task: 2
  """)
                .endsWith("    plot:\n        mem_mb: 100\nset-threads:\n  - sort=2\n");
        assertThat(Jobeff.on(log, merge).out()).contains("needs no change");
    }
}
