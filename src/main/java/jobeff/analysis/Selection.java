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
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.JobState;
import jobeff.model.Run;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/**
 * Which runs a command is about. Empty lists and null parts select everything.
 *
 * @param texts the values that each label may have
 * @param belowEfficiency keeps runs with a known CPU efficiency under this fraction
 */
public record Selection(
        Window window,
        Map<Field, Set<String>> texts,
        NamedJobs jobs,
        Set<JobState> states,
        @Nullable Glob name,
        @Nullable Glob comment,
        @Nullable String workdir,
        Set<String> nodes,
        long minElapsed,
        @Nullable Double belowEfficiency,
        @Nullable Double minWasteSeconds) {

    public Selection withEfficiency(@Nullable Double below, @Nullable Double minWaste) {
        return new Selection(window, texts, jobs, states, name, comment, workdir, nodes, minElapsed, below, minWaste);
    }

    /** The texts that this selection looks at. */
    public Set<Field> fields() {
        Set<Field> fields = EnumSet.noneOf(Field.class);
        fields.addAll(texts.keySet());
        if (name != null) {
            fields.add(Field.NAME);
        }
        if (comment != null) {
            fields.add(Field.COMMENT);
        }
        if (workdir != null) {
            fields.add(Field.WORKDIR);
        }
        if (!nodes.isEmpty()) {
            fields.add(Field.NODE_LIST);
        }
        return fields;
    }

    public Selection withWindow(Window other) {
        return new Selection(
                other,
                texts,
                jobs,
                states,
                name,
                comment,
                workdir,
                nodes,
                minElapsed,
                belowEfficiency,
                minWasteSeconds);
    }

    public Selection withJobs(NamedJobs named) {
        return new Selection(
                window,
                texts,
                named,
                states,
                name,
                comment,
                workdir,
                nodes,
                minElapsed,
                belowEfficiency,
                minWasteSeconds);
    }

    public Selection withoutText(Field field) {
        Map<Field, Set<String>> rest = new HashMap<>(texts);
        rest.remove(field);
        return new Selection(
                window,
                rest,
                jobs,
                states,
                name,
                comment,
                workdir,
                nodes,
                minElapsed,
                belowEfficiency,
                minWasteSeconds);
    }

    /** Everything but the window and the job ids. */
    boolean describes(Run run) {
        return (states.isEmpty() || states.contains(run.state()))
                && (texts.isEmpty() || hasTexts(run))
                && (name == null || name.matches(run.text(Field.NAME)))
                && (comment == null || comment.matches(run.text(Field.COMMENT)))
                && (workdir == null || within(workdir, run.text(Field.WORKDIR)))
                && (nodes.isEmpty() || run.hosts().stream().anyMatch(nodes::contains))
                && (minElapsed <= 0 || run.job().elapsed() >= minElapsed)
                && (belowEfficiency == null || requireNonNullElse(run.cpuEfficiency(), Double.NaN) < belowEfficiency)
                && (minWasteSeconds == null || requireNonNullElse(run.cpuWaste(), Double.NaN) >= minWasteSeconds);
    }

    private boolean hasTexts(Run run) {
        for (Map.Entry<Field, Set<String>> wanted : texts.entrySet()) {
            String value = requireNonNullElse(run.text(wanted.getKey()), "");
            Set<String> allowed = wanted.getValue();
            boolean found = allowed.contains(value)
                    || switch (wanted.getKey()) {
                        case USER -> allowed.contains(requireNonNullElse(run.text(Field.UID), ""));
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

    private static boolean within(String directory, @Nullable String path) {
        return path != null && (path + "/").startsWith(directory.endsWith("/") ? directory : directory + "/");
    }

    /** The runs with these texts, in a window. */
    public static Selection of(Window window, Map<Field, Set<String>> texts) {
        return new Selection(
                window, texts, new NamedJobs(List.of(), Map.of()), Set.of(), null, null, null, Set.of(), 0, null, null);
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
        if (name != null
                || comment != null
                || workdir != null
                || minElapsed > 0
                || belowEfficiency != null
                || minWasteSeconds != null) {
            words.add("selected runs only");
        }
        return String.join("; ", words);
    }

    public boolean narrowsBeyondTexts() {
        return !jobs.isEmpty()
                || !states.isEmpty()
                || minElapsed > 0
                || name != null
                || comment != null
                || workdir != null
                || !nodes.isEmpty();
    }
}
