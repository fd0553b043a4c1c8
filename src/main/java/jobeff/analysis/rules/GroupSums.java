package jobeff.analysis.rules;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.model.Amount;
import jobeff.model.Prices;
import jobeff.model.Resource;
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

    /** The requests that some of the runs needed. Their owner may not know beforehand which runs those are. */
    final Set<Resource> needed = EnumSet.noneOf(Resource.class);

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

    void add(Run run, Diagnosis diagnosis) {
        RuleMeasures measures = new RuleMeasures(run, diagnosis, triggers);
        long submit = Amount.or(
                run.job().times().submit(),
                Amount.or(run.job().times().start(), run.id().number()));
        firstSubmit = Math.min(firstSubmit, submit);
        if (diagnosis.has(Symptom.NEEDED_TIME)) {
            needed.add(Resource.TIME);
        }
        if (diagnosis.has(Symptom.NEEDED_MEMORY)) {
            needed.add(Resource.MEMORY);
        }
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
        needed.addAll(later.needed);
    }
}
