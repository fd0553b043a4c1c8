package jobeff.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import jobeff.model.Failure;
import jobeff.model.Mailing;
import jobeff.report.html.HtmlReporter;
import jobeff.source.CommandRunner;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;

/** Turns mails into mails, and hands them to the site's server or to sendmail. */
public final class MailSender {
    private static final int TIMEOUT_MILLIS = 60_000;

    private final Mailing mailing;
    private final String from;
    private final CommandRunner runner;
    private final Session session;

    /** What became of a mail, and what the server said. */
    record Receipt(Ledger.DeliveryStatus fate, String why) {}

    public MailSender(Mailing mailing, String from, CommandRunner runner) {
        this.mailing = mailing;
        this.from = from;
        this.runner = runner;
        Properties properties = new Properties();
        String senderAddress = address(from).getAddress();
        String tls = Boolean.toString(mailing.smtp() != null && mailing.smtp().starttls());
        properties.put("mail.from", senderAddress);
        properties.put("mail.smtp.localhost", senderAddress.substring(senderAddress.indexOf('@') + 1));
        properties.put("mail.smtp.starttls.enable", tls);
        properties.put("mail.smtp.starttls.required", tls);
        properties.put("mail.smtp.ssl.checkserveridentity", "true");
        properties.put("mail.smtp.quitwait", "false");

        Stream.of("connectiontimeout", "timeout", "writetimeout")
                .forEach(kind -> properties.put("mail.smtp." + kind, Integer.toString(TIMEOUT_MILLIS)));
        session = Session.getInstance(properties);
    }

    public static InternetAddress address(String text) {
        try {
            InternetAddress address = new InternetAddress(text, true);
            return new InternetAddress(address.getAddress(), address.getPersonal(), UTF_8.name());
        } catch (MessagingException | IOException wrong) {
            throw Failure.of("'" + text + "' is not an address: " + wrong.getMessage());
        }
    }

    private MimeMessage message(Mail mail, String to) throws MessagingException {
        MimeMessage message = new MimeMessage(session);
        message.setFrom(address(from));
        message.setRecipient(jakarta.mail.Message.RecipientType.TO, address(to));
        if (mailing.replyTo() != null) {
            message.setReplyTo(new InternetAddress[] {address(mailing.replyTo())});
        }
        message.setSubject(mail.subject(), UTF_8.name());
        message.setHeader("Auto-Submitted", "auto-generated");
        MimeBodyPart text = new MimeBodyPart();
        text.setText(mail.text(), UTF_8.name());
        MimeBodyPart html = new MimeBodyPart();
        html.setText(HtmlReporter.mail(mail.body()), UTF_8.name(), "html");
        message.setContent(new MimeMultipart("alternative", text, html));
        message.saveChanges();
        return message;
    }

    public byte[] bytes(Mail mail, String to) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            message(mail, to).writeTo(bytes);
            return bytes.toByteArray();
        } catch (MessagingException | IOException cause) {
            throw Failure.of("cannot write the mail to " + to + ": " + cause.getMessage());
        }
    }

    /** Fails where no mail can be sent at all. {@code before} runs just before this one leaves. */
    Receipt send(Mail mail, String to, Runnable before) {
        Mailing.Smtp smtp = mailing.smtp();
        if (smtp == null) {
            return bySendmail(mail, to, before);
        }
        try (Transport transport = session.getTransport("smtp")) {
            MimeMessage message = message(mail, to);
            Path file = smtp.passwordFile();
            String password = file == null ? null : Files.readString(file).strip();
            transport.connect(smtp.host(), smtp.port(), smtp.user(), password);
            before.run();
            return over(transport, message);
        } catch (MessagingException cause) {
            throw Failure.of("cannot send through " + smtp.host() + ":" + smtp.port() + ": " + reason(cause));
        } catch (IOException cause) {
            throw Failure.of("cannot read " + smtp.passwordFile(), cause);
        }
    }

    private static Receipt over(Transport transport, MimeMessage message) {
        try {
            transport.sendMessage(message, message.getAllRecipients());
            return new Receipt(Ledger.DeliveryStatus.SENT, "");
        } catch (MessagingException failure) {
            // Only silence after the body, which the lone dot ends, leaves it open whether the server took the mail.
            boolean refused = failure instanceof SMTPSendFailedException answer
                    ? answer.getReturnCode() > 0 || !".".equals(answer.getCommand())
                    : failure instanceof SendFailedException;
            return new Receipt(
                    refused ? Ledger.DeliveryStatus.REFUSED : Ledger.DeliveryStatus.IN_DOUBT, reason(failure));
        } finally {
            try {
                transport.close();
            } catch (MessagingException ignored) {
                // The mail's fate is known by now.
            }
        }
    }

    private static String reason(Exception failure) {
        return String.valueOf(org.apache.commons.lang3.exception.ExceptionUtils.getRootCause(failure)
                        .getMessage())
                .strip();
    }

    private Receipt bySendmail(Mail mail, String to, Runnable before) {
        Path sendmail = runner.find("sendmail");
        if (sendmail == null) {
            throw Failure.of(
                    "sendmail is not on PATH; add its directory, often /usr/sbin, or name a server as notify.smtp in the settings");
        }
        byte[] content =
                new String(bytes(mail, to), UTF_8).replace("\r\n", "\n").getBytes(UTF_8);
        before.run();
        try {
            String sender = address(from).getAddress();
            String recipient = address(to).getAddress();
            CommandRunner.Exit ending = runner.feed(List.of("sendmail", "-i", "-f", sender, "--", recipient), content);
            return new Receipt(
                    ending.status() == 0
                            ? Ledger.DeliveryStatus.SENT
                            : ending.status() > 128 ? Ledger.DeliveryStatus.IN_DOUBT : Ledger.DeliveryStatus.REFUSED,
                    ending.complaint());
        } catch (Failure failure) {
            return new Receipt(
                    failure.isSilence() || failure.text().contains("interrupted")
                            ? Ledger.DeliveryStatus.IN_DOUBT
                            : Ledger.DeliveryStatus.REFUSED,
                    failure.text());
        }
    }
}
