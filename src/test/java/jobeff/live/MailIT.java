package jobeff.live;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jobeff.cli.Log;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("live")
class MailIT {
    @TempDir
    Path directory;

    private String in(String name) {
        return directory.resolve(name).toString();
    }

    private List<String> received() throws IOException {
        return Files.readAllLines(directory.resolve("received"));
    }

    @Test
    void overTlsNoOneIsToldTwiceWhateverIsRefusedDroppedRacedOrKilled() throws Exception {
        Shell.PLAIN.output(
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-subj",
                "/CN=lab",
                "-addext",
                "subjectAltName=IP:127.0.0.1",
                "-keyout",
                in("key.pem"),
                "-out",
                in("certificate.pem"));
        Shell.PLAIN.output(
                System.getProperty("java.home") + "/bin/keytool",
                "-importcert",
                "-noprompt",
                "-file",
                in("certificate.pem"),
                "-keystore",
                in("trusted"),
                "-storepass",
                "secret");
        Files.writeString(directory.resolve("password"), "secret\n");
        Files.createFile(directory.resolve("received"));
        Log log = new Log();
        Stream.of("ann", "bad", "drop", "hang", "zed")
                .forEach(user ->
                        log.jobs(5, aJob().user(user).cpus(32).busyCpus(4).seconds(36_000)));
        Files.writeString(directory.resolve("log"), log.toString());
        Process server = Shell.PLAIN
                .builder("src/test/lab/smtp-lab", directory.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            Shell.await(
                    "the server listens",
                    () -> directory.resolve("port").toFile().length() > 0);
            Files.writeString(
                    directory.resolve("site.yaml"),
                    "notify: {from: help@example.org, domain: example.org, ledger: ledger, smtp: {host: 127.0.0.1, user: me, password_file: password, port: "
                            + Files.readString(directory.resolve("port")) + "}}");
            String[] send = {Shell.LAUNCHER, "notify", "--send", "--config", in("site.yaml"), "--custom-logs", in("log")
            };
            Shell.PLAIN.run(send).isRefusal(1, "cannot send through", "certif");
            Shell trusting = Shell.PLAIN.with(
                    "JOBEFF_OPTS",
                    "-Djavax.net.ssl.trustStore=" + in("trusted") + " -Djavax.net.ssl.trustStorePassword=secret");

            Process first = trusting.builder(send).start();
            try {
                Shell.await("the first run hangs", () -> received().contains("hang"));
                trusting.run(send).isRefusal(1, "another 'jobeff notify' is sending");
            } finally {
                first.destroyForcibly().waitFor();
            }

            assertThat(trusting.run(send).err())
                    .contains("hang may or may not have arrived", "bad was refused", "550")
                    .hasLineCount(2);
            trusting.run(send).isRefusal(1, "bad was refused");
            assertThat(received()).containsExactly("ann", "drop", "hang", "zed");
        } finally {
            server.destroyForcibly();
        }
    }
}
