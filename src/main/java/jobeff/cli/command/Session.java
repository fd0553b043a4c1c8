package jobeff.cli.command;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import jobeff.analysis.Runs;
import jobeff.analysis.Scan;
import jobeff.analysis.Selection;
import jobeff.analysis.Tally;
import jobeff.analysis.rollup.RunTableBuilder;
import jobeff.cli.Environment;
import jobeff.cli.Schedulers;
import jobeff.model.Failure;
import jobeff.model.JobSelector;
import jobeff.model.JobState;
import jobeff.model.Label;
import jobeff.model.Settings;
import jobeff.model.Site;
import jobeff.model.Warning;
import jobeff.model.Window;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import jobeff.source.Query;
import jobeff.source.demo.DemoCluster;
import org.jspecify.annotations.Nullable;

/** One command's way from its options to its runs, and what went wrong on the way. */
final class Session {
    private final Environment environment;
    private final Subcommand options;
    private final Diagnostics diagnostics = new Diagnostics();
    private final List<String> errors = new ArrayList<>();
    private final ZoneId zone;
    private final Instant now;
    private final Settings settings;
    private final Window window;
    private final Query query;
    private final Selection selection;
    private final JobSource source;
    private Site site;
    private @Nullable String emptiness;

    /** {@code labels} are the texts that the command shows or groups by. */
    Session(Environment environment, Subcommand options, Set<Label> labels, Set<Query.Need> needs) {
        this.environment = environment;
        this.options = options;
        boolean live = options.source.live();
        boolean queue = needs.contains(Query.Need.QUEUE);
        List<JobSelector> jobs = options.selection.selectors();
        zone = options.source.zone(environment);
        now = options.source.demo.given()
                ? DemoCluster.NOW.minusSeconds(1)
                : environment.clock().instant().truncatedTo(ChronoUnit.SECONDS);
        window = options.window.window(
                now.atZone(zone), !queue && jobs.isEmpty() && (live || options.source.demo.given()));
        Map<Label, Set<String>> texts = options.selection.texts(live && !queue ? environment.user() : null);
        Map<Label, Set<String>> filtered = new EnumMap<>(Label.class);
        filtered.putAll(texts);
        // A live source asks only the clusters named, and a schedd can answer under a longer name.
        filtered.keySet().removeIf(label -> live && label == Label.CLUSTER);
        selection = options.selection.selection(window, filtered, jobs);
        Set<Label> read = EnumSet.of(Label.CLUSTER, Label.USER, Label.PARTITION);
        read.addAll(labels);
        read.addAll(selection.labels());
        if (texts.containsKey(Label.USER)) {
            read.add(Label.UID);
        }
        Set<Query.Need> all = new HashSet<>(needs);
        if (!options.selection.states.isEmpty() && selection.states().contains(JobState.CANCELLED)) {
            all.add(Query.Need.NEVER_ELIGIBLE);
        }
        query = new Query(window, texts, options.selection.allClusters(), jobs, read, all);
        settings = options.source.settings(environment, diagnostics);
        site = settings.general();
        source = Schedulers.source(options, environment, zone, settings, now);
    }

    Runs read() {
        return read(selection);
    }

    Runs read(Selection narrowed) {
        RunTableBuilder builder = new RunTableBuilder();
        source.read(query, builder, diagnostics);
        return new Runs(builder.build(settings), narrowed);
    }

    /** The command's main pass over the runs, after which it is known what is missing from them. */
    <T extends Tally<T>> Scan<T> scan(Runs runs, Supplier<T> tallies, Set<JobSelector> mayBeMissing) {
        Scan<T> scan = runs.scan(tallies);
        Set<String> clusters = scan.coverage().clusters();
        site = clusters.size() == 1 ? settings.of(clusters.iterator().next()) : settings.general();
        Doubts doubts = new Doubts(scan, query, options.source.live(), environment.user(), diagnostics);
        doubts.report();
        List<JobSelector> missing =
                query.jobs().stream().filter(job -> !scan.coverage().found(job)).toList();
        if (!mayBeMissing.containsAll(missing)) {
            errors.add(doubts.notFound(missing));
        } else if (!missing.isEmpty()) {
            diagnostics.gap("job-not-found", doubts.notFound(missing));
        }
        if (!errors.isEmpty() && scan.coverage().selected() == 0) {
            diagnostics.warnings().stream()
                    .filter(warning -> warning.incomplete() && !options.general.quiet.given())
                    .forEach(warning -> environment.say("warning: " + warning.message()));
            throw Failure.of(errors.get(0));
        }
        emptiness = scan.coverage().selected() == 0 && !query.needs(Query.Need.QUEUE)
                ? doubts.nothingMatched(selection, zone)
                : null;
        return scan;
    }

    <T extends Tally<T>> Scan<T> scan(Runs runs, Supplier<T> tallies) {
        return scan(runs, tallies, Set.of());
    }

    /** Says why the output has no rows, unless that is known already. */
    void explainEmptiness(String why) {
        emptiness = requireNonNullElse(emptiness, why);
    }

    /** Prints the warnings, and returns the exit status. */
    int finish() {
        return finish(false);
    }

    /** With {@code onlyTrouble}, says nothing unless the answer is incomplete, so that cron sends no mail. */
    int finish(boolean onlyTrouble) {
        List<Warning> warnings = diagnostics.warnings();
        if (!options.general.quiet.given()) {
            warnings.stream()
                    .filter(warning -> warning.incomplete() || !onlyTrouble)
                    .forEach(warning -> environment.say("warning: " + warning.message()));
            if (emptiness != null && !onlyTrouble) {
                environment.say(emptiness);
            }
        }
        if (options.general.strict.given() && warnings.stream().anyMatch(Warning::incomplete)) {
            errors.add("the answer is incomplete, and --strict is set");
        }
        errors.forEach(environment::say);
        return errors.isEmpty() ? 0 : 1;
    }

    /** The window's end or, where it has none, the end of the last run. */
    Instant stamp(Scan<?> scan) {
        return requireNonNullElse(
                window.until(), requireNonNullElse(scan.coverage().span().until(), now));
    }

    Map<String, Double> priorities() {
        return source.priorities(diagnostics);
    }

    Environment environment() {
        return environment;
    }

    Diagnostics diagnostics() {
        return diagnostics;
    }

    Selection selection() {
        return selection;
    }

    ZoneId zone() {
        return zone;
    }

    Instant now() {
        return now;
    }

    Window window() {
        return window;
    }

    /** The settings of the one cluster that was read, or else the general ones. */
    Site site() {
        return site;
    }
}
