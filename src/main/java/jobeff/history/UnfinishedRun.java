package jobeff.history;

import static java.util.Objects.requireNonNullElse;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import jobeff.model.Dialect;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Run;
import jobeff.model.StoredValues;

/**
 * A run as it stood when a sync last saw it running, with what it takes to count and select what it held.
 *
 * @param records the job's, by their fields' keys; a resized job has several
 */
record UnfinishedRun(
        String scheduler,
        String cluster,
        JobId.Form form,
        long number,
        long index,
        String text,
        long start,
        List<Map<String, Object>> records) {
    private static final Set<Field> KEPT = EnumSet.of(
            Field.SUBMIT,
            Field.START,
            Field.END,
            Field.ELAPSED_SECONDS,
            Field.STATE,
            Field.STARTED,
            Field.ALLOCATED_NODES,
            Field.ALLOCATED_CPUS,
            Field.ALLOCATED_GPUS,
            Field.ALLOCATED_MEM_BYTES,
            Field.ALLOCATED_BILLING,
            Field.CLUSTER,
            Field.USER,
            Field.UID,
            Field.GROUP,
            Field.ACCOUNT,
            Field.PARTITION,
            Field.QOS,
            Field.NAME,
            Field.PROGRAM,
            Field.NODE_LIST,
            Field.WORKDIR);

    static UnfinishedRun of(Run run) {
        JobId id = run.id();
        return new UnfinishedRun(
                id.dialect().key(),
                requireNonNullElse(run.text(Field.CLUSTER), ""),
                id.form(),
                id.number(),
                id.index(),
                requireNonNullElse(id.text(), ""),
                run.job().times().start(),
                run.entries().stream()
                        .filter(Job.class::isInstance)
                        .map(UnfinishedRun::values)
                        .toList());
    }

    private static Map<String, Object> values(Entry job) {
        Map<String, Object> values = new TreeMap<>();
        KEPT.forEach(field -> values.compute(field.key(), (key, absent) -> StoredValues.of(job, field)));
        return values;
    }

    /** The same for every run of one job. */
    List<Object> job() {
        return List.of(scheduler, cluster, form, number, index);
    }

    List<Entry> entries(Dialect dialect) {
        JobId id = new JobId(dialect, form, number, index, text.isEmpty() ? null : text);
        return records.stream().map(values -> entry(id, values)).toList();
    }

    private static Entry entry(JobId id, Map<String, Object> values) {
        EntryBuilder job = Job.of(id);
        for (Field field : KEPT) {
            Object value = values.get(field.key());
            if (value instanceof Number amount) {
                StoredValues.restore(job, field, amount.longValue());
            } else if (value instanceof Boolean flag) {
                job.set(field, flag);
            } else if (value instanceof String word) {
                StoredValues.restore(job, field, word);
            }
        }
        return job.build();
    }
}
