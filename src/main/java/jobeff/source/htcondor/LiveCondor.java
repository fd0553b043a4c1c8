package jobeff.source.htcondor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.source.CommandRunner;
import jobeff.source.Diagnostics;
import jobeff.source.LiveSource;
import jobeff.source.Query;
import jobeff.source.WatchedSink;

/** A live pool. Each schedd is asked by name, because {@code -global} can hide that one did not answer. */
final class LiveCondor implements LiveSource {
    /** No escape is safe in a ClassAd string on a command line, so any other name is filtered after reading. */
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w.@-]*");

    private static final String LOCAL = "";
    private static final int MOST_JOBS_IN_A_CONSTRAINT = 500;

    private final CommandRunner runner;

    LiveCondor(CommandRunner runner) {
        this.runner = runner;
    }

    @Override
    public void read(Query query, EntrySink sink, Diagnostics diagnostics) {
        boolean queueOnly = query.needs(Query.Need.QUEUE);
        List<String> failures = new ArrayList<>();
        EntrySink queued = query.needs(Query.Need.RUNNING_USE) && !queueOnly
                ? sink.changing(new Machines(runner)::explained)
                : sink;
        int asked = 0;
        for (String schedd : schedds(query)) {
            // The queue comes first, so that a job which leaves it meanwhile is found in the history.
            ask(
                    schedd,
                    "queue",
                    List.of("condor_q", "-allusers"),
                    constraint(query),
                    query,
                    queued,
                    diagnostics,
                    failures);
            if (!queueOnly) {

                if (ask(
                        schedd,
                        "history",
                        List.of("condor_history"),
                        constraint(query) + ended(query.window()),
                        query,
                        sink,
                        diagnostics,
                        failures)) {
                    checkReach(schedd, query, diagnostics);
                }
            }
            asked += queueOnly ? 1 : 2;
        }
        if (failures.size() == asked) {
            throw Failure.of(failures.get(0));
        }
        failures.forEach(failure -> diagnostics.warn(WarningCode.SCHEDULER_DOWN, failure));
    }

    private Collection<String> schedds(Query query) {
        Set<String> named = query.wanted(Field.CLUSTER);
        for (String name : named) {
            if (!PLAIN_NAME.matcher(name).matches()) {
                throw Failure.usage(
                        Diagnostics.quote(name) + " is not a schedd's name; condor_status -schedd lists them");
            }
        }
        if (!query.allClusters() && !(named.isEmpty() && query.needs(Query.Need.QUEUE))) {
            return named.isEmpty() ? List.of(LOCAL) : named;
        }
        Set<String> listed = new TreeSet<>();
        CommandRunner.Exit result = runner.run(
                List.of("condor_status", "-schedd", "-af", "Name"),
                Map.of(),
                input -> new String(input.readNBytes(1 << 20), UTF_8)
                        .lines()
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .forEach(listed::add));
        if (result.status() != 0 || listed.isEmpty()) {
            throw Failure.of(
                    result.status() == 0
                            ? "the collector lists no schedd"
                            : "the collector did not answer, so the schedds are unknown: " + result.complaint());
        }
        return listed;
    }

    private boolean ask(
            String schedd,
            String what,
            List<String> program,
            String constraint,
            Query query,
            EntrySink sink,
            Diagnostics diagnostics,
            List<String> failures) {
        List<String> command = command(
                program,
                schedd,
                constraint,
                "-json",
                "-attributes",
                Attribute.projection(query.fields().contains(Field.SUBMIT_LINE)));
        Diagnostics own = new Diagnostics();
        String why;
        try {
            CommandRunner.Exit result =
                    runner.run(command, Map.of(), input -> input.readAs(new CondorJson(), query, sink, own));
            if (result.status() == 0) {
                diagnostics.absorb(own, 0);
                return true;
            }
            why = result.complaint();
        } catch (Failure failure) {
            why = failure.text();
        }
        failures.add(describe(schedd) + " did not answer, so its " + what + " is missing: " + why);
        return false;
    }

    /** History files are small and rotate. One job from before the window proves that none of it was lost. */
    private void checkReach(String schedd, Query query, Diagnostics diagnostics) {
        Instant since = query.window().since();
        if (since == null) {
            return;
        }
        WatchedSink older = WatchedSink.keepingAll();
        runner.run(
                command(
                        List.of("condor_history"),
                        schedd,
                        "EnteredCurrentStatus < " + since.getEpochSecond(),
                        "-match",
                        "1",
                        "-json",
                        "-attributes",
                        "ClusterId,JobStatus"),
                Map.of(),
                input -> input.readAs(new CondorJson(), query, older, new Diagnostics()));
        if (older.count() == 0) {
            diagnostics.warn(
                    WarningCode.SHORT_HISTORY,
                    "the history of " + describe(schedd)
                            + " does not reach back to the start of the window, so earlier jobs may be missing");
        }
    }

    private static List<String> command(List<String> program, String schedd, String constraint, String... rest) {
        return Stream.of(
                        program,
                        schedd.equals(LOCAL) ? List.<String>of() : List.of("-name", schedd),
                        List.of("-constraint", constraint),
                        List.of(rest))
                .flatMap(List::stream)
                .toList();
    }

    private static String describe(String schedd) {
        return schedd.equals(LOCAL) ? "the local schedd" : "schedd " + schedd;
    }

    private static String constraint(Query query) {
        StringJoiner all = new StringJoiner(" && ").add("true");
        Set<String> users = query.wanted(Field.USER);
        if (!users.isEmpty()
                && users.stream().allMatch(user -> PLAIN_NAME.matcher(user).matches())) {
            all.add(users.stream()
                    .map(user -> "Owner == \"" + user + "\"")
                    .collect(Collectors.joining(" || ", "(", ")")));
        }
        if (!query.jobs().isEmpty() && query.jobs().size() <= MOST_JOBS_IN_A_CONSTRAINT) {
            all.add(query.jobs().stream()
                    .map(job -> "ClusterId == " + job.number())
                    .distinct()
                    .collect(Collectors.joining(" || ", "(", ")")));
        }
        return all.toString();
    }

    /** A constraint is exact, where {@code -since} stops early and loses jobs that left the queue late. Removed jobs have no CompletionDate. */
    private static String ended(Window window) {
        Instant since = window.since();
        return since == null
                ? ""
                : " && (EnteredCurrentStatus >= " + since.getEpochSecond() + " || CompletionDate >= "
                        + since.getEpochSecond() + ")";
    }

    @Override
    public Map<String, Double> priorities(Diagnostics diagnostics) {
        Map<String, Double> priorities = new HashMap<>();
        String why;
        try {
            CommandRunner.Exit result = runner.run(
                    List.of("condor_userprio", "-allusers", "-long", "-modular"),
                    Map.of(),
                    input -> priorities.putAll(Priorities.read(input)));
            why = result.status() == 0 ? null : result.complaint();
        } catch (Failure failure) {
            why = failure.text();
        }
        if (why != null) {
            diagnostics.warn(WarningCode.NO_PRIORITIES, "priorities are unknown: " + why);
        }
        return priorities;
    }

    @Override
    public boolean returnsFiles() {
        return true;
    }
}
