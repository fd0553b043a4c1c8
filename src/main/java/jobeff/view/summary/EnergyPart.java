package jobeff.view.summary;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.report.Block;
import jobeff.report.Human;

/** The energy estimate, with what it had to assume. */
final class EnergyPart {
    private EnergyPart() {}

    /** Nothing where the settings give no power figures. */
    static List<Block> of(Totals totals) {
        if (totals.get(Sum.KWH) == null) {
            return List.of();
        }
        List<String> remarks = new ArrayList<>(
                List.of("Estimated by the Green Algorithms method (Lannelongue, Grealey and Inouye, 2021)."));
        long uncovered = totals.runs() - (long) totals.orZero(Sum.ENERGY_RUNS);
        if (uncovered > 0) {
            remarks.add("Left out: " + Human.count(uncovered, "run") + " on partitions with no power figures.");
        }
        if (totals.orZero(Sum.FULL_USE_RUNS) > 0) {
            remarks.add("Full CPU use is assumed for " + Human.count((long) totals.orZero(Sum.FULL_USE_RUNS), "run")
                    + " whose use is unknown.");
        }
        if (totals.orZero(Sum.ONE_GPU_RUNS) > 0) {
            remarks.add("One GPU is assumed for " + Human.count((long) totals.orZero(Sum.ONE_GPU_RUNS), "run")
                    + " on GPU partitions with no GPU count.");
        }
        String parts = "CPU " + Human.number(totals.orZero(Sum.CPU_KWH)) + ", GPU "
                + Human.number(totals.orZero(Sum.GPU_KWH)) + ", memory " + Human.number(totals.orZero(Sum.MEMORY_KWH))
                + ", overhead " + Human.number(totals.orZero(Sum.OVERHEAD_KWH));
        String failed = footprint(totals, Sum.FAILED_KWH, Sum.FAILED_GRAMS, Sum.FAILED_COST);
        String unneeded = footprint(totals, Sum.UNNEEDED_KWH, Sum.UNNEEDED_GRAMS, Sum.UNNEEDED_COST);
        Block card = new Block.Card(List.of(
                Block.Item.of("In all", footprint(totals, Sum.KWH, Sum.GRAMS, Sum.COST)),
                Block.Item.of("By part, in kWh", parts),
                Block.Item.of("Runs that did not succeed", failed),
                Block.Item.of("Memory asked for and not needed", unneeded)));
        return List.of(new Block.Heading("Energy"), card, new Block.Lines(remarks));
    }

    private static String footprint(Totals totals, Sum kwh, Sum grams, Sum cost) {
        return Human.number(totals.orZero(kwh)) + " kWh"
                + (totals.get(grams) == null ? "" : ", " + Human.number(totals.orZero(grams) / 1000) + " kg CO2e")
                + (totals.get(cost) == null
                        ? ""
                        : ", " + Human.fixed(totals.orZero(cost), 2) + " "
                                + requireNonNullElse(
                                        totals.common(site -> site.power().currency()), "spent") + " for electricity");
    }
}
