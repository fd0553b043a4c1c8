package jobeff.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import jobeff.cli.Jobeff;
import jobeff.cli.Log;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real metric tools, on loopback, take the output and give back the same values. */
@Tag("live")
class MetricStoresIT {
    @TempDir
    Path directory;

    private final List<Process> servers = new ArrayList<>();

    @AfterEach
    void stopServers() throws InterruptedException {
        for (Process server : servers) {
            server.destroyForcibly().waitFor();
        }
    }

    private void start(String... command) throws IOException {
        servers.add(Shell.PLAIN
                .builder(command)
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("server.log").toFile())
                .start());
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static void awaitPort(int port) throws Exception {
        Shell.await("port " + port + " opens", () -> {
            try (Socket socket = new Socket("127.0.0.1", port)) {
                return socket.isConnected();
            } catch (IOException notYet) {
                return false;
            }
        });
    }

    /** Labels in order, and without the empty ones that the exporter adds. */
    private static Map<String, Double> samples(String text) {
        Map<String, Double> samples = new HashMap<>();
        text.lines()
                .filter(line -> line.startsWith("jobeff_"))
                .forEach(line -> samples.put(
                        line.substring(0, line.indexOf('{'))
                                + Pattern.compile("\\w+=\"(?:\\\\.|[^\"\\\\])*\"")
                                        .matcher(line)
                                        .results()
                                        .map(java.util.regex.MatchResult::group)
                                        .filter(label -> !label.endsWith("=\"\""))
                                        .sorted()
                                        .toList(),
                        Double.valueOf(line.substring(line.lastIndexOf(' ')))));
        return samples;
    }

    @Test
    void promtoolAcceptsAndNodeExporterServesAllThreeCommands() throws Exception {
        Map<String, Double> written = new HashMap<>();
        for (String command : List.of(
                "summary --demo",
                "queue --demo",
                "waste --by user,name --custom-logs testdata/slurm-26.05/rich-exact.usv")) {
            Path file = directory.resolve(command.split(" ")[0] + ".prom");
            Shell.PLAIN.output(Jobeff.with(
                    new String[] {Shell.LAUNCHER}, Jobeff.with(command.split(" "), "--output", file.toString())));
            Shell.PLAIN.output("sh", "-c", "promtool check metrics <\"$0\"", file.toString());
            written.putAll(samples(Files.readString(file)));
        }
        int port = freePort();
        start(
                "prometheus-node-exporter",
                "--web.listen-address=127.0.0.1:" + port,
                "--collector.disable-defaults",
                "--collector.textfile",
                "--collector.textfile.directory=" + directory);
        awaitPort(port);
        try (InputStream page = URI.create("http://127.0.0.1:" + port + "/metrics")
                .toURL()
                .openConnection(java.net.Proxy.NO_PROXY)
                .getInputStream()) {
            String served = new String(page.readAllBytes(), UTF_8);
            assertThat(served).contains("node_textfile_scrape_error 0");
            assertThat(samples(served)).hasSizeGreaterThan(500).isEqualTo(written);
        }
        assertThat(written.get("jobeff_core_seconds[command=\"summary\"]"))
                .isEqualTo(Shell.PLAIN.json("summary", "--demo").total("core_seconds"));
    }

    @Test
    void carbonStoresWhatGraphiteOutputSays() throws Exception {
        int port = freePort();
        Files.writeString(directory.resolve("storage-schemas.conf"), "[all]\npattern = .*\nretentions = 60s:1d\n");
        Path settings = Files.writeString(directory.resolve("carbon.conf"), """
                [cache]
                STORAGE_DIR = %1$s
                LOCAL_DATA_DIR = %1$s/whisper
                CONF_DIR = %1$s
                LOG_DIR = %1$s
                PID_DIR = %1$s
                ENABLE_TAGS = False
                MAX_CREATES_PER_MINUTE = inf
                LINE_RECEIVER_INTERFACE = 127.0.0.1
                LINE_RECEIVER_PORT = %2$d
                PICKLE_RECEIVER_PORT = 0
                CACHE_QUERY_INTERFACE = 127.0.0.1
                CACHE_QUERY_PORT = %3$d
                """.formatted(directory, port, freePort()));
        start("carbon-cache", "--config=" + settings, "--nodaemon", "start");
        awaitPort(port);
        long hourAgo = Instant.now().getEpochSecond() - 3700;
        Path log = Files.writeString(
                directory.resolve("log"),
                new Log().job(aJob().submit(hourAgo).cpus(4).user("a.b c")).toString());
        try (Socket socket = new Socket("127.0.0.1", port)) {
            socket.getOutputStream()
                    .write(Shell.PLAIN
                            .jobeff("waste", "--custom-logs", log.toString(), "--days", "1", "--format", "graphite")
                            .out()
                            .getBytes(UTF_8));
        }
        for (Map.Entry<String, Integer> metric : Map.of(
                        "cpuwaste", 10_800, "memwaste", 6300, "totalwaste", 17_100, "gpuwaste", 0)
                .entrySet()) {
            Path store = directory.resolve("whisper/waste/lab/a_b_c/" + metric.getKey() + ".wsp");
            Shell.await(
                    metric + " is stored",
                    () -> Shell.PLAIN
                            .run("whisper-fetch", store.toString())
                            .out()
                            .contains("\t" + metric.getValue() + ".000000"));
        }
    }
}
