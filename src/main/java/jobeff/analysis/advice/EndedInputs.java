package jobeff.analysis.advice;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.model.Field;
import jobeff.model.JobRequest;
import jobeff.model.Run;
import jobeff.model.WaitingIds;
import org.jspecify.annotations.Nullable;

/** What a workload's ended runs were given to do, to tell whether they speak for a job that waits. In a sweep, the smallest end first. */
final class EndedInputs {
    private static final Pattern ONE_NUMBER =
            Pattern.compile("[^\\d.]*(\\d{1,15}(?:\\.\\d{1,15})?(?:[eE]-?\\d{1,2})?)(?:([kKmMgG])[bB]?$)?\\D*");

    private static final double LARGER_FILE = 1.5;

    /** Use follows a number if their correlation is this strong, and use differs by this factor. */
    private static final double CLOSE_CORRELATION = 0.9;

    private static final double REAL_SPREAD = 1.15;

    /** Runs of the same work differ by this much on a busy node. */
    private static final double START_UP_SECONDS = 10;

    private record Given(Run run, @Nullable List<String> arguments) {}

    private record NumberAndUse(double number, double use) {}

    private final RunScripts scripts;
    private final List<Given> ended;
    private final List<File> endedScripts;
    private final InputSizes sizes = new InputSizes();

    EndedInputs(Recommendation advice, RunScripts scripts) {
        this.scripts = scripts;
        List<Run> runs = advice.basis().latestRuns();
        ended = runs.stream()
                .filter(Run::succeeded)
                .map(run -> new Given(run, arguments(run)))
                .toList();
        endedScripts = runs.stream()
                .flatMap(run -> Stream.ofNullable(scripts.of(run)))
                .distinct()
                .toList();
    }

    /** Runs from many scripts, as with one for each sample, do speak for the next such script. */
    boolean isOfAnotherScript(Run waiting) {
        if (endedScripts.isEmpty()
                || endedScripts.size() >= Policy.FEWEST_RUNS
                || waiting.text(Field.SUBMIT_LINE) == null) {
            return false;
        }
        File own = scripts.of(waiting);
        return own != null && !endedScripts.contains(own);
    }

    /** Why the job may need more than the ended runs did, as a clause. Null where nothing says so. */
    @Nullable
    String whyMayNeedMore(Run waiting) {
        if (waiting.id().inArray() && outgrows(lastTask(waiting), one -> taskOf(one.run()))) {
            return "use has grown with the task's number so far";
        }
        String why = whyArgumentsMayNeedMore(waiting);
        // A sweep may pass its sizes in ways that are not recorded, such as a variable of the submitting shell.
        if (why == null
                && !waiting.id().inArray()
                && !differsInArguments(waiting)
                && outgrows((double) waiting.id().number(), one ->
                        (double) one.run().id().number())) {
            return "use has grown with each job so far";
        }
        return why;
    }

    private boolean differsInArguments(Run waiting) {
        List<String> own = arguments(waiting);
        return own != null && ended.stream().noneMatch(one -> own.equals(one.arguments()));
    }

    private @Nullable String whyArgumentsMayNeedMore(Run waiting) {
        List<String> own = arguments(waiting);
        List<Given> known =
                ended.stream().filter(one -> one.arguments() != null).toList();
        if (own == null || known.isEmpty() || known.stream().anyMatch(one -> own.equals(one.arguments()))) {
            return null;
        }
        int places = known.stream()
                .mapToInt(one -> requireNonNullElse(one.arguments(), own).size())
                .reduce(own.size(), Math::max);
        for (int place = 0; place < places; place++) {
            String why = whyMayNeedMore(new Given(waiting, own), known, place);
            if (why != null) {
                return why;
            }
        }
        return null;
    }

    private @Nullable String whyMayNeedMore(Given waiting, List<Given> known, int place) {
        String word = argument(waiting, place);
        List<String> seen =
                known.stream().map(one -> argument(one, place)).distinct().toList();
        if (seen.contains(word)) {
            return null;
        }
        if (seen.size() < Policy.FEWEST_RUNS) {
            return "they have other arguments than the runs that have ended";
        }
        long largest =
                known.stream().mapToLong(one -> fileSize(one, place)).max().orElse(0);
        if (largest > 0 && fileSize(waiting, place) > LARGER_FILE * largest) {
            return "they were given a much larger file than any run that has ended";
        }
        return outgrows(number(word), one -> number(argument(one, place)))
                ? "use has grown with an argument so far, and theirs goes further"
                : null;
    }

    /** Whether memory or time has followed a number, and this value of it lies beyond those of the runs, on the side where they grow. */
    private boolean outgrows(double value, ToDoubleFunction<Given> number) {
        return outgrows(value, points(number, run -> run.used().nodePeakBytes()), 0)
                || outgrows(value, points(number, run -> run.job().elapsed()), START_UP_SECONDS);
    }

    private List<NumberAndUse> points(ToDoubleFunction<Given> number, ToDoubleFunction<Run> use) {
        return ended.stream()
                .map(one -> new NumberAndUse(number.applyAsDouble(one), use.applyAsDouble(one.run())))
                .filter(point -> !Double.isNaN(point.number()) && point.use() > 0)
                .toList();
    }

    private static boolean outgrows(double value, List<NumberAndUse> points, double noise) {
        if (points.size() < Policy.FEWEST_RUNS) {
            return false;
        }
        NumberAndUse lowest = Collections.min(points, Comparator.comparingDouble(NumberAndUse::number));
        NumberAndUse highest = Collections.max(points, Comparator.comparingDouble(NumberAndUse::number));
        boolean beyond = (value > highest.number() && highest.use() > REAL_SPREAD * lowest.use() + noise)
                || (value < lowest.number() && lowest.use() > REAL_SPREAD * highest.use() + noise);
        return beyond && Math.abs(rankCorrelation(points)) >= CLOSE_CORRELATION;
    }

    /** Spearman's, since use may grow with any power of a number. NaN where either is the same for all runs. */
    private static double rankCorrelation(List<NumberAndUse> points) {
        double products = 0;
        double numberSquares = 0;
        double useSquares = 0;
        for (NumberAndUse point : points) {
            double number = centredRank(point, points, NumberAndUse::number);
            double use = centredRank(point, points, NumberAndUse::use);
            products += number * use;
            numberSquares += number * number;
            useSquares += use * use;
        }
        return products / Math.sqrt(numberSquares * useSquares);
    }

    private static double centredRank(
            NumberAndUse point, List<NumberAndUse> all, ToDoubleFunction<NumberAndUse> value) {
        return all.stream()
                .mapToDouble(other -> Math.signum(value.applyAsDouble(point) - value.applyAsDouble(other)))
                .sum();
    }

    private static double taskOf(Run run) {
        return run.id().inArray() ? (double) run.id().index() : Double.NaN;
    }

    private static double lastTask(Run waiting) {
        return WaitingIds.of(List.of(waiting.id())).stream()
                .mapToDouble(job -> job.tasks().length() - 1)
                .max()
                .orElse(Double.NaN);
    }

    /** The words of the job's arguments and of the variables that it was passed. Null where they were not recorded. */
    private @Nullable List<String> arguments(Run run) {
        List<String> work = JobRequest.of(run.job()).work(run.job());
        if (work == null) {
            return null;
        }
        File script = scripts.of(run);
        List<String> words = new ArrayList<>();
        work.stream()
                .filter(part -> script == null || !new File(part).getName().equals(script.getName()))
                .forEach(part -> words.addAll(List.of(part.split("[\\s,=]+", -1))));
        return words;
    }

    private static String argument(Given one, int place) {
        List<String> words = requireNonNullElse(one.arguments(), List.of());
        return place < words.size() ? words.get(place) : "";
    }

    private long fileSize(Given one, int place) {
        return sizes.of(argument(one, place), one.run().text(Field.WORKDIR));
    }

    /** The only number in a word such as 500, n500, 1e-3 or 2G. NaN where there is none. */
    private static double number(String word) {
        Matcher number = ONE_NUMBER.matcher(word);
        if (!number.matches()) {
            return Double.NaN;
        }
        String unit = number.group(2);
        int thousands = unit == null ? 0 : 1 + "kmg".indexOf(unit.toLowerCase(Locale.ROOT));
        return Double.parseDouble(number.group(1)) * Math.pow(1000, thousands);
    }
}
