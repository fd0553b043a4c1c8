package jobeff.cli;

import static jobeff.cli.Jobeff.GIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jobeff.model.Note;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a release offered keeps working. Its directory in testdata was written by that release, and never changes. */
class ReleasedInterfaceTest {
    private static final String RELEASE = "release-1.0.0/";

    private static Stream<Arguments> recorded(String kind) {
        return Stream.of(RELEASE, "release-1.1.0/", "release-1.2.0/")
                .flatMap(release -> Jobeff.text(release + "interface.txt").lines())
                .filter(line -> line.startsWith(kind + " "))
                .map(line -> line.substring(kind.length() + 1).split(" : "))
                .map(sides -> Arguments.of(sides[0], List.of(sides[1].split(" "))));
    }

    private static Reply run(String command, String... more) {
        return new Jobeff().run(Jobeff.with(command.split(" "), more));
    }

    static Stream<Arguments> options() {
        return recorded("options");
    }

    @ParameterizedTest
    @MethodSource
    void options(String command, List<String> names) {
        for (String name : names) {
            Reply answer = name.endsWith("=")
                    ? run(command, name.replace("=", ""), "1", "--help")
                    : run(command, name, "--help");
            assertThat(answer.status())
                    .as("%s %s: %s", command, name, answer.err())
                    .isZero();
            assertThat(run(command, "--help-all").out()).containsPattern(name.replace("=", "") + "\\b");
        }
    }

    static Stream<Arguments> json() {
        return recorded("json");
    }

    @ParameterizedTest
    @MethodSource
    void json(String command, List<String> members) {
        JsonNode answer = run(command, "--demo", "--format", "json").json();
        assertThat(answer.fieldNames()).toIterable().containsAll(members);
        assertThat(answer.path("schema_version").asInt()).isEqualTo(1);
        assertThat(answer.path("window").fieldNames()).toIterable().contains("since", "until");
    }

    static Stream<Arguments> columns() {
        return recorded("columns");
    }

    @ParameterizedTest
    @MethodSource
    void columns(String command, List<String> keys) throws IOException {
        String header = run(command, "--demo", "--format", "csv")
                .out()
                .lines()
                .findFirst()
                .orElseThrow();
        assertThat(header.split(",")).startsWith(keys.toArray(String[]::new));
        assertThat(new ObjectMapper()
                        .readTree(run(command, "--demo", "--format", "jsonl").out())
                        .fieldNames())
                .toIterable()
                .containsAll(keys);
    }

    static Stream<Arguments> aliases() {
        return recorded("aliases");
    }

    @ParameterizedTest
    @MethodSource
    void aliases(String command, List<String> names) {
        assertThat(run(command, "--demo", "--columns", String.join(",", names)).err())
                .isEmpty();
    }

    static Stream<Arguments> prometheus() {
        return recorded("prometheus");
    }

    @ParameterizedTest
    @MethodSource
    void prometheus(String command, List<String> families) {
        assertThat(run(command, "--demo", "--format", "prometheus")
                        .out()
                        .lines()
                        .map(line -> line.replaceAll("=\"[^\"]*\"| .*", "")))
                .containsAll(families);
    }

    static Stream<Arguments> graphite() {
        return recorded("graphite");
    }

    @ParameterizedTest
    @MethodSource
    void graphite(String command, List<String> paths) {
        assertThat(run(command, "--demo", "--format", "graphite").out().lines().map(line -> line.split(" ")[0]))
                .containsAll(paths);
    }

    static Stream<Arguments> formats() {
        return recorded("formats");
    }

    @ParameterizedTest
    @MethodSource
    void formats(String command, List<String> names) {
        names.forEach(
                name -> assertThat(run(command, "--demo", "--format", name).out())
                        .as(name)
                        .isNotEmpty());
    }

    static Stream<Arguments> notes() {
        return recorded("notes");
    }

    @ParameterizedTest
    @MethodSource
    void notes(String command, List<String> codes) {
        assertThat(Stream.of(Note.values()).map(Note::code)).containsAll(codes);
    }

    static Stream<Arguments> status() {
        return recorded("status");
    }

    @ParameterizedTest
    @MethodSource
    void status(String command, List<String> status) {
        assertThat(run(command).status()).hasToString(status.get(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"slurm", "htcondor", "demo-anonymised"})
    void anExportOpensWhole(String name) throws IOException {
        String file = RELEASE + name + ".jsonl.gz";
        holdsAllOf(file, run("export", "--custom-logs", "testdata/" + file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"release-1.1.0", "release-1.2.0"})
    void aHistoryOpensWhole(String release) throws IOException {
        holdsAllOf(release + "/history.jsonl.gz", run("export --quiet --history testdata/" + release + "/history"));
    }

    private static void holdsAllOf(String file, Reply again) throws IOException {
        List<String> before = Jobeff.text(file).lines().skip(1).toList();
        List<String> after = again.out().lines().skip(1).toList();
        assertThat(again.err()).isEmpty();
        assertThat(after).isNotEmpty().hasSameSizeAs(before);
        ObjectMapper mapper = new ObjectMapper();
        for (int line = 0; line < before.size(); line++) {
            assertThat(mapper.readTree(after.get(line)).properties())
                    .containsAll(mapper.readTree(before.get(line)).properties());
        }
    }

    @Test
    void everySettingKeepsItsMeaning() {
        String settings = "testdata/" + RELEASE + "settings.yaml";
        Reply report = Jobeff.report("""
                JobID|Cluster|Partition|State|Elapsed|Timelimit|AllocTRES|TotalCPU|MaxRSS
                1|old|cpu|TIMEOUT|01:00:00|01:00:00|cpu=2,mem=8G|01:00:00|1048576
                2|annex|gpu|COMPLETED|01:00:00|01:00:00|cpu=2,gres/gpu=1,mem=8G|01:00:00|1G
                3|old|big|COMPLETED|01:00:00|01:00:00|cpu=2,mem=8G|01:00:00|1G
                """, "--config", settings);
        assertThat(report.warnings()).isEmpty();
        JsonNode plain = report.job("1");
        double kwh = (10 + 8 * 0.3725) * 2 / 1000;
        Map.of(
                        "mem_peak_bytes",
                        GIB,
                        "mem_needed_bytes",
                        3 * GIB,
                        "lost_core_seconds",
                        0.0,
                        "weighted_waste",
                        (2 + 0.5 * 7) * 3600,
                        "energy_kwh",
                        kwh,
                        "co2e_grams",
                        kwh * 100,
                        "energy_cost",
                        kwh * 0.5)
                .forEach((key, value) ->
                        assertThat(Reply.number(plain, key)).as(key).isCloseTo(value, within(1e-9)));
        assertThat(Reply.texts(plain, "notes")).contains("too-short");
        assertThat(Reply.number(report.job("2"), "energy_kwh"))
                .isCloseTo((20 + 300 + 8 * 0.3725) * 3 / 1000, within(1e-9));
        assertThat(Reply.number(report.job("2"), "weighted_waste")).isEqualTo((2 + 7) * 3600);
        assertThat(Reply.number(report.job("3"), "mem_waste_gib_seconds")).isZero();
        assertThat(run("queue --demo --check --config", settings).out()).contains("held=0;1;2", ";80:;40:");
        assertThat(run("summary --demo --format html --config", settings).out()).contains("Old Site · old", "NOK");
    }
}
