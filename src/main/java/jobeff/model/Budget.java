package jobeff.model;

import java.time.LocalDate;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What an account may use from one day until the start of another.
 *
 * @param amount in hours, or in money
 * @param owner who is told when it is running out
 */
public record Budget(
        String account,
        Allowance unit,
        double amount,
        LocalDate since,
        LocalDate until,
        @Nullable String owner) {
    /** What it is counted in. The key is that of the settings. */
    public enum Allowance {
        CORE_HOURS,
        GPU_HOURS,
        BILLING_HOURS,
        COST;

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
