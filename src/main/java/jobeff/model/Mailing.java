package jobeff.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How {@code notify} writes to users.
 *
 * @param texts a directory of the site's own words
 * @param smtp null for the system's sendmail
 */
public record Mailing(
        @Nullable String from,
        @Nullable String replyTo,
        @Nullable String domain,
        Map<String, String> addresses,
        @Nullable Path ledger,
        @Nullable Smtp smtp,
        double quietDays,
        Set<String> excludedUsers,
        Set<String> excludedAccounts,
        int mostMails,
        List<String> digest,
        @Nullable Path texts) {
    public static final Mailing UNSET =
            new Mailing(null, null, null, Map.of(), null, null, 14, Set.of(), Set.of(), 50, List.of(), null);

    public static final Mailing EXAMPLE = new Mailing(
            "support@example.org",
            null,
            "example.org",
            Map.of(),
            null,
            null,
            UNSET.quietDays,
            Set.of(),
            Set.of(),
            UNSET.mostMails,
            List.of(),
            null);

    /** A server, and how to log in to it. */
    public record Smtp(
            String host,
            int port,
            boolean starttls,
            @Nullable String user,
            @Nullable Path passwordFile) {}

    /** Null where the user's name cannot safely be part of one. */
    public @Nullable String addressOf(String user) {
        return addresses.containsKey(user)
                ? addresses.get(user)
                : domain != null && user.matches("(?!\\d+$)\\w+([.-]\\w+)*") ? user + "@" + domain : null;
    }
}
