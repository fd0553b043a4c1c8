package jobeff.analysis;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunRow;
import jobeff.model.Dialect;
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.Note;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/** Applies a selection, and counts what the scan saw, to explain an empty or doubtful answer. */
public final class ScanStatistics {
    private final Set<JobSelector> found = new HashSet<>();
    private final Set<String> clusters = new TreeSet<>();
    private final Set<String> unknownPartitions = new TreeSet<>();
    private final Set<String> whyCpuUncertain = new TreeSet<>();
    private final Set<String> someUsers = new TreeSet<>();
    private final Set<String> selectedUsers = new HashSet<>();
    private final Set<Field> recorded = EnumSet.noneOf(Field.class);
    private @Nullable Set<Field> unrecorded;
    private @Nullable String lastCluster;
    private @Nullable Dialect dialect;
    private boolean cutRanges;
    private long seen;
    private long selected;
    private long dated;
    private long undated;
    private long orphanSteps;
    private long earliestEnd = Long.MAX_VALUE;
    private long latestEnd = UNKNOWN;

    boolean admits(RunRow run, Selection selection) {
        seen++;
        dialect = run.dialect();
        noteOwner(run);
        if (selected == 0) {
            unrecorded = unrecorded == null ? selection.labels() : unrecorded;
            if (!unrecorded.isEmpty()) {
                unrecorded.removeIf(field -> run.text(field) != null && recorded.add(field));
            }
        }
        if (!selection.jobs().isEmpty()) {
            List<JobSelector> naming = selection.jobs().naming(run.run());
            found.addAll(naming);
            if (naming.isEmpty()) {
                return false;
            }
        }
        if (!selection.describes(run) || !inWindow(run, selection.window())) {
            return false;
        }
        selected++;
        cutRanges |= run.has(Note.TASKS_LOWER_BOUND);
        if (selectedUsers.size() < 2 && run.label(Label.USER) != null) {
            selectedUsers.add(run.label(Label.USER));
        }
        if (run.counted()) {
            noteCounted(run);
        }
        return true;
    }

    private void noteOwner(RunRow run) {
        String cluster = run.label(Label.CLUSTER);
        if (cluster != null && !cluster.equals(lastCluster)) {
            clusters.add(cluster);
            lastCluster = cluster;
        }
        if (someUsers.size() < 2 && run.label(Label.USER) != null) {
            someUsers.add(run.label(Label.USER));
        }
    }

    private void noteCounted(RunRow run) {
        if (run.has(Note.CPU_LOWER_BOUND)) {
            whyCpuUncertain.add(run.dialect().wording().whyCpuUncertain());
        }
        if (!run.site().partitions().isEmpty() && run.partition() == null && run.label(Label.PARTITION) != null) {
            unknownPartitions.add(run.label(Label.PARTITION));
        }
        long end = run.amount(Figure.END);
        if (known(end)) {
            earliestEnd = Math.min(earliestEnd, end);
            latestEnd = Math.max(latestEnd, end);
        }
    }

    private boolean inWindow(RunRow run, Window window) {
        if (window.open()) {
            return true;
        }
        long submit = run.amount(Figure.SUBMIT);
        if (!run.state().finished()) {
            return window.endsAfter(submit);
        }
        long end = run.amount(Figure.PLACED_AT);
        dated += known(end) ? 1 : 0;
        undated += known(end) ? 0 : 1;
        return known(end) && window.contains(end);
    }

    /** The scheduler of some run that was seen. */
    public @Nullable Dialect dialect() {
        return dialect;
    }

    void orphans(long steps) {
        orphanSteps += steps;
    }

    void merge(ScanStatistics later) {
        found.addAll(later.found);
        clusters.addAll(later.clusters);
        unknownPartitions.addAll(later.unknownPartitions);
        someUsers.addAll(later.someUsers);
        whyCpuUncertain.addAll(later.whyCpuUncertain);
        selectedUsers.addAll(later.selectedUsers);
        recorded.addAll(later.recorded);
        seen += later.seen;
        cutRanges |= later.cutRanges;
        dialect = dialect == null ? later.dialect : dialect;
        selected += later.selected;
        dated += later.dated;
        undated += later.undated;
        orphanSteps += later.orphanSteps;
        earliestEnd = Math.min(earliestEnd, later.earliestEnd);
        latestEnd = Math.max(latestEnd, later.latestEnd);
    }

    public boolean found(JobSelector job) {
        return found.contains(job);
    }

    public Set<String> clusters() {
        return clusters;
    }

    public Set<String> unknownPartitions() {
        return unknownPartitions;
    }

    /** Whether there were runs, and all of them this user's. */
    public boolean onlyOf(String user) {
        return someUsers.equals(Set.of(user));
    }

    /** The user of all the runs that were read, if they have just one. */
    public @Nullable String onlyUser() {
        return someUsers.size() == 1 ? someUsers.iterator().next() : null;
    }

    /** Among all the runs that were read, selected or not. */
    public boolean sawSeveralUsers() {
        return someUsers.size() > 1;
    }

    public boolean severalUsers() {
        return selectedUsers.size() > 1;
    }

    /** Whether any run had a label that the selection looks at. Only kept up while nothing is selected. */
    public boolean recorded(Field label) {
        return recorded.contains(label);
    }

    public long seen() {
        return seen;
    }

    public long selected() {
        return selected;
    }

    /** Finished runs that a window could be applied to. */
    public long dated() {
        return dated;
    }

    public long undated() {
        return undated;
    }

    public long orphanSteps() {
        return orphanSteps;
    }

    /** The smallest window that holds every selected run's end. */
    public Window span() {
        return known(latestEnd)
                ? new Window(Instant.ofEpochSecond(earliestEnd), Instant.ofEpochSecond(latestEnd + 1))
                : Window.OPEN;
    }

    /** Whether a selected range of tasks was cut short, so that counts of tasks are lower bounds. */
    public boolean cutRanges() {
        return cutRanges;
    }

    /** The causes of the selected runs' lower bounds, by their schedulers. */
    public Set<String> whyCpuUncertain() {
        return whyCpuUncertain;
    }
}
