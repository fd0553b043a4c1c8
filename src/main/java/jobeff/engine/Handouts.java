package jobeff.engine;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import jobeff.analysis.Answer;
import jobeff.analysis.Listing;
import jobeff.analysis.Ordering;
import jobeff.analysis.RunsByLabel;
import jobeff.analysis.Selection;
import jobeff.analysis.table.RunRow;
import jobeff.model.Entry;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.Settings;
import jobeff.model.Site;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import jobeff.source.export.Anonymiser;
import org.jspecify.annotations.Nullable;

/** Engines that know only some runs, or no names, so that a page made from one cannot show anything else. */
public final class Handouts {
    private Handouts() {}

    private static Answer<Map<String, List<Run>>> runs(
            Engine engine, Set<Field> fields, Function<RunRow, @Nullable String> label) {
        return engine.answer(
                RunsByLabel.analysis(fields, label, () -> new Listing(run -> true, new Ordering<>(List.of()))));
    }

    /** An engine for each user or account. The input is read once. */
    public static Answer<Map<String, Engine>> split(Engine engine, Field label, Set<Field> needed) {
        Set<Field> fields = EnumSet.of(label);
        fields.addAll(needed);
        Answer<Map<String, List<Run>>> answer = runs(engine, fields, run -> run.text(label));
        Map<String, Engine> engines = new TreeMap<>();
        answer.result()
                .forEach((value, runs) -> engines.put(
                        value,
                        over(
                                runs,
                                UnaryOperator.identity(),
                                Selection.of(answer.window(), Map.of(label, Set.of(value))),
                                engine.request().settings(),
                                engine.request(),
                                answer)));
        return answer.with(engines);
    }

    /** With an export's stand-ins for all names, and without the site's own. */
    public static Answer<Engine> anonymous(Engine engine, Set<Field> needed) {
        Answer<Map<String, List<Run>>> answer = runs(engine, needed, run -> "");
        List<Run> runs = answer.result().getOrDefault("", List.of());
        Anonymiser anonymiser = new Anonymiser();
        Settings own = engine.request().settings();
        // The runs are numbered first, so that the stand-ins do not follow the order of the settings.
        runs.forEach(run -> anonymiser.apply(run.job()));
        UnaryOperator<String> partitions = name -> anonymiser.standIn(Field.PARTITION, name);
        Map<String, Site> clusters = new HashMap<>();
        for (String cluster : answer.statistics().clusters()) {
            clusters.put(
                    anonymiser.standIn(Field.CLUSTER, cluster), own.of(cluster).unnamed(partitions));
        }
        Settings settings = new Settings(
                own.general().unnamed(partitions), clusters, null, null, own.schedulers(), Map.of(), List.of());
        return answer.with(
                over(runs, anonymiser, Selection.of(answer.window(), Map.of()), settings, engine.request(), answer));
    }

    /** The whole answer's warnings may quote anyone's records, so only the fact of a gap is passed on. */
    private static Engine over(
            List<Run> runs,
            UnaryOperator<Entry> change,
            Selection selection,
            Settings settings,
            Request asked,
            Answer<?> whole) {
        JobSource source = (query, sink, diagnostics) -> {
            whole.firstGap()
                    .ifPresent(gap -> diagnostics.warn(gap.code(), "the input was incomplete, so runs may be missing"));
            EntrySink.Batch batch = sink.newBatch();
            runs.forEach(run -> run.entries().forEach(entry -> batch.add(change.apply(entry))));
            batch.commit();
        };
        return new Engine(
                new Request(source, selection, false, Set.of(), Set.of(), settings, asked.zone(), asked.now(), ""),
                new Diagnostics());
    }
}
