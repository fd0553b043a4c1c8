package jobeff.analysis.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.EnumMap;
import java.util.Map;
import jobeff.model.Amount;
import jobeff.model.Prices;
import jobeff.model.Run;
import jobeff.model.Site;
import jobeff.model.Trigger;

/** How far the runs of one {@link RunGroup} break each rule. */
final class GroupSums {
    private static final Rule[] RULES = Rule.values();

    final Site site;
    final Prices prices;
    final Map<Rule, Trigger> triggers;
    final Map<Rule, Extent> extents = new EnumMap<>(Rule.class);
    final Map<Rule, Latest> latest = new EnumMap<>(Rule.class);
    long firstSubmit = Long.MAX_VALUE;
    private double mostOfLimit;
    private double mostOfMemory;

    /** The runs that were submitted last. */
    record Latest(long submit, Extent extent) {
        Latest plus(Latest other) {
            return submit == other.submit
                    ? new Latest(submit, extent.plus(other.extent))
                    : submit > other.submit ? this : other;
        }
    }

    GroupSums(Run run, Map<Rule, Trigger> triggers) {
        site = run.site();
        prices = run.prices();
        this.triggers = triggers;
    }

    static Map<Rule, Trigger> triggersOf(Run run) {
        Map<Rule, Trigger> triggers = new EnumMap<>(Rule.class);
        for (Rule rule : RULES) {
            triggers.put(rule, run.site().trigger(rule.key(), rule.usual(), run.partition()));
        }
        return triggers;
    }

    Trigger trigger(Rule rule) {
        return requireNonNull(triggers.get(rule));
    }

    void add(Run run) {
        RuleMeasures measures = new RuleMeasures(run, triggers);
        long submit = Amount.or(
                run.job().times().submit(),
                Amount.or(run.job().times().start(), run.id().number()));
        firstSubmit = Math.min(firstSubmit, submit);
        if (!run.didNoWork()) {
            mostOfLimit = Math.max(mostOfLimit, requireNonNullElse(run.timeEfficiency(), 0.0));
        }
        mostOfMemory = Math.max(mostOfMemory, requireNonNullElse(run.memoryEfficiency(), 0.0));
        for (Rule rule : RULES) {
            Extent extent = rule.measure(measures);
            if (extent != null) {
                extents.merge(rule, extent, Extent::plus);
                // A job that still runs can still be saved, whatever was submitted after it.
                latest.merge(rule, new Latest(run.counted() ? submit : Long.MAX_VALUE, extent), Latest::plus);
            }
        }
    }

    void merge(GroupSums later) {
        later.extents.forEach((rule, extent) -> extents.merge(rule, extent, Extent::plus));
        later.latest.forEach((rule, last) -> latest.merge(rule, last, Latest::plus));
        firstSubmit = Math.min(firstSubmit, later.firstSubmit);
        mostOfLimit = Math.max(mostOfLimit, later.mostOfLimit);
        mostOfMemory = Math.max(mostOfMemory, later.mostOfMemory);
    }

    /** Whether some of the runs needed the request that the others left unused. Their owner may not know beforehand which. */
    boolean needed(Rule rule) {
        return (rule.remedy() == Rule.Remedy.TIME && mostOfLimit > 0.5)
                || (rule.remedy() == Rule.Remedy.MEMORY && mostOfMemory > 0.7);
    }
}
