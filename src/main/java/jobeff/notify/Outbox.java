package jobeff.notify;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Map;
import jobeff.analysis.rules.Extent;
import org.jspecify.annotations.Nullable;

/**
 * Decides where a mail really goes, and enters it in the ledger before it leaves.
 *
 * @param ledger null for a trial, which records nothing
 * @param to the one address that gets every mail
 * @param asOf the made-up time of a rehearsal, whose mails go to no one but {@code to}
 */
public record Outbox(
        MailSender sender,
        @Nullable Ledger ledger,
        @Nullable String to,
        Instant now,
        @Nullable Instant asOf) {
    /** Sends a mail about the runs from {@code since} to {@code until}, which the ledger keeps under {@code user}. */
    MailSender.Receipt send(
            Mail mail, String address, String user, String since, String until, Map<String, Extent> rules) {
        if (ledger == null) {
            return sendUnrecorded(mail, address);
        }
        String time = requireNonNullElse(asOf, now).toString();
        String sent = asOf == null ? "" : now.toString();
        Ledger.SentMail entry = new Ledger.SentMail(user, time, since, until, rules, sent, asOf != null);
        MailSender.Receipt receipt = deliver(mail, address, () -> ledger.sending(entry));
        ledger.ended(receipt.fate());
        return receipt;
    }

    MailSender.Receipt sendUnrecorded(Mail mail, String address) {
        return deliver(mail, address, () -> {});
    }

    private MailSender.Receipt deliver(Mail mail, String address, Runnable before) {
        if (asOf != null && to == null) {
            before.run();
            return new MailSender.Receipt(Ledger.DeliveryStatus.SENT, "");
        }
        return sender.send(mail, requireNonNullElse(to, address), before);
    }
}
