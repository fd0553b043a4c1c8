package jobeff.config;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jobeff.analysis.rules.Rule;
import jobeff.model.Mailing;
import jobeff.model.Trigger;
import org.jspecify.annotations.Nullable;

/** The settings under {@code notify}. */
final class MailingReader {
    private static final String ADDRESS = "[\\w.+=%'-]+@[\\w.-]+";

    private MailingReader() {}

    static Mailing mailing(Section section) {
        section.allowing(List.of(
                "from",
                "reply_to",
                "domain",
                "addresses",
                "ledger",
                "smtp",
                "quiet_days",
                "exclude_users",
                "exclude_accounts",
                "max_mails",
                "digest",
                "texts",
                "rules"));
        Section addresses = section.section("addresses");
        Map<String, String> byUser = new HashMap<>();
        addresses
                .keys()
                .forEach(user ->
                        Optional.ofNullable(address(addresses, user)).ifPresent(address -> byUser.put(user, address)));
        String domain = section.text("domain", null);
        List<String> digest = words(section, "digest");
        if (domain != null && !domain.matches("[\\w.-]+")) {
            throw section.wrong("domain", "a domain such as example.org");
        }
        if (!digest.stream().allMatch(address -> address.matches(ADDRESS))) {
            throw section.wrong("digest", "a list of addresses");
        }
        return new Mailing(
                address(section, "from"),
                address(section, "reply_to"),
                domain,
                Map.copyOf(byUser),
                section.path("ledger"),
                smtp(section.section("smtp")),
                section.required("quiet_days", 0, Mailing.UNSET.quietDays()),
                Set.copyOf(words(section, "exclude_users")),
                Set.copyOf(words(section, "exclude_accounts")),
                (int) section.required("max_mails", 0, Mailing.UNSET.mostMails()),
                digest,
                section.path("texts"));
    }

    private static List<String> words(Section section, String key) {
        return requireNonNullElse(section.words(key), List.of());
    }

    private static @Nullable String address(Section section, String key) {
        String text = section.text(key, null);
        if (text != null && !text.matches(ADDRESS + "|[^<>@,;\\p{Cntrl}]*<" + ADDRESS + ">")) {
            throw section.wrong(key, "one address, such as support@example.org");
        }
        return text;
    }

    private static Mailing.@Nullable Smtp smtp(Section section) {
        if (section.allowing(List.of("host", "port", "starttls", "user", "password_file"))
                .keys()
                .isEmpty()) {
            return null;
        }
        String host = section.text("host", null);
        String user = section.text("user", null);
        if (host == null) {
            throw section.wrong("host", "given");
        }
        boolean starttls = section.flag("starttls", user != null || !host.matches("localhost|127(\\.\\d+){3}|::1"));
        if (user != null && !starttls) {
            throw section.wrong("starttls", "true where there is a password");
        }
        if ((user == null) != (section.path("password_file") == null)) {
            throw section.wrong("password_file", "given together with user");
        }
        return new Mailing.Smtp(
                host, (int) section.required("port", 1, 25), starttls, user, section.path("password_file"));
    }

    /** The rules of a site, cluster or partition, as changes to those that it goes by otherwise. */
    static Map<String, UnaryOperator<Trigger>> rules(Section parent, Map<String, UnaryOperator<Trigger>> base) {
        Section rules = parent.section("notify").section("rules");
        if (rules.keys().isEmpty()) {
            return base;
        }
        rules.allowing(Stream.of(Rule.values()).map(Rule::key).toList());
        Map<String, UnaryOperator<Trigger>> changes = new HashMap<>(base);
        for (Rule rule : Rule.values()) {
            UnaryOperator<Trigger> change = change(rules, rule.key());
            if (change != null) {
                changes.merge(rule.key(), change, (first, then) -> old -> then.apply(first.apply(old)));
            }
        }
        return Map.copyOf(changes);
    }

    private static @Nullable UnaryOperator<Trigger> change(Section rules, String key) {
        if (rules.isBlank(key)) {
            rules.ignore(key + " (it is empty; write off, or give percent or amount)");
        }
        if (!rules.isSection(key)) {
            int choice = rules.choice(key, "off", "on", "false", "true");
            return choice < 0 ? null : old -> new Trigger(choice % 2 == 1, old.percent(), old.amount(), old.perGpu());
        }
        Section rule = rules.section(key).allowing(List.of("percent", "amount", "per_gpu"));
        Double percent = rule.number("percent", 1, null);
        Double amount = rule.number("amount", 0.001, null);
        Double perGpu = rule.number("per_gpu", 0, null);
        return old -> new Trigger(
                true,
                percent == null ? old.percent() : percent,
                amount == null ? old.amount() : amount,
                perGpu == null ? old.perGpu() : perGpu);
    }
}
