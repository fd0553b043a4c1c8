package jobeff.view.advise;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.Verdict;
import jobeff.model.Field;
import jobeff.model.JobRequest;
import jobeff.model.Resource;
import jobeff.report.Human;
import jobeff.report.Plain;
import jobeff.view.PlainCommand;

/** What is said once, below the advice for all workloads. */
public final class ClosingSentences {
    private static final String TOO_FEW = "Too few runs to judge";
    private static final int NAMED = 3;

    private ClosingSentences() {}

    /** About the workloads that have no box of their own. */
    static List<String> ofWorkloads(List<Recommendation> all, List<Recommendation> shown, PlainCommand typed) {
        List<Recommendation> quiet =
                all.stream().filter(one -> !AdviceSentences.worthSaying(one)).toList();
        List<String> sentences = new ArrayList<>(notShown(all.stream()
                .filter(AdviceSentences::worthSaying)
                .skip(shown.size())
                .toList()));
        sentences.addAll(nothingToSay(quiet));
        if (quiet.stream().map(ClosingSentences::whyQuiet).anyMatch(TOO_FEW::equals)) {
            sentences.add("To answer from fewer runs: " + typed.line("advise", "--same-inputs"));
        }
        sentences.addAll(new ScriptHints(forScript(typed), ClosingSentences::namedOutsideScript).toCheck(all));
        return sentences;
    }

    /** A raise saves nothing, and so comes last, but it is what keeps the next run alive. */
    private static List<String> notShown(List<Recommendation> hidden) {
        if (hidden.isEmpty()) {
            return List.of();
        }
        List<String> killed = names(hidden.stream().filter(one -> one.advice().has(Reason.KILLED)));
        return List.of(Human.count(hidden.size(), "more workload") + " not shown; --top N shows more."
                + (killed.isEmpty() ? "" : " Among them, a larger request is needed for " + Human.few(killed) + "."));
    }

    /** In a terminal, the first of many workloads have scrolled away. */
    static List<String> largestSavings(List<Recommendation> shown) {
        List<String> largest = names(shown.stream().limit(NAMED).filter(one -> one.weightedSaving() > 0));
        return shown.size() <= NAMED || largest.isEmpty()
                ? List.of()
                : List.of("Most is to be saved at the top, with " + Human.listed(largest) + ".");
    }

    private static List<String> names(Stream<Recommendation> workloads) {
        return workloads
                .map(one -> AdviceSentences.subject(one, "unnamed jobs"))
                .distinct()
                .toList();
    }

    /** One line for all the workloads that have no advice, by why. */
    private static List<String> nothingToSay(List<Recommendation> quiet) {
        Map<String, List<String>> names = quiet.stream()
                .collect(Collectors.groupingBy(
                        ClosingSentences::whyQuiet,
                        TreeMap::new,
                        Collectors.mapping(
                                one -> AdviceSentences.subject(one, "unnamed jobs")
                                        + (one.sideBySide()
                                                ? " with "
                                                        + Human.count(
                                                                one.shape().cpus(), "CPU")
                                                        + AdviceSentences.memoryAndLimit(one.latest())
                                                : ""),
                                Collectors.toList())));
        return quiet.isEmpty()
                ? List.of()
                : List.of(names.entrySet().stream()
                        .map(why -> why.getKey() + ": "
                                + (why.getValue().size() > 3
                                        ? Human.count(why.getValue().size(), "workload")
                                        : Human.listed(why.getValue()))
                                + ".")
                        .collect(Collectors.joining(" ")));
    }

    private static String whyQuiet(Recommendation one) {
        if (one.conclusion() == Recommendation.Conclusion.RIGHT) {
            return "Right as asked";
        }
        if (one.advice().has(Reason.TOO_UNCERTAIN)) {
            List<String> uncertain = Stream.of(Resource.values())
                    .filter(resource -> one.advice().of(resource).reason() == Reason.TOO_UNCERTAIN)
                    .map(resource -> "the " + ReasonSentences.name(resource))
                    .toList();
            return (one.mostlyUnused() ? "Mostly unused, but too" : "Too") + " uncertain to cut "
                    + Human.listed(uncertain);
        }
        if (one.advice().has(Reason.SMALLEST)) {
            return "Mostly idle, but on the fewest CPUs";
        }
        if (one.advice().has(Reason.FLOOR)) {
            return "As small as a pipeline's commands allow";
        }
        if (!one.advice().has(Reason.TOO_FEW)) {
            return "Not measured well enough to judge";
        }
        return one.basis().succeeded() > 0 ? TOO_FEW : "No run has succeeded yet";
    }

    static List<String> sureness(List<Recommendation> shown) {
        return shown.stream().flatMap(one -> one.advice().verdicts().stream()).anyMatch(Verdict::tentative)
                ? List.of("Cuts go in steps, since inputs change. If yours will not, add --same-inputs.")
                : List.of();
    }

    static List<String> ofPolicy(Policy policy) {
        List<String> sentences = new ArrayList<>();
        if (policy.sameInputs()) {
            sentences.add("This holds only while the inputs stay like those of these runs (--same-inputs).");
        }
        if (policy.risk() == 0) {
            sentences.add("The advice covers every run seen, with a margin.");
        } else if (policy.risk() != Policy.USUAL_RISK) {
            sentences.add("The aim is that at most " + percent(policy)
                    + "% of the runs whose memory or time is cut are killed by it (--risk).");
        }
        return sentences;
    }

    static List<String> howToApply(
            List<Recommendation> all, List<Recommendation> shown, Policy policy, PlainCommand typed) {
        // The line of a net starts the recorder too.
        List<String> sentences = new ArrayList<>(RecordHint.of(
                List.of(), all.stream().filter(one -> one.net() == null).toList()));
        sentences.addAll(pipelines(shown));
        sentences.addAll(NetSentences.of(shown, policy));
        sentences.addAll(NetSentences.whereTheyGo(shown));
        List<String> forPipeline = new ArrayList<>(List.of("advise"));
        forPipeline.addAll(options(policy, policy.retries() == Policy.Retries.ALWAYS));
        sentences.addAll(howToPaste(
                shown, forScript(typed), one -> options(one, policy), typed.line(forPipeline.toArray(String[]::new))));
        return sentences;
    }

    /** A script finds its own workload, unless one of these options says otherwise. */
    private static PlainCommand forScript(PlainCommand typed) {
        return typed.without("--name", "--workload");
    }

    private static List<String> options(Recommendation one, Policy policy) {
        List<String> options = options(policy, one.netted());
        options.addAll(namedOutsideScript(one));
        return options;
    }

    private static List<String> options(Policy policy, boolean retries) {
        List<String> options = new ArrayList<>();
        options.addAll(policy.risk() == Policy.USUAL_RISK ? List.of() : List.of("--risk=" + percent(policy)));
        options.addAll(policy.sameInputs() ? List.of("--same-inputs") : List.of());
        options.addAll(retries ? List.of("--retries") : List.of());
        options.addAll(policy.retries() == Policy.Retries.NEVER ? List.of("--no-retries") : List.of());
        return options;
    }

    private static String percent(Policy policy) {
        return Plain.number(Math.rint(policy.risk() * 1e6) / 1e4);
    }

    /** A job that got its name from the submit command cannot be found by its script's. */
    private static List<String> namedOutsideScript(Recommendation one) {
        String name = one.latest().text(Field.NAME);
        String line = requireNonNullElse(one.latest().text(Field.SUBMIT_LINE), "");
        boolean typed = name != null
                && Pattern.compile("\\s-\\S+[ =]?" + Pattern.quote(name) + "\\s")
                        .matcher(line)
                        .find();
        return typed ? List.of("--workload", one.workload().name()) : List.of();
    }

    /** Where the lines go, once for each kind. {@code options} make 'advise' give a workload's lines, and {@code forPipeline} gives a pipeline's. */
    public static List<String> howToPaste(
            List<Recommendation> shown,
            PlainCommand runs,
            Function<Recommendation, List<String>> options,
            String forPipeline) {
        List<Recommendation> withLines =
                shown.stream().filter(one -> !one.lines().isEmpty()).toList();
        List<Recommendation> plain = withLines.stream()
                .filter(one -> one.workload().engine() == null)
                .toList();
        Stream<String> clashes = plain.stream()
                .map(one -> JobRequest.of(one.latest().job()).replaced(one.changes()))
                .filter(clash -> !clash.isEmpty())
                .max(Comparator.comparingInt(String::length))
                .stream();
        Stream<String> forEngines = withLines.stream()
                .flatMap(one -> Stream.ofNullable(one.workload().engine()))
                .distinct()
                .flatMap(engine -> engine.words().howToApply().stream())
                .map(line -> line.formatted(forPipeline));
        return Stream.of(clashes, new ScriptHints(runs, options).toApply(plain).stream(), forEngines)
                .flatMap(part -> part)
                .toList();
    }

    /** What a pipeline's owner should know about retries, and about what its records lack. */
    static List<String> pipelines(List<Recommendation> shown) {
        Set<String> sentences = new LinkedHashSet<>();
        for (Recommendation one : shown) {
            if (one.ladder().attempts() == 0 || one.lines().isEmpty()) {
                continue;
            }
            sentences.add(
                    switch (one.ladder().fallback()) {
                        case OWN_RETRY ->
                            "A first attempt is tight where the pipeline retries a killed task, and later attempts get"
                                    + " more.";
                        case ADDED_RETRY ->
                            "First attempts are tight, and the file turns on retries in place of the pipeline's own"
                                    + " way with errors.";
                        case UNSURE ->
                            one.advice().has(Reason.KILLED)
                                    ? "The pipeline was not seen to retry a killed task, and its own request is too small for the second pass. Add --retries, so that a task that is killed again gets more."
                                    : "The pipeline was not seen to retry a task, so its cuts are careful. --retries makes it"
                                            + " retry, and cuts more.";
                        case PLAIN_VALUES ->
                            "The cuts are careful: only Snakemake 8 and later can give a retry more, and these records"
                                    + " do not show such a release. Set a new time limit in the rule itself, since"
                                    + " releases differ in how they read a profile's.";
                    });

            if (one.advice().has(Reason.SIZED) && one.latest().text(Field.WORKFLOW_STEP) != null) {
                sentences.add(requireNonNull(one.workload().engine()).words().howToRecordRequests());
            }
        }
        return List.copyOf(sentences);
    }
}
