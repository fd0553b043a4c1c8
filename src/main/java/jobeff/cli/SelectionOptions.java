package jobeff.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Glob;
import jobeff.analysis.Selection;
import jobeff.model.Failure;
import jobeff.model.JobSelector;
import jobeff.model.JobState;
import jobeff.model.Label;
import jobeff.model.Window;
import jobeff.spelling.Spelling;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whose jobs, and which. Lists are comma-separated. */
final class SelectionOptions {
    @Option(
            names = {"-u", "--user"},
            paramLabel = "LIST",
            split = ",",
            order = 20,
            description = "These users' jobs; live, yours by default.")
    List<String> users = new ArrayList<>();

    @Option(
            names = {"-a", "--all-users", "--allusers"},
            order = 21,
            description = "Everyone's jobs.")
    boolean allUsers;

    @Option(
            names = {"-A", "--account", "--accounts"},
            paramLabel = "LIST",
            split = ",",
            order = 22,
            description = "The jobs of all users in these accounts.")
    List<String> accounts = new ArrayList<>();

    @Option(
            names = {"-r", "--partition"},
            paramLabel = "LIST",
            split = ",",
            order = 23,
            hidden = true,
            description = "Only these partitions.")
    List<String> partitions = new ArrayList<>();

    @Option(
            names = {"-q", "--qos"},
            paramLabel = "LIST",
            split = ",",
            order = 24,
            hidden = true,
            description = "Only these QOS.")
    List<String> qos = new ArrayList<>();

    @Option(
            names = {"-M", "--clusters", "--cluster"},
            paramLabel = "LIST",
            split = ",",
            order = 25,
            hidden = true,
            description = "These clusters or schedds, or all.")
    List<String> clusters = new ArrayList<>();

    @Option(
            names = {"-j", "--jobs"},
            paramLabel = "LIST",
            split = ",",
            order = 26,
            hidden = true,
            description = "These jobs; an array's id takes its tasks.")
    List<String> jobs = new ArrayList<>();

    @Option(
            names = {"-s", "--state"},
            paramLabel = "LIST",
            split = ",",
            order = 27,
            description = "Only these states (FAILED, TO, ...), or all.")
    List<String> states = new ArrayList<>();

    @Option(
            names = "--not-state",
            paramLabel = "LIST",
            split = ",",
            order = 28,
            hidden = true,
            description = "Leave out these states.")
    List<String> notStates = new ArrayList<>();

    @Option(
            names = "--name",
            paramLabel = "GLOB",
            order = 29,
            hidden = true,
            description = "Only names that match, such as 'align*'.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--comment",
            paramLabel = "GLOB",
            order = 30,
            hidden = true,
            description = "Only comments that match.")
    List<String> comments = new ArrayList<>();

    @Option(
            names = "--workdir",
            paramLabel = "DIR",
            order = 31,
            hidden = true,
            description = "Only jobs run in or below this directory.")
    @Nullable
    Path workdir;

    @Option(
            names = "--min-elapsed",
            paramLabel = "TIME",
            order = 32,
            hidden = true,
            description = "Only runs at least this long, such as 5m.")
    @Nullable
    String minElapsed;

    boolean allClusters() {
        return clusters.stream().anyMatch("all"::equalsIgnoreCase);
    }

    List<JobSelector> selectors() {
        return jobs.stream()
                .map(text -> Optional.ofNullable(JobSelector.parse(text.strip()))
                        .orElseThrow(() ->
                                Failure.usage("'" + text + "' is not a job id; write 123, 123_4, 123+1 or 123.0")))
                .distinct()
                .toList();
    }

    /** {@code caller} stands in where no one is named; null leaves the users open. */
    Map<Label, Set<String>> texts(@Nullable String caller) {
        boolean unnamed = users.isEmpty() && !allUsers && accounts.isEmpty() && jobs.isEmpty();
        Map<Label, Set<String>> texts = new EnumMap<>(Label.class);
        Map.of(
                        Label.USER,
                        unnamed && caller != null ? List.of(caller) : users,
                        Label.ACCOUNT,
                        accounts,
                        Label.PARTITION,
                        partitions,
                        Label.QOS,
                        qos,
                        Label.CLUSTER,
                        allClusters() ? List.<String>of() : clusters)
                .forEach((label, values) -> {
                    if (values.stream().anyMatch(String::isBlank)) {
                        throw Failure.usage("a " + label.key() + " cannot be empty; is a shell variable unset?");
                    }
                    if (!values.isEmpty()) {
                        texts.put(
                                label,
                                values.stream().map(String::strip).collect(Collectors.toCollection(TreeSet::new)));
                    }
                });
        return texts;
    }

    Selection selection(Window window, Map<Label, Set<String>> texts, List<JobSelector> selectors) {
        Set<JobState> wanted =
                states.isEmpty() && !notStates.isEmpty() ? EnumSet.allOf(JobState.class) : states("--state", states);
        if (wanted.removeAll(states("--not-state", notStates)) && wanted.isEmpty()) {
            throw Failure.usage("--state and --not-state leave no state to show");
        }
        return new Selection(
                window,
                texts,
                selectors.stream().collect(Collectors.groupingBy(JobSelector::number)),
                wanted,
                names.isEmpty() ? null : new Glob(names),
                comments.isEmpty() ? null : new Glob(comments),
                workdir == null ? null : workdir.toAbsolutePath().normalize().toString(),
                minElapsed == null
                        ? 0
                        : Moments.duration("--min-elapsed", minElapsed).toSeconds(),
                null,
                null);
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
}
