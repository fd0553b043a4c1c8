package jobeff.notify;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jobeff.analysis.usage.BudgetRow;
import jobeff.model.Budget;
import jobeff.model.Mailing;
import jobeff.model.ShellWords;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.view.usage.UsageView;

/** Warns each account's owner, once in a budget's period, that it will not last. */
public record BudgetMails(List<BudgetRow> rows, Mailing mailing, Ledger ledger, ZoneId zone) {
    /** No login has a space, so these entries bear on no user's own mails. */
    private static String key(Budget budget) {
        return "budget " + budget.account();
    }

    private String start(LocalDate day) {
        return day.atStartOfDay(zone).toInstant().toString();
    }

    /** Those that have an owner, are in danger, and have not been warned of. */
    public List<BudgetRow> due() {
        return rows.stream()
                .filter(row ->
                        row.budget().owner() != null && row.used() != null && row.status() != BudgetRow.Status.OK)
                .filter(row -> !warned(row.budget()))
                .toList();
    }

    private boolean warned(Budget budget) {
        Instant since = Instant.parse(start(budget.since()));
        return ledger.of(key(budget)).stream()
                .map(mail -> Duration.between(Instant.parse(mail.since()), since))
                .anyMatch(apart -> apart.abs().toDays() < 2);
    }

    /** The mails that are due, or why there are none. */
    public String preview() {
        List<String> texts = new ArrayList<>();
        for (BudgetRow row : due()) {
            Mail mail = mail(row);
            String owner = Human.printable(String.valueOf(row.budget().owner()));
            texts.add("To: " + owner + "\nSubject: " + mail.subject() + "\n\n" + mail.text());
        }
        if (!texts.isEmpty()) {
            return String.join("\n", texts);
        }
        return rows.stream().anyMatch(row -> row.status() == BudgetRow.Status.UNKNOWN)
                ? "The input cannot show whether a budget's owner is due a warning.\n"
                : "No budget's owner is due a warning.\n";
    }

    public Mail mail(BudgetRow row) {
        Budget budget = row.budget();
        String state = row.status() == BudgetRow.Status.CRITICAL ? " is spent" : " is running out";
        String standing = "The account " + UsageView.standing(row) + ". Its period ends on "
                + budget.until().minusDays(1) + ", and " + Human.percent(row.periodShare()) + " of that is over.";
        long days = requireNonNullElse(row.daysGained(), 0L);
        String gain =
                days > 0 ? "Smaller requests would make it last about " + Human.count(days, "day") + " longer. " : "";
        String command = "jobeff advise -a --account " + ShellWords.quoted(budget.account()) + " --days 28";
        return new Mail(
                "The budget of " + Human.printable(budget.account()) + state,
                List.of(Block.Lines.of(standing), Block.Lines.of(gain + "This shows what to ask for: " + command)));
    }

    /** Returns the problems. */
    public List<String> send(Outbox outbox) {
        List<String> problems = new ArrayList<>();
        rows.stream()
                .filter(row -> row.budget().owner() != null && row.status() == BudgetRow.Status.UNKNOWN)
                .forEach(row -> problems.add("an owner may be due a warning, but " + UsageView.standing(row)));
        for (BudgetRow row : due()) {
            Budget budget = row.budget();
            String owner = requireNonNull(budget.owner());
            String own = owner.contains("@") ? owner : mailing.addressOf(owner);
            String address = outbox.to() != null ? outbox.to() : own;
            if (address == null) {
                problems.add(owner + " has no address; set notify.domain");
                continue;
            }
            MailSender.Receipt receipt = outbox.send(
                    mail(row), address, key(budget), start(budget.since()), start(budget.until()), Map.of());
            if (receipt.fate() != Ledger.DeliveryStatus.SENT) {
                problems.add("the mail to " + address + " may not have left: " + receipt.why());
            }
        }
        return problems;
    }
}
