package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @TempDir
    Path directory;

    private Reply with(String yaml, Log log, String... arguments) throws IOException {
        return log.json(Jobeff.with(
                arguments,
                "--config",
                Files.writeString(directory.resolve("site.yaml"), yaml).toString()));
    }

    @Test
    void theExampleLoadsCleanlyAndGivesTheDemoItsEnergy() {
        Reply named =
                new Jobeff().run("summary", "--demo", "--config", "cluster_info.example.yaml", "--format", "json");
        assertThat(named.err()).isEmpty();
        assertThat(named.total("energy_kwh"))
                .isPositive()
                .isEqualTo(new Jobeff()
                        .run("summary", "--demo", "--format", "json")
                        .total("energy_kwh"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "PUE: lots; PUE must be a number",
                "PUE: 0.5; at least 1",
                "PUE: 1,5; decimal point",
                "partitions: {a: {type: TPU}}; partitions.a.type",
                "clusters: {x: {waste_weights: {gpu: -1}}}; clusters.x.waste_weights.gpu",
                "success_states: [DONE]; success_states",
                "partitions: [a]; partitions must hold",
                "CI: [1; not valid YAML",
                "{CI: 1, CI: 2}; duplicate key",
                "CI: !!java.io.File x; not valid YAML",
                "{[a]: 1}; plain word"
            })
    void aWrongValueIsAnErrorThatNamesItsKey(String yaml, String message) throws IOException {
        with(yaml, new Log().job()).isRefusal(1, "site.yaml", message);
    }

    @Test
    void filesPastALimitAreRefused() throws IOException {
        with("#".repeat(2 << 20), new Log()).isRefusal(1, "limit of 1 MiB");
        with("a: &a [1]\nb: [" + "*a,".repeat(300) + "]", new Log()).isRefusal(1, "aliases");
    }

    @Test
    void unknownKeysAndPartitionsAreOneWarningEach() throws IOException {
        Reply answer =
                with("PUEE: 2\nother: 1\ntexts_intro: {CPU: hello}\npartitions: {big: {TDP: 5}}", new Log().jobs(3));
        assertThat(answer.warnings()).containsExactly("unknown-setting", "unknown-partition");
        assertThat(answer.err()).contains("did you mean 'PUE'");
        assertThat(answer.total("core_seconds")).isEqualTo(3 * 3600);
    }

    @Test
    void wholeNodesWeightsAndSuccessStatesChangeWaste() throws IOException {
        Log log = new Log()
                .job(aJob().cpus(2).state("TIMEOUT"))
                .job(aJob().cpus(2).partition("no"));
        Reply answer = with(
                "waste_weights: {cpu: 2, memory: 1}\nsuccess_states: [TO]\npartitions: {no: {whole_node: yes}, cpu: }",
                log);
        assertThat(answer.column("weighted_waste")).containsExactly("" + (2 * 3600 + 7 * 3600), "" + 2 * 3600);
        assertThat(answer.total("lost_core_seconds")).isZero();
        assertThat(answer.total("mem_efficiency")).isEqualTo(0.125);
    }

    @Test
    void aClusterOverridesTheGeneralSettingsKeyByKey() throws IOException {
        Path file = Files.writeString(
                directory.resolve("site.yaml"),
                "PUE: 2\npartitions: {p: {TDP: 10}}\nclusters: {b: {partitions: {p: {TDP: 30}}}}\ndefault_unit_RSS: K");
        Reply answer = new Jobeff()
                .variable("JOBEFF_CONFIG", file)
                .reading(
                        "JobID|Cluster|Partition|Elapsed|NCPUS|MaxRSS\n1|a|p|01:00:00|1|\n1|b|p|01:00:00|1|\n1.batch|b||01:00:00|1|2048\n"
                                .getBytes(UTF_8),
                        "--format",
                        "json");
        assertThat(number(answer.only("cluster", "a"), "energy_kwh")).isCloseTo(0.02, within(1e-12));
        assertThat(number(answer.only("cluster", "b"), "energy_kwh")).isCloseTo(0.06, within(1e-12));
        assertThat(number(answer.only("cluster", "b"), "mem_peak_bytes")).isEqualTo(2 * Jobeff.MIB);
    }

    @Test
    void energyFollowsTheGreenAlgorithmsMethod() throws IOException {
        Log log = new Log()
                .job(aJob().cpus(4)
                        .busyCpus(2)
                        .seconds(36_000)
                        .memoryMib(20 * 1024)
                        .peakMib(3 * 1024))
                .job(aJob().partition("gpu")
                        .gpus(2)
                        .state("FAILED")
                        .memoryMib(10 * 1024)
                        .peakMib(10 * 1024))
                .job(aJob().partition("other"));
        Reply summary = with("""
                granularity_memory_request: 5
                PUE: 1.5
                CI: 200
                energy_cost: {cost: 0.3, currency: "£"}
                partitions: {cpu: {type: CPU, TDP: 10}, gpu: {type: GPU, TDP: 300, TDP_CPU: 5}}
                """, log, "summary");
        double first = (20 * 10 + 10 * 20 * 0.3725) / 1000 * 1.5;
        double second = (1 * 5 + 2 * 300 + 10 * 0.3725) / 1000 * 1.5;
        Map.of(
                        "energy_kwh",
                        first + second,
                        "cpu_energy_kwh",
                        0.205,
                        "gpu_energy_kwh",
                        0.6,
                        "overhead_energy_kwh",
                        (first + second) / 3,
                        "co2e_grams",
                        (first + second) * 200,
                        "energy_cost",
                        (first + second) * 0.3,
                        "failed_energy_kwh",
                        second,
                        "unneeded_mem_energy_kwh",
                        10 * 15 * 0.3725 / 1000 * 1.5,
                        "charged_core_seconds",
                        41 * 3600.0,
                        "charged_gpu_seconds",
                        7200.0)
                .forEach((key, expected) ->
                        assertThat(summary.total(key)).as(key).isCloseTo(expected, within(1e-9)));
    }

    @Test
    void energyAssumesFullUseAndOneGpuAndSaysSoButEfficiencyDoesNot() throws IOException {
        String[] options = {
            "summary",
            "--config",
            Files.writeString(directory.resolve("site.yaml"), "partitions: {g: {type: GPU, TDP: 100, TDP_CPU: 10}}")
                    .toString()
        };
        String log = "JobID|Partition|Elapsed|NCPUS|TotalCPU\n1|g|01:00:00|4|00:00:00\n";
        assertThat(Jobeff.report(log, options).total("energy_kwh")).isCloseTo(0.14, within(1e-12));
        assertThat(Jobeff.on(log, options).out())
                .contains(
                        "Full CPU use is assumed for 1 run",
                        "One GPU is assumed",
                        "CPU efficiency unknown",
                        "Green Algorithms");
    }
}
