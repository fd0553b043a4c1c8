package jobeff.analysis.advice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jobeff.analysis.MappedList;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.model.Amount;
import jobeff.model.Resource;
import org.jspecify.annotations.Nullable;

/**
 * One user's runs whose names start with the same word, such as {@code assemble_oak} and {@code assemble_elm}. Large jobs often run
 * once under each name, so a workload with too few runs of its own draws on those that made the same request.
 */
final class LikeRuns {
    private static final Pattern FIRST_WORD = Pattern.compile("\\p{L}{3,}");

    /** A shorter run is often a test of the script, and says little about the real one. */
    private static final long SUBSTANTIAL_SECONDS = 1800;

    /** A smaller run, counting 4 GiB as a core, costs so little that its workload can wait for three. */
    private static final long LARGE_CORE_SECONDS = 12 * 3600;

    private static final long SAME_SUBMISSION_SECONDS = 600;

    /** How much a run under another name counts, against one of the workload's own. */
    private static final double OTHER_NAME_WEIGHT = 0.35;

    private final Supplier<List<Sample>> family;
    private @Nullable Map<List<Long>, List<Sample>> byRequest;
    private final Map<List<Long>, List<Seen>> seenInTurn = new HashMap<>();

    /**
     * What some runs with one request have shown. A run that did not succeed can raise the amounts, but is no evidence for a cut.
     *
     * @param names the number of workloads that the good runs are of, up to 2
     * @param busyCpus NaN where no run's is known
     */
    record Seen(
            int good,
            double submissions,
            int names,
            @Nullable Sample last,
            long peakBytes,
            double busyCpus,
            long longestSeconds,
            boolean memoryInDoubt,
            boolean severalTasks,
            boolean ownRun) {
        static final Seen NOTHING = new Seen(0, 0, 0, null, UNKNOWN, Double.NaN, 0, false, false, false);

        private Seen and(Sample run) {
            boolean evidence = isEvidence(run);
            boolean newSubmission =
                    evidence && (last == null || Math.abs(run.submit() - last.submit()) > SAME_SUBMISSION_SECONDS);
            boolean newName = evidence
                    && (last == null
                            || !Objects.equals(
                                    last.shape().subject(), run.shape().subject()));
            boolean doubt = run.killedFor() == Resource.MEMORY
                    || (evidence && (!run.diagnosis().memoryPeak().usable() || run.has(Symptom.PAGE_CACHE)));
            boolean busier = (run.good() || run.killedFor() == Resource.TIME)
                    && !Float.isNaN(run.busyCpus())
                    && !(run.busyCpus() <= busyCpus);
            return new Seen(
                    good + (evidence ? 1 : 0),
                    submissions + (newSubmission ? 1 : 0),
                    Math.min(2, names + (newName ? 1 : 0)),
                    evidence ? run : last,
                    Math.max(peakBytes, run.nodePeakBytes()),
                    busier ? run.busyCpus() : busyCpus,
                    Math.max(longestSeconds, run.elapsed()),
                    memoryInDoubt || doubt,
                    severalTasks || run.has(Symptom.SEVERAL_TASKS),
                    false);
        }

        private Seen ownedBy(boolean own) {
            return new Seen(
                    good,
                    submissions,
                    names,
                    last,
                    peakBytes,
                    busyCpus,
                    longestSeconds,
                    memoryInDoubt,
                    severalTasks,
                    own);
        }

        boolean canSize(Resource resource) {
            return good > 0
                    && switch (resource) {
                        case CPUS ->
                            requireNonNull(last).shape().cpus() > 0
                                    && !Double.isNaN(busyCpus)
                                    && (ownRun || (requireNonNull(last).shape().gpus() <= 0 && submissions >= 2));
                        case MEMORY -> requireNonNull(last).nodeBytes() > 0 && peakBytes > 0 && !memoryInDoubt;
                        case TIME, DISK -> false;
                    };
        }

        /** As {@link RequestSeries#independentEvidence}. */
        double evidence() {
            double all = submissions + Math.log(good + 1.0) / Math.log(2);
            return ownRun && names == 1 ? all : Math.max(ownRun ? 2 : 0, all * OTHER_NAME_WEIGHT);
        }
    }

    /** The runs are only fetched if some workload has too few of its own. */
    LikeRuns(Supplier<List<Sample>> family) {
        this.family = family;
    }

    /** What the workloads of one family have in common. One whose name has no word stands alone. */
    static JobShape familyOf(JobShape workload) {
        Matcher word = FIRST_WORD.matcher(requireNonNullElse(workload.subject(), ""));
        return word.find()
                ? new JobShape(
                        workload.user(),
                        workload.cluster(),
                        word.group().toLowerCase(Locale.ROOT) + "*",
                        0,
                        0,
                        0,
                        false)
                : workload;
    }

    private static List<Long> request(Sample run) {
        return List.of(run.shape().nodes(), run.shape().cpus(), run.shape().gpus(), run.nodeBytes());
    }

    /** The runs that have ended with the same nodes, CPUs, GPUs and memory as this one, in the order of their ends. */
    synchronized List<Sample> askingAs(Sample run) {
        if (byRequest == null) {
            byRequest = family.get().stream()
                    .filter(Sample::over)
                    .sorted(Comparator.comparingLong(Sample::end))
                    .collect(Collectors.groupingBy(LikeRuns::request));
        }
        return byRequest.getOrDefault(request(run), List.of());
    }

    /** What those had shown before a moment. {@code ownRun} tells whether one of them is a good run of the workload that asks. */
    synchronized Seen before(long now, Sample run, boolean ownRun) {
        List<Sample> runs = askingAs(run);
        List<Seen> inTurn = seenInTurn.computeIfAbsent(request(run), absent -> {
            List<Seen> all = new ArrayList<>(List.of(Seen.NOTHING));
            runs.forEach(one -> all.add(all.get(all.size() - 1).and(one)));
            return all;
        });
        // No end equals this half second, so the search gives the place between the runs before it and the others.
        int ended = -1 - Collections.binarySearch(new MappedList<>(runs, one -> (double) one.end()), now - 0.5);
        return inTurn.get(ended).ownedBy(ownRun);
    }

    static boolean isEvidence(Sample run) {
        return run.good()
                && run.elapsed() >= SUBSTANTIAL_SECONDS
                && (run.shape().cpus() + (double) run.nodeBytes() / (4 * Amount.GIB)) * run.elapsed()
                        >= LARGE_CORE_SECONDS;
    }
}
