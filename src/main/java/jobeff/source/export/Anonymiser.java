package jobeff.source.export;

import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import jobeff.model.Entry;
import jobeff.model.Extras;
import jobeff.model.Job;
import jobeff.model.Label;
import jobeff.model.Labels;
import jobeff.model.Step;
import org.jspecify.annotations.Nullable;

/** Replaces every name with a numbered stand-in. The numbers count first appearances, so no guess at a name can be checked against them. */
public final class Anonymiser implements UnaryOperator<Entry> {
    private final Map<String, Map<String, String>> standIns = new HashMap<>();

    @Override
    public Entry apply(Entry entry) {
        if (entry instanceof Step step) {
            return step.with(
                    standIn("cluster", step.cluster()),
                    step.numbered() ? standIn("step", step.name()) : step.step(),
                    step.tasks(),
                    step.usage());
        }
        Job job = (Job) entry;
        Extras extras = job.extras();
        return job.with(
                job.attempt(),
                new Labels(label -> label(label, job.labels().get(label))),
                extras == null
                        ? null
                        : extras.withTexts(
                                standIn("reason", extras.holdReason()),
                                standIn("site", extras.site()),
                                standIn("submitter", extras.submitter())));
    }

    /** Partitions and QOS stay: they name no one, and the site's settings refer to them. */
    private @Nullable String label(Label label, @Nullable String text) {
        return switch (label) {
            case PARTITION, QOS -> text;
            case UID -> text == null ? null : Long.toString(number("uid", text));
            case WORKDIR -> standIn("/directory", text);
            case NODE_LIST -> standIn("hosts", text);
            case CLUSTER, USER, GROUP, ACCOUNT, NAME, COMMENT -> standIn(label.key(), text);
        };
    }

    private long number(String kind, String text) {
        Map<String, String> given = standIns.computeIfAbsent(kind, key -> new HashMap<>());
        return Long.parseLong(given.computeIfAbsent(text, key -> Integer.toString(given.size() + 1)));
    }

    /** In letters, because digits are folded away when names are grouped into workloads. */
    private @Nullable String standIn(String kind, @Nullable String text) {
        if (text == null) {
            return null;
        }
        StringBuilder letters = new StringBuilder();
        for (long rest = number(kind, text); rest > 0; rest = (rest - 1) / 26) {
            letters.insert(0, (char) ('a' + (rest - 1) % 26));
        }
        return kind + "-" + letters;
    }
}
