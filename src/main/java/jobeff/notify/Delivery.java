package jobeff.notify;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jobeff.analysis.rules.Extent;
import jobeff.model.Failure;
import jobeff.model.Mailing;
import org.jspecify.annotations.Nullable;

/** Sends a plan's mails. Each method returns what went wrong. */
public record Delivery(Plan plan, Map<String, Mail> mailsByUser, MailSender sender) {
    /** All to one address, with nothing recorded. */
    public List<String> trial(String address) {
        List<String> problems = new ArrayList<>();
        mailsByUser.forEach((user, mail) -> note(user, sender.send(mail, address, () -> {}), problems));
        return problems;
    }

    public List<String> send(
            Ledger ledger, Mailing mailing, Mail.MailContext context, Instant now, @Nullable Instant asOf) {
        List<String> problems = new ArrayList<>();
        Ledger.SentMail open = ledger.unsettled();
        if (open != null) {
            note(
                    open.user(),
                    new MailSender.Receipt(
                            Ledger.DeliveryStatus.IN_DOUBT, "the run at " + open.time() + " died while sending it"),
                    problems);
            ledger.ended(Ledger.DeliveryStatus.IN_DOUBT);
        }
        try {
            plan.mails().forEach((user, notices) -> {
                Map<String, Extent> rules = new TreeMap<>();
                notices.forEach(notice -> rules.put(notice.rule().key(), notice.overall()));
                MailSender.Receipt receipt = sender.send(
                        requireNonNull(mailsByUser.get(user)),
                        requireNonNull(mailing.addressOf(user)),
                        () -> ledger.sending(new Ledger.SentMail(
                                user,
                                requireNonNullElse(asOf, now).toString(),
                                String.valueOf(context.window().since()),
                                String.valueOf(context.window().until()),
                                rules,
                                asOf == null ? "" : now.toString())));
                ledger.ended(receipt.fate());
                note(user, receipt, problems);
            });
            Mail digest = Mail.digest(plan, problems, context);
            (mailsByUser.isEmpty() ? List.<String>of() : mailing.digest())
                    .forEach(address -> note(address, sender.send(digest, address, () -> {}), problems));
        } catch (Failure failure) {
            problems.add(failure.text() + "; any mails that are left wait for the next run");
        }
        return problems;
    }

    private static void note(String user, MailSender.Receipt receipt, List<String> problems) {
        if (receipt.fate() != Ledger.DeliveryStatus.SENT) {
            problems.add("the mail to " + user
                    + (receipt.fate() == Ledger.DeliveryStatus.REFUSED
                            ? " was refused, and stays unsent: "
                            : " may or may not have arrived, and will not be sent again: ")
                    + receipt.why());
        }
    }
}
