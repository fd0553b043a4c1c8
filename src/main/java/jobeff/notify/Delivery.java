package jobeff.notify;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jobeff.analysis.rules.Extent;
import jobeff.model.Failure;
import jobeff.model.Mailing;

/** Sends a plan's mails. */
public record Delivery(Plan plan, Map<String, Mail> mailsByUser, Outbox outbox) {
    /** Returns what went wrong. */
    public List<String> send(Mailing mailing, Mail.MailContext context) {
        List<String> problems = new ArrayList<>();
        Ledger ledger = outbox.ledger();
        Ledger.SentMail open = ledger == null ? null : ledger.unsettled();
        if (ledger != null && open != null) {
            if (!open.rehearsal()) {
                String why = "the run at " + open.time() + " died while sending it";
                note(open.user(), new MailSender.Receipt(Ledger.DeliveryStatus.IN_DOUBT, why), problems);
            }
            ledger.ended(Ledger.DeliveryStatus.IN_DOUBT);
        }
        String since = String.valueOf(context.window().since());
        String until = String.valueOf(context.window().until());
        try {
            plan.mails().forEach((user, notices) -> {
                Map<String, Extent> rules = new TreeMap<>();
                notices.forEach(notice -> rules.put(notice.rule().key(), notice.overall()));
                Mail mail = requireNonNull(mailsByUser.get(user));
                String address = requireNonNull(mailing.addressOf(user));
                note(user, outbox.send(mail, address, user, since, until, rules), problems);
            });
            Mail digest = Mail.digest(plan, problems, context);
            (mailsByUser.isEmpty() || outbox.to() != null ? List.<String>of() : mailing.digest())
                    .forEach(address -> note(address, outbox.sendUnrecorded(digest, address), problems));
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
