package jobeff.notify;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jobeff.analysis.rules.Extent;
import jobeff.model.Failure;
import jobeff.model.Mailing;

/** Sends a plan's mails. Each method returns what went wrong. */
public record Delivery(Plan plan, Map<String, Letter> letters, Postbox postbox) {
    /** All to one address, with nothing recorded. */
    public List<String> trial(String address) {
        List<String> troubles = new ArrayList<>();
        letters.forEach((user, letter) -> note(user, postbox.send(letter, address, () -> {}), troubles));
        return troubles;
    }

    public List<String> send(Ledger ledger, Mailing mailing, Letter.Stationery paper, Instant now) {
        List<String> troubles = new ArrayList<>();
        Ledger.Told open = ledger.unsettled();
        if (open != null) {
            note(
                    open.user(),
                    new Postbox.Receipt(Ledger.Fate.IN_DOUBT, "the run at " + open.time() + " died while sending it"),
                    troubles);
            ledger.ended(Ledger.Fate.IN_DOUBT);
        }
        try {
            plan.mails().forEach((user, notices) -> {
                Map<String, Extent> rules = new TreeMap<>();
                notices.forEach(notice -> rules.put(notice.rule().key(), notice.overall()));
                Postbox.Receipt receipt = postbox.send(
                        requireNonNull(letters.get(user)),
                        requireNonNull(mailing.addressOf(user)),
                        () -> ledger.sending(new Ledger.Told(
                                user,
                                now.toString(),
                                String.valueOf(paper.window().since()),
                                String.valueOf(paper.window().until()),
                                rules)));
                ledger.ended(receipt.fate());
                note(user, receipt, troubles);
            });
            Letter digest = Letter.digest(plan, troubles, paper);
            (letters.isEmpty() ? List.<String>of() : mailing.digest())
                    .forEach(address -> note(address, postbox.send(digest, address, () -> {}), troubles));
        } catch (Failure failure) {
            troubles.add(failure.text() + "; any mails that are left wait for the next run");
        }
        return troubles;
    }

    private static void note(String user, Postbox.Receipt receipt, List<String> troubles) {
        if (receipt.fate() != Ledger.Fate.SENT) {
            troubles.add("the mail to " + user
                    + (receipt.fate() == Ledger.Fate.REFUSED
                            ? " was refused, and stays unsent: "
                            : " may or may not have arrived, and will not be sent again: ")
                    + receipt.why());
        }
    }
}
