package jobeff.live;

import static jobeff.cli.Jobeff.MIB;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jobeff.cli.Log;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files for workflow engines, loaded by Snakemake and by the Groovy that Nextflow builds on. */
@Tag("live")
class WorkflowFilesIT {
    @TempDir
    Path directory;

    private JsonNode advised(Log log, String format, String file) throws IOException {
        String runs = Files.writeString(directory.resolve("sacct.txt"), log.toString())
                .toString();
        Shell.PLAIN.output(
                Shell.LAUNCHER,
                "advise",
                "--custom-logs",
                runs,
                "--format",
                format,
                "--output",
                directory.resolve(file).toString());
        return Shell.PLAIN.json("advise", "--custom-logs", runs).rows().get(0);
    }

    @Test
    void snakemakeTakesTheProfileOverTheRulesOwnValues() throws IOException {
        JsonNode advice = advised(
                new Log().jobs(20, "cpus", 16, "busy", 1.6, "comment", "rule_align_wildcards_a"),
                "snakemake",
                "config.yaml");
        Files.writeString(
                directory.resolve("Snakefile"),
                "rule align:\n    output: 'a'\n    threads: 16\n    resources: mem_mb_per_cpu=512, cpus_per_task=16, runtime=240\n    shell: 'touch a'\n");
        long mebibytes = Math.round(number(advice, "advised_mem_bytes") / MIB);

        assertThat(Shell.PLAIN
                        .with("HOME", directory)
                        .output(
                                "bash",
                                "-c",
                                "cd \"$0\" && snakemake --profile . --cores 32 --dry-run 2>&1",
                                directory.toString()))
                .contains(
                        "threads: 2",
                        "cpus_per_task=2",
                        "mem_mb=" + mebibytes,
                        "mem_mb_per_cpu=" + mebibytes / 2,
                        "runtime=" + Math.round(number(advice, "advised_time_seconds") / 60));
    }

    @Test
    void groovyEvaluatesTheNextflowFileForEachAttempt() throws IOException {
        JsonNode advice = advised(new Log().jobs(20, "cpus", 4, "name", "nf-RNA_MAP_(a)"), "nextflow", "tuned.config");
        Path check = Files.writeString(directory.resolve("check.groovy"), """
                [MB: 1L << 20, GB: 1L << 30, m: 60L, h: 3600L].each { unit, size -> Integer.metaClass."get${unit.capitalize()}" = { -> delegate * size } }
                def (selector, block) = new ConfigSlurper().parse(new File(args[0]).text).process.collect { [it.key, it.value] }[0]
                [[1, 137], [2, 1]].each { attempt, status ->
                    def values = ['memory', 'time', 'errorStrategy'].collect {
                        def context = [task: [attempt: attempt, exitStatus: status]]
                        block[it].rehydrate(context, context, context)()
                    }
                    println(['RNA:MAP' ==~ selector, block.cpus, *values].join(' '))
                }
                """);
        long bytes = (long) number(advice, "advised_mem_bytes");
        long seconds = (long) number(advice, "advised_time_seconds");

        assertThat(Shell.PLAIN
                        .with("JAVA_HOME", System.getProperty("java.home"))
                        .output(
                                "groovy",
                                check.toString(),
                                directory.resolve("tuned.config").toString())
                        .lines())
                .containsExactly(
                        "true 1 " + bytes + " " + seconds + " retry",
                        "true 1 " + 2 * bytes + " " + 2 * seconds + " finish");
    }
}
