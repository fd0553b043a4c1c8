package jobeff.model;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** What a site charges for an hour of each resource. A resource with no price is free, unless none has one. */
public record Prices(
        @Nullable String currency,
        @Nullable Double coreHour,
        @Nullable Double gpuHour,
        @Nullable Double gibHour,
        @Nullable Double billingHour) {
    public static final Prices NONE = new Prices(null, null, null, null, null);

    public boolean given() {
        return coreHour != null || gpuHour != null || gibHour != null || billingHour != null;
    }

    /** Each price, or the other's where this has none. */
    public Prices or(Prices other) {
        return new Prices(
                currency == null ? other.currency : currency,
                coreHour == null ? other.coreHour : coreHour,
                gpuHour == null ? other.gpuHour : gpuHour,
                gibHour == null ? other.gibHour : gibHour,
                billingHour == null ? other.billingHour : billingHour);
    }

    /** Unknown if anything that has a price is. */
    public @Nullable Double cost(Run.Held held) {
        double cost = part(coreHour, held.coreSeconds())
                + part(gpuHour, held.gpuSeconds())
                + part(gibHour, held.memoryGibSeconds())
                + part(billingHour, held.billingSeconds());
        return given() && !Double.isNaN(cost) ? cost : null;
    }

    /** Over the parts whose use is known. Billing units are not used, so they go by the idle share of the GPUs or, with none, of the cores. */
    public @Nullable Double wasted(Run run) {
        if (!given()) {
            return null;
        }
        boolean gpus = run.job().allocated().gpus() > 0;
        Double idle = gpus
                ? Amount.ratio(run.gpuWaste(), run.held().gpuSeconds())
                : Amount.ratio(run.cpuWaste(), run.held().coreSeconds());
        Double billed = run.held().billingSeconds();
        return known(
                run.cpuWaste(),
                gpus ? run.gpuWaste() : null,
                run.memoryWaste(),
                idle == null || billed == null ? null : idle * billed);
    }

    /** The price of those amounts, in resource-seconds, that have one and are known. */
    public @Nullable Double known(
            @Nullable Double cores, @Nullable Double gpus, @Nullable Double gib, @Nullable Double billing) {
        @Nullable Double[] prices = {coreHour, gpuHour, gibHour, billingHour};
        @Nullable Double[] amounts = {cores, gpus, gib, billing};
        Double sum = null;
        for (int index = 0; index < prices.length; index++) {
            if (prices[index] != null && amounts[index] != null) {
                sum = requireNonNullElse(sum, 0.0) + part(prices[index], amounts[index]);
            }
        }
        return sum;
    }

    private static double part(@Nullable Double price, @Nullable Double seconds) {
        return price == null || price == 0 ? 0 : seconds == null ? Double.NaN : price * seconds / 3600;
    }
}
