package jobeff.analysis.detail;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import jobeff.analysis.Analysis;
import jobeff.analysis.Listing;
import jobeff.analysis.NamedJobs;
import jobeff.analysis.RunStore;
import jobeff.analysis.Tally;
import jobeff.analysis.TallyPair;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.table.RunRow;
import jobeff.model.Field;
import jobeff.model.PartitionLimits;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * What happened to each job or array that was named.
 *
 * @param rows the runs in the order, and up to the limit, that was asked for
 */
public record JobDetails(List<Run> rows, List<JobDetail> details, Function<Run, String> subject) {

    /** One job with its attempts, or a whole array. {@code array} is null for a job. */
    public record JobDetail(
            String key, Run latest, @Nullable ArrayOutcome array, List<Recommendation> suggestions) {
        List<Setback> setbacks() {
            Map<List<Object>, Setback> own = new HashMap<>();
            Setback.add(latest, own);
            return array == null ? List.copyOf(own.values()) : array.setbacks();
        }

        /** A single job, with no suggestion. */
        public static JobDetail of(Run run) {
            return new JobDetail(run.id().label(), run, null, List.of());
        }
    }

    public static Analysis<?, JobDetails> analysis(
            NamedJobs named, Supplier<Listing> rows, Function<String, PartitionLimits> limits, boolean endingNow) {
        Function<Run, String> subject =
                run -> run.id().inArray() && named.whole(run.id().number())
                        ? Long.toString(run.id().number())
                        : run.id().label();
        return new Analysis<TallyPair<TallyPair<Listing, Subjects>, WorkloadRuns>, JobDetails>(
                Field.all(),
                () -> new TallyPair<>(
                        new TallyPair<>(rows.get(), new Subjects(subject)),
                        endingNow ? new WorkloadRuns(subject).endingNow() : new WorkloadRuns(subject)),
                scan -> new JobDetails(
                        scan.tally().first().first().runs(scan.store()),
                        scan.tally()
                                .first()
                                .second()
                                .details(
                                        scan.store(),
                                        scan.tally()
                                                .second()
                                                .recommend(
                                                        scan.store(),
                                                        new Policy(Policy.USUAL_RISK, true, limits),
                                                        true)),
                        subject));
    }

    /** The key of the card that a run belongs to. */
    public String keyOf(Run run) {
        return subject.apply(run) + " " + run.job().cluster();
    }

    private static final class Subjects implements Tally<Subjects> {
        private final Function<Run, String> subject;
        private final Map<String, LongArrayList> handles = new LinkedHashMap<>();

        Subjects(Function<Run, String> subject) {
            this.subject = subject;
        }

        @Override
        public void add(RunRow row) {
            Run run = row.run();
            handles.computeIfAbsent(subject.apply(run) + " " + run.job().cluster(), key -> new LongArrayList(1))
                    .add(row.handle());
        }

        @Override
        public void merge(Subjects later) {
            later.handles.forEach((key, more) ->
                    handles.computeIfAbsent(key, absent -> new LongArrayList(1)).addAll(more));
        }

        List<JobDetail> details(RunStore store, List<Recommendation> suggestions) {
            Map<String, List<Recommendation>> byKey = suggestions.stream()
                    .collect(Collectors.groupingBy(
                            one -> one.shape().subject() + " " + one.shape().cluster()));
            List<JobDetail> details = new ArrayList<>();
            handles.forEach((key, found) -> {
                List<Run> runs = store.runs(found);
                boolean array =
                        !runs.get(0).id().sameAs(runs.get(runs.size() - 1).id());
                details.add(new JobDetail(
                        key,
                        runs.get(runs.size() - 1),
                        array ? ArrayOutcome.of(runs) : null,
                        byKey.getOrDefault(key, List.of())));
            });
            return details;
        }
    }
}
