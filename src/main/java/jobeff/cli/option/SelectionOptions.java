package jobeff.cli.option;

import static jobeff.cli.option.Options.Listed.RARE;
import static jobeff.cli.option.Options.Listed.USUAL;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Glob;
import jobeff.analysis.NamedJobs;
import jobeff.analysis.RunFilter;
import jobeff.analysis.Selection;
import jobeff.cli.source.Schedulers;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.JobState;
import jobeff.model.Window;
import jobeff.source.workflow.WorkflowEngines;
import jobeff.spelling.Spelling;
import org.jspecify.annotations.Nullable;

/** Whose jobs, and which. Lists are comma-separated. */
public final class SelectionOptions extends Options {
    public final List<String> users = list(USUAL, "-u --user", "LIST", "Only these users' jobs.");
    public final Option<Boolean> allUsers =
            flag(USUAL, "-a --all-users --allusers", "Everyone's jobs, not only yours.");
    public final List<String> accounts =
            list(USUAL, "-A --account --accounts", "LIST", "The jobs of all users in these accounts.");
    public final List<String> partitions = list(RARE, "-r --partition", "LIST", "Only these partitions.");
    public final List<String> qos = list(RARE, "-q --qos", "LIST", "Only these QOS.");
    public final List<String> clusters =
            list(RARE, "-M --clusters --cluster", "LIST", "These clusters or schedds, or all.");
    public final List<String> jobs = list(RARE, "-j --jobs", "LIST", "These jobs; an array's id takes its tasks.");
    public final List<String> states =
            list(USUAL, "-s --state", "LIST", "Only these states (FAILED, TO, ...), or all.");
    public final List<String> notStates = list(RARE, "--not-state", "LIST", "Leave out these states.");
    public final List<String> names = repeated(RARE, "--name", "GLOB", "Only names that match, such as 'align*'.");
    public final List<String> workloads =
            repeated(RARE, "--workload", "NAME", "Only this workload, such as 'align_s#'.");
    public final List<String> comments = repeated(RARE, "--comment", "GLOB", "Only comments that match.");
    public final Option<Path> workdir =
            value(RARE, "--workdir", "DIR", Path.class, "Only jobs run in or below this directory.");
    public final List<String> nodes =
            repeated(RARE, "--node", "HOSTLIST", "Only runs on these nodes, such as n[01-04],g1.");
    public final Option<String> minElapsed =
            text(RARE, "--min-elapsed", "TIME", "Only runs at least this long, such as 5m.");

    /** Those of the jobs that are named as a workflow engine's records show them, such as trim/S1. */
    public final Set<String> tasks = new HashSet<>();

    public boolean allClusters() {
        return clusters.stream().anyMatch("all"::equalsIgnoreCase);
    }

    public List<JobSelector> selectors() {
        return jobs.stream().map(text -> selector(text.strip())).distinct().toList();
    }

    private JobSelector selector(String text) {
        JobSelector scheduled = Schedulers.selector(text);
        if (scheduled != null) {
            return scheduled;
        }
        if (tasks.contains(text) || WorkflowEngines.isHash(text)) {
            return WorkflowEngines.selector(text);
        }
        throw Failure.usage("'" + text + "' is not a job id; write 123, 123_4, 123+1 or 123.0");
    }

    /** {@code caller} stands in where no one is named; null leaves the users open. */
    public Map<Field, Set<String>> texts(@Nullable String caller) {
        boolean unnamed = users.isEmpty() && !allUsers.given() && accounts.isEmpty() && jobs.isEmpty();
        Map<Field, Set<String>> texts = new EnumMap<>(Field.class);
        select(texts, Field.USER, unnamed && caller != null ? List.of(caller) : users);
        select(texts, Field.ACCOUNT, accounts);
        select(texts, Field.PARTITION, partitions);
        select(texts, Field.QOS, qos);
        select(texts, Field.CLUSTER, allClusters() ? List.of() : clusters);
        return texts;
    }

    private static void select(Map<Field, Set<String>> texts, Field label, List<String> values) {
        if (values.stream().anyMatch(String::isBlank)) {
            throw Failure.usage("a " + label.key() + " cannot be empty; is a shell variable unset?");
        }
        if (!values.isEmpty()) {
            texts.put(label, values.stream().map(String::strip).collect(Collectors.toCollection(TreeSet::new)));
        }
    }

    public Selection selection(Window window, Map<Field, Set<String>> texts, List<JobSelector> selectors) {
        Set<JobState> wanted =
                states.isEmpty() && !notStates.isEmpty() ? EnumSet.allOf(JobState.class) : states("--state", states);
        if (wanted.removeAll(states("--not-state", notStates)) && wanted.isEmpty()) {
            throw Failure.usage("--state and --not-state leave no state to show");
        }
        return new Selection(window, texts, new NamedJobs(selectors, Map.of()), wanted, hosts(), filters());
    }

    private List<RunFilter> filters() {
        List<RunFilter> filters = new ArrayList<>();
        if (!names.isEmpty()) {
            filters.add(RunFilter.matching(Field.NAME, new Glob(names)));
        }
        if (!workloads.isEmpty()) {
            filters.add(RunFilter.workloads(workloads));
        }
        if (!comments.isEmpty()) {
            filters.add(RunFilter.matching(Field.COMMENT, new Glob(comments)));
        }
        Path directory = workdir.get();
        if (directory != null) {
            filters.add(RunFilter.workdir(directory.toAbsolutePath().normalize().toString()));
        }
        long shortest = minElapsed.given()
                ? TimeArguments.duration("--min-elapsed", minElapsed.or("")).toSeconds()
                : 0;
        if (shortest > 0) {
            filters.add(RunFilter.minElapsed(shortest));
        }
        return filters;
    }

    public Set<String> hosts() {
        Set<String> hosts = new HashSet<>();
        for (String list : nodes) {
            List<String> named = Schedulers.ALL.get(0).dialect().hosts(list.replace(" ", ""));
            if (named.isEmpty()) {
                throw Failure.usage(
                        "--node '" + list + "' is not a list of at most 100,000 hosts; write n1,n2 or r[1-4]n[01-32]");
            }
            hosts.addAll(named);
        }
        return hosts;
    }

    static Set<JobState> states(String option, List<String> names) {
        Set<JobState> states = EnumSet.noneOf(JobState.class);
        for (String name : names) {
            JobState state = JobState.named(name.strip());
            if (state == null && !name.equalsIgnoreCase("all")) {
                throw Failure.usage(option + " '" + name + "' is not a state"
                        + Spelling.suggest(
                                name,
                                Stream.of(JobState.values())
                                        .map(JobState::shown)
                                        .filter(Objects::nonNull)
                                        .toList())
                        + "; use names or codes such as COMPLETED, F, TO, OOM, or all");
            }
            states.addAll(state == null ? EnumSet.allOf(JobState.class) : EnumSet.of(state));
        }
        return states;
    }

    public boolean namesUnfinishedState() {
        return states("--state", states).stream().anyMatch(state -> !state.finished());
    }

    /** Slurm's squeue lists held jobs as PENDING, so that state takes them in, unless they are left out by name. */
    public Selection withHeldAsPending(Selection selected) {
        if (!states("--state", states).contains(JobState.PENDING)
                || states("--not-state", notStates).contains(JobState.HELD)) {
            return selected;
        }
        Set<JobState> wanted = EnumSet.of(JobState.HELD);
        wanted.addAll(selected.states());
        return new Selection(
                selected.window(), selected.texts(), selected.jobs(), wanted, selected.nodes(), selected.filters());
    }
}
