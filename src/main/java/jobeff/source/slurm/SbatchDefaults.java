package jobeff.source.slurm;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.Retry;

/** The record does not tell a request from a default. The user's other jobs that were submitted alike, but did not ask, can. */
final class SbatchDefaults {
    private final Retry retry;
    private final Job job;
    private final boolean wrapped;

    SbatchDefaults(Retry retry, boolean wrapped) {
        this.retry = retry;
        this.wrapped = wrapped;
        job = retry.job();
    }

    boolean partitionIsUnusual() {
        return mostDiffer(without("-p|--par(?!s)"), other -> Objects.toString(other.text(Field.PARTITION)));
    }

    boolean limitIsUnusual() {
        return mostDiffer(
                without("-t|--time").filter(this::inSamePartition),
                other -> other.times().limit());
    }

    /** A site's default is for each node or for each CPU. */
    boolean memoryIsUnusual() {
        List<Job> others = without("--mem").filter(this::inSamePartition).toList();
        return mostDiffer(
                        others.stream(),
                        other -> other.allocated().memoryBytes()
                                / Math.max(1, other.allocated().nodes()))
                && mostDiffer(
                        others.stream(),
                        other -> other.allocated().memoryBytes()
                                / Math.max(1, other.allocated().cpus()));
    }

    /** The jobs whose line has no word that starts like this. */
    private Stream<Job> without(String option) {
        return retry.namesakes().get().stream().filter(other -> {
            String line = other.text(Field.SUBMIT_LINE);
            return line != null && !line.matches("(?s).* (" + option + ").*") && line.contains(" --wrap") == wrapped;
        });
    }

    private boolean inSamePartition(Job other) {
        return Objects.equals(other.text(Field.PARTITION), job.text(Field.PARTITION));
    }

    private boolean mostDiffer(Stream<Job> others, Function<Job, Object> value) {
        return others.mapToInt(other -> value.apply(other).equals(value.apply(job)) ? -1 : 1)
                        .sum()
                > 0;
    }
}
