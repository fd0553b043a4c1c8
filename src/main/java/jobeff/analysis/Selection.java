package jobeff.analysis;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.JobState;
import jobeff.model.Run;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/**
 * Which runs a command is about. An empty part selects everything.
 *
 * @param texts the values that each label may have
 */
public record Selection(
        Window window,
        Map<Field, Set<String>> texts,
        NamedJobs jobs,
        Set<JobState> states,
        Set<String> nodes,
        List<RunFilter> filters) {

    /** The runs with these texts, in a window. */
    public static Selection of(Window window, Map<Field, Set<String>> texts) {
        return new Selection(window, texts, new NamedJobs(List.of(), Map.of()), Set.of(), Set.of(), List.of());
    }

    /** Every changed copy is made here, so that a new part is listed once. */
    private Selection copy(
            Window newWindow, Map<Field, Set<String>> newTexts, NamedJobs newJobs, List<RunFilter> newFilters) {
        return new Selection(newWindow, newTexts, newJobs, states, nodes, newFilters);
    }

    public Selection withEfficiency(@Nullable Double below, @Nullable Double minWaste) {
        Selection inefficient = below == null ? this : with(RunFilter.belowEfficiency(below));
        return minWaste == null ? inefficient : inefficient.with(RunFilter.minWaste(minWaste));
    }

    /** The texts that this selection looks at. */
    public Set<Field> fields() {
        Set<Field> fields = EnumSet.noneOf(Field.class);
        fields.addAll(texts.keySet());
        filters.forEach(filter -> fields.addAll(filter.fields()));
        if (!nodes.isEmpty()) {
            fields.add(Field.NODE_LIST);
        }
        return fields;
    }

    /** The texts without which nothing can match. A workload can come from any one of its fields. */
    public Set<Field> labels() {
        Set<Field> labels = fields();
        if (labels.containsAll(Workload.FIELDS)) {
            labels.removeAll(Workload.FIELDS);
            labels.add(Field.NAME);
        }
        return labels;
    }

    /** Whether a run's labels and figures decide it. */
    public boolean decidedByRows() {
        return jobs.isEmpty() && nodes.isEmpty() && Label.cover(fields());
    }

    /** Whether it selects the run, whenever that ended. */
    public boolean picks(Run run) {
        return describes(RunRow.of(run)) && (jobs.isEmpty() || !jobs.naming(run).isEmpty());
    }

    public Selection with(RunFilter filter) {
        return withFilters(Stream.concat(filters.stream(), Stream.of(filter)));
    }

    public Selection without(RunFilter filter) {
        return withFilters(filters.stream().filter(other -> !other.equals(filter)));
    }

    private Selection withFilters(Stream<RunFilter> all) {
        return copy(window, texts, jobs, all.toList());
    }

    public Selection withWindow(Window other) {
        return copy(other, texts, jobs, filters);
    }

    public Selection withJobs(NamedJobs named) {
        return copy(window, texts, named, filters);
    }

    public Selection withText(Field field, Set<String> values) {
        Map<Field, Set<String>> all = new HashMap<>(texts);
        all.put(field, values);
        return copy(window, all, jobs, filters);
    }

    public Selection withoutText(Field field) {
        Map<Field, Set<String>> rest = new HashMap<>(texts);
        rest.remove(field);
        return copy(window, rest, jobs, filters);
    }

    /** Everything but the window and the job ids. */
    boolean describes(RunRow run) {
        return (states.isEmpty() || states.contains(run.state()))
                && (texts.isEmpty() || hasTexts(run))
                && (nodes.isEmpty() || run.run().hosts().stream().anyMatch(nodes::contains))
                && (filters.isEmpty()
                        || filters.stream().allMatch(filter -> filter.test().test(run)));
    }

    private boolean hasTexts(RunRow run) {
        for (Map.Entry<Field, Set<String>> wanted : texts.entrySet()) {
            String value = requireNonNullElse(run.text(wanted.getKey()), "");
            Set<String> allowed = wanted.getValue();
            boolean found = allowed.contains(value)
                    || switch (wanted.getKey()) {
                        case USER -> allowed.contains(requireNonNullElse(run.label(Label.UID), ""));
                        // A job that never started lists every partition that it could have used.
                        case PARTITION -> Arrays.stream(value.split(",", -1)).anyMatch(allowed::contains);
                        case ACCOUNT, QOS, CLUSTER -> allowed.stream().anyMatch(value::equalsIgnoreCase);
                        default -> false;
                    };
            if (!found) {
                return false;
            }
        }
        return true;
    }

    /** Whether it leaves out some of a cluster's jobs, whatever their time. */
    public boolean narrows() {
        return narrowsBeyondTexts() || texts.keySet().stream().anyMatch(field -> field != Field.CLUSTER);
    }

    /** What it selects, but for the window, such as "account physics; state FAILED". */
    public String inWords() {
        Map<String, Stream<String>> parts = new LinkedHashMap<>();
        parts.put(jobs.all().size() > 1 ? "jobs" : "job", jobs.all().stream().map(JobSelector::shown));
        new TreeMap<>(texts)
                .forEach((field, values) ->
                        parts.put(field.key(), values.stream().sorted()));
        parts.put("state", states.stream().map(JobState::name).sorted());
        parts.put("node", nodes.stream().sorted());
        List<String> words = new ArrayList<>();
        parts.forEach((what, all) -> {
            List<String> values = all.toList();
            if (!values.isEmpty()) {
                words.add(what + " " + String.join(", ", values.subList(0, Math.min(3, values.size())))
                        + (values.size() > 3 ? " and " + (values.size() - 3) + " more" : ""));
            }
        });
        filters.forEach(filter -> words.add(filter.words()));
        return String.join("; ", words);
    }

    public boolean narrowsBeyondTexts() {
        return !jobs.isEmpty()
                || !states.isEmpty()
                || !nodes.isEmpty()
                || filters.stream().anyMatch(filter -> !filter.byWaste());
    }
}
