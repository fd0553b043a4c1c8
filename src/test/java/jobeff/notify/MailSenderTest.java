package jobeff.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.model.Mailing;
import jobeff.report.Block;
import jobeff.source.CommandRunner;
import jobeff.source.Progress;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailSenderTest {
    private static final Mail MAIL = new Mail("Tips", List.of(Block.Lines.of("Hello")));

    @TempDir
    Path directory;

    private MailSender sender(Mailing mailing) {
        return new MailSender(
                mailing,
                "help@example.org",
                new CommandRunner(
                        Map.of("PATH", directory.toString()), Duration.ofSeconds(30), line -> {}, Progress.NONE));
    }

    private static Mailing over(int port) {
        return new Mailing(
                null,
                null,
                null,
                Map.of(),
                null,
                new Mailing.Smtp("127.0.0.1", port, false, null, null),
                14,
                Set.of(),
                Set.of(),
                50,
                List.of(),
                null);
    }

    @ParameterizedTest
    @CsvSource({"0, SENT", "67, REFUSED", "137, IN_DOUBT"})
    void sendmailsStatusDecidesWhatBecameOfAMail(int status, Ledger.DeliveryStatus expected) throws IOException {
        Files.writeString(directory.resolve("sendmail"), "#!/bin/sh\n/bin/cat >\"$0.mail\"\nexit " + status)
                .toFile()
                .setExecutable(true);

        assertThat(sender(Mailing.UNSET).send(MAIL, "ann@example.org", () -> {}).fate())
                .isEqualTo(expected);
        assertThat(directory.resolve("sendmail.mail"))
                .content()
                .contains("To: ann@example.org", "Auto-Submitted: auto-generated", "Hello");
    }

    @Test
    void withNoSendmailNothingIsEnteredAsLeaving() {
        List<String> entered = new ArrayList<>();

        assertThatThrownBy(() -> sender(Mailing.UNSET).send(MAIL, "ann@example.org", () -> entered.add("ann")))
                .hasMessageContaining("sendmail is not on PATH");
        assertThat(entered).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "250 ok, 250 ok, SENT",
        "550 no such user, 250 ok, REFUSED",
        "250 ok, 554 spam, REFUSED",
        "250 ok, , IN_DOUBT"
    })
    void aServersAnswersDecideWhatBecameOfAMail(
            String toRecipient, @Nullable String toBody, Ledger.DeliveryStatus expected) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            new Thread(() -> answer(server, toRecipient, toBody)).start();

            assertThat(sender(over(server.getLocalPort()))
                            .send(MAIL, "ann@example.org", () -> {})
                            .fate())
                    .isEqualTo(expected);
        }
    }

    /** With no answer to the body, the server hangs up. */
    private static void answer(ServerSocket server, String toRecipient, @Nullable String toBody) {
        try (Socket client = server.accept()) {
            BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
            boolean inBody = false;
            for (String reply = "220 ready"; reply != null; ) {
                client.getOutputStream().write((reply + "\r\n").getBytes(UTF_8));
                String line = in.readLine();
                while (inBody && !line.equals(".")) {
                    line = in.readLine();
                }
                reply = line == null || line.equals("QUIT")
                        ? null
                        : inBody
                                ? toBody
                                : line.equals("DATA") ? "354 go on" : line.startsWith("RCPT") ? toRecipient : "250 ok";
                inBody = "DATA".equals(line);
            }
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }
}
