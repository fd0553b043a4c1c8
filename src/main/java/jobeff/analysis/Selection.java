package jobeff.analysis;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.model.Job;
import jobeff.model.JobSelector;
import jobeff.model.JobState;
import jobeff.model.Label;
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
        Map<Label, Set<String>> texts,
        Map<Long, List<JobSelector>> jobs,
        Set<JobState> states,
        @Nullable Glob name,
        @Nullable Glob comment,
        @Nullable String workdir,
        long minElapsed,
        @Nullable Double belowEfficiency,
        @Nullable Double minWasteSeconds) {

    public Selection withEfficiency(@Nullable Double below, @Nullable Double minWaste) {
        return new Selection(window, texts, jobs, states, name, comment, workdir, minElapsed, below, minWaste);
    }

    /** The labels that this selection looks at. */
    public Set<Label> labels() {
        Set<Label> labels = EnumSet.noneOf(Label.class);
        labels.addAll(texts.keySet());
        if (name != null) {
            labels.add(Label.NAME);
        }
        if (comment != null) {
            labels.add(Label.COMMENT);
        }
        if (workdir != null) {
            labels.add(Label.WORKDIR);
        }
        return labels;
    }

    /** The selectors that name this job. */
    List<JobSelector> naming(Job job) {
        List<JobSelector> naming = new ArrayList<>(jobs.getOrDefault(job.id().number(), List.of()));
        naming.addAll(jobs.getOrDefault(job.rawId(), List.of()));
        naming.removeIf(selector -> !selector.matches(job));
        return naming;
    }

    /** Everything but the window and the job ids. */
    boolean describes(Run run) {
        return (states.isEmpty() || states.contains(run.state()))
                && (texts.isEmpty() || hasTexts(run))
                && (name == null || name.matches(run.label(Label.NAME)))
                && (comment == null || comment.matches(run.label(Label.COMMENT)))
                && (workdir == null || within(workdir, run.label(Label.WORKDIR)))
                && (minElapsed <= 0 || run.job().times().elapsed() >= minElapsed)
                && (belowEfficiency == null || requireNonNullElse(run.cpuEfficiency(), Double.NaN) < belowEfficiency)
                && (minWasteSeconds == null || requireNonNullElse(run.cpuWaste(), Double.NaN) >= minWasteSeconds);
    }

    private boolean hasTexts(Run run) {
        for (Map.Entry<Label, Set<String>> wanted : texts.entrySet()) {
            String value = requireNonNullElse(run.label(wanted.getKey()), "");
            Set<String> allowed = wanted.getValue();
            boolean found = allowed.contains(value)
                    || switch (wanted.getKey()) {
                        case USER -> allowed.contains(requireNonNullElse(run.label(Label.UID), ""));
                        // A job that never started lists every partition that it could have used.
                        case PARTITION -> Arrays.stream(value.split(",", -1)).anyMatch(allowed::contains);
                        case ACCOUNT, QOS, CLUSTER -> allowed.stream().anyMatch(value::equalsIgnoreCase);
                        case UID, GROUP, NAME, COMMENT, WORKDIR, NODE_LIST -> false;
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
}
