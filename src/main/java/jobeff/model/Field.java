package jobeff.model;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Every raw field of a job or step, declared once. Packing, merging, exports and anonymising follow from this table.
 * A field's key is its name in lower case, and is part of the stored formats.
 */
public enum Field {
    START(both(Type.TIME).merged(Merge.EARLIEST)),
    END(both(Type.TIME).merged(Merge.LATEST).near(START)),
    ELAPSED_SECONDS(both(Type.SECONDS).merged(Merge.LATEST)),
    CPU_MILLIS(both(Type.MILLIS).merged(Merge.LATEST)),
    SUBMIT(both(Type.TIME).near(START)),
    TIME_LIMIT_SECONDS(both(Type.SECONDS)),
    STATE(both(Type.STATE).merged(Merge.LATEST)),
    EXIT_CODE(both(Type.CODE).merged(Merge.LATEST)),
    SIGNAL(both(Type.COUNT).merged(Merge.LATEST)),
    TIME_UNLIMITED(both(Type.FLAG)),
    /** Of the whole nodes, whoever else ran on them. */
    ENERGY_JOULES(both(Type.JOULES).merged(Merge.LATEST).onRequest()),
    /** When clocks went back, if a time was read from the hour before that, and so may be an hour early. */
    CLOCK_CHANGE(both(Type.TIME)),
    CLUSTER(both(Type.TEXT).hiddenAs("cluster")),
    NAME(both(Type.TEXT).hiddenAs("name").onRequest()),
    NODE_LIST(both(Type.TEXT).hiddenAs("hosts").onRequest()),

    JOB_ID_RAW(job(Type.CODE)),
    STARTED(job(Type.FLAG)),
    REQUESTED_NODES(job(Type.COUNT)),
    REQUESTED_CPUS(job(Type.COUNT)),
    REQUESTED_GPUS(job(Type.COUNT)),
    REQUESTED_MEM_BYTES(job(Type.BYTES)),
    REQUESTED_BILLING(job(Type.COUNT).near(REQUESTED_CPUS)),
    ALLOCATED_NODES(job(Type.COUNT).near(REQUESTED_NODES)),
    ALLOCATED_CPUS(job(Type.COUNT).near(REQUESTED_CPUS)),
    ALLOCATED_GPUS(job(Type.COUNT).near(REQUESTED_GPUS)),
    ALLOCATED_MEM_BYTES(job(Type.BYTES).near(REQUESTED_MEM_BYTES)),
    ALLOCATED_BILLING(job(Type.COUNT).near(REQUESTED_BILLING)),
    /** The attempt's number, where the source knows it. */
    ATTEMPT(job(Type.COUNT)),
    NOTES(job(Type.NOTES).merged(Merge.LATEST)),
    /** Set where use was measured for the job as a whole, which wins over its steps. */
    MEASURED_BY(job(Type.MEMORY_SOURCE).merged(Merge.LATEST)),
    MEASURED_CPU_MILLIS(job(Type.MILLIS).merged(Merge.LATEST)),
    MEASURED_MEM_BYTES(job(Type.BYTES).merged(Merge.LATEST)),
    MEASURED_NODE_MEM_BYTES(job(Type.BYTES).merged(Merge.LATEST).near(MEASURED_MEM_BYTES)),
    MEASURED_GPU_MILLIONTHS(job(Type.COUNT).merged(Merge.LATEST)),
    MEASURED_GPU_MEM_BYTES(job(Type.BYTES).merged(Merge.LATEST)),
    MEASURED_GPU_CAPACITY_BYTES(job(Type.BYTES).merged(Merge.LATEST)),
    /** The GPU memory peak as a share of what the GPUs have, where only that is recorded. */
    MEASURED_GPU_MEM_MILLIONTHS(job(Type.COUNT).merged(Merge.LATEST)),
    MEASURED_READ_BYTES(job(Type.BYTES).merged(Merge.LATEST)),
    MEASURED_WRITTEN_BYTES(job(Type.BYTES).merged(Merge.LATEST)),
    /** What {@code jobeff record} measured is one command, and not all of the job on its node. */
    ONE_COMMAND(job(Type.FLAG)),
    /** Use over time, as {@link Timeline} writes it. */
    TIMELINE(job(Type.TEXT).merged(Merge.LATEST).onRequest()),

    /** Release 1.0.0 reads the fields from here to {@link #SUBMITTER} only where this is set. */
    EXTRAS(job(Type.FLAG)),
    STARTS(job(Type.COUNT).merged(Merge.LATEST)),
    /** Elapsed time of the starts whose work was thrown away. */
    EVICTED_SECONDS(job(Type.SECONDS).merged(Merge.LATEST)),
    DISK_REQUESTED_BYTES(job(Type.BYTES)),
    DISK_USED_BYTES(job(Type.BYTES).merged(Merge.LATEST)),
    NETWORK_IN_BYTES(job(Type.BYTES).merged(Merge.LATEST)),
    NETWORK_OUT_BYTES(job(Type.BYTES).merged(Merge.LATEST)),
    INPUT_BYTES(job(Type.BYTES)),
    /** When the job was seen in the queue. */
    SNAPSHOT(job(Type.TIME).merged(Merge.LATEST)),
    REMOTE(job(Type.FLAG)),
    /** The job stands for one that is queued elsewhere too. */
    FORWARDED(job(Type.FLAG)),
    /** The record has no allocation, so its request stands for it. */
    ALLOCATION_GUESSED(job(Type.FLAG).merged(Merge.UNANIMOUS)),
    /** A delimiter in one text left it unclear where the next begins. */
    TEXTS_GUESSED(job(Type.FLAG).merged(Merge.UNANIMOUS)),
    /** Slurm made the record up from a step, before the job's own had arrived. Even its id may change, if it is a task of an array. */
    EARLY_RECORD(job(Type.FLAG).merged(Merge.UNANIMOUS)),
    /** The memory was asked for by the CPU, and not by the node. */
    MEM_PER_CPU(job(Type.FLAG).onRequest()),
    EXPECTED_START(job(Type.TIME).merged(Merge.LATEST)),
    /** In the scheduler's words. */
    WAIT_REASON(job(Type.TEXT).merged(Merge.LATEST).hiddenAs("reason")),
    /** A login, or a user's number. */
    CANCELLED_BY(job(Type.TEXT).hiddenAs("canceller").onRequest()),
    /** As the scheduler has it: perhaps relative, or a pattern. */
    OUTPUT_PATH(job(Type.TEXT).hiddenAs("/output").onRequest()),
    ERROR_PATH(job(Type.TEXT).hiddenAs("/output").onRequest()),
    HOLD_REASON(job(Type.TEXT).merged(Merge.LATEST).hiddenAs("reason")),
    SITE(job(Type.TEXT).hiddenAs("site")),
    /** The fair-share record that the job is charged to. */
    SUBMITTER(job(Type.TEXT).hiddenAs("submitter")),
    USER(job(Type.TEXT).hiddenAs("user")),
    PARTITION(job(Type.TEXT).hiddenAs("partition")),
    QOS(job(Type.TEXT).hiddenAs("qos").onRequest()),
    UID(job(Type.TEXT).hiddenAs("").onRequest()),
    GROUP(job(Type.TEXT).hiddenAs("group").onRequest()),
    ACCOUNT(job(Type.TEXT).hiddenAs("account").onRequest()),
    COMMENT(job(Type.TEXT).hiddenAs("comment").onRequest()),
    WORKDIR(job(Type.TEXT).hiddenAs("/directory").onRequest()),
    /** Set where the name is that of a whole workflow, and so does not tell its programs apart. */
    PROGRAM(job(Type.TEXT).hiddenAs("program").onRequest()),

    /** The zone in which its times were read, where they came with no offset. A history corrects only such times. */
    ASSUMED_ZONE(job(Type.TEXT).hiddenAs("zone").onRequest()),

    /** How the request was written, where advice has to write it alike. Only its scheduler's dialect reads it. */
    REQUEST_FORM(job(Type.TEXT).hiddenAs("request")),
    /** The request in the scheduler's words, where the site's settings say what it means. */
    REQUEST_TEXT(job(Type.TEXT).hiddenAs("")),
    /** The command that submitted the job. Schedulers join its words with blanks, so its quotes are lost. */
    SUBMIT_LINE(job(Type.TEXT).hiddenAs("command").onRequest()),
    /** What is known of each node or GPU, in the scheduler's words. Only its dialect reads it. */
    NODE_USE(job(Type.TEXT).merged(Merge.LATEST).hiddenAs("nodes").onRequest()),
    /** The number of the DAGMan job that submitted this one, and the name of its node there. */
    DAG_ID(job(Type.CODE)),
    DAG_NODE(job(Type.TEXT).hiddenAs("node")),
    /** DAGMan's own counts, on its job. They include nodes that never had a job. */
    DAG_NODES(job(Type.COUNT).merged(Merge.LATEST)),
    DAG_NODES_DONE(job(Type.COUNT).merged(Merge.LATEST)),
    DAG_NODES_FAILED(job(Type.COUNT).merged(Merge.LATEST)),
    /** {@code nextflow} or {@code snakemake}, where the engine's own record was read. The next three come from it too. */
    WORKFLOW_ENGINE(job(Type.TEXT)),
    /** A process's full name, or a rule. */
    WORKFLOW_STEP(job(Type.TEXT).hiddenAs("process")),
    TASK_HASH(job(Type.TEXT).hiddenAs("hash")),
    /** The engine's count. Each of its attempts is a job of its own to the scheduler. */
    TASK_ATTEMPT(job(Type.COUNT)),

    /** {@code batch}, {@code extern}, a number, or another short name. */
    STEP(step(Type.TEXT)),
    NODES(step(Type.COUNT)),
    CPUS(step(Type.COUNT)),
    TASKS(step(Type.COUNT)),
    SAMPLED_CPU_MILLIS(step(Type.MILLIS).merged(Merge.LATEST).near(CPU_MILLIS)),
    MEM_BYTES(step(Type.BYTES).merged(Merge.LATEST)),
    LARGEST_TASK_BYTES(step(Type.BYTES).merged(Merge.LATEST).near(MEM_BYTES)),
    SMALLEST_TASK_BYTES(step(Type.BYTES).merged(Merge.LATEST).near(LARGEST_TASK_BYTES)),
    /** The CPU time of the least and of the most busy task, where the step has several. */
    LEAST_TASK_CPU_MILLIS(step(Type.MILLIS).merged(Merge.LATEST).onRequest()),
    MOST_TASK_CPU_MILLIS(step(Type.MILLIS).merged(Merge.LATEST).onRequest()),
    READ_BYTES(step(Type.BYTES).merged(Merge.LATEST).onRequest()),
    WRITTEN_BYTES(step(Type.BYTES).merged(Merge.LATEST).onRequest()),
    GPU_PEAK_PERCENT(step(Type.COUNT).merged(Merge.LATEST)),
    GPU_MEM_BYTES(step(Type.BYTES).merged(Merge.LATEST)),
    /** It ran on other nodes than the script. Stored, since anonymous data has no hosts to show it. */
    BESIDE_SCRIPT(step(Type.FLAG));

    /** What a field holds. All but text are amounts, which are {@link Amount#UNKNOWN} where absent or false. */
    public enum Type {
        COUNT,
        /** A number that measures nothing. */
        CODE,
        MILLIS,
        JOULES,
        SECONDS,
        TIME,
        BYTES,
        FLAG,
        STATE,
        MEMORY_SOURCE,
        NOTES,
        TEXT
    }

    /** How the readings of one record become one. The latest readings are those in which the run had got furthest. */
    public enum Merge {
        /** It seldom changes: the largest of the latest readings, or else of any. */
        FILL,
        /** It changes as the job runs: the largest of the latest readings, and never an earlier one. */
        LATEST,
        /** As {@link #FILL}, but the smallest, since a query can cut a run's start off. */
        EARLIEST,
        /** A doubt, which stands only if every reading has it. */
        UNANIMOUS
    }

    private record Declaration(
            boolean ofJob,
            boolean ofStep,
            Type type,
            Merge merge,
            @Nullable String standIn,
            boolean optional,
            @Nullable Field model) {
        Declaration merged(Merge rule) {
            return new Declaration(ofJob, ofStep, type, rule, standIn, optional, model);
        }

        Declaration hiddenAs(String word) {
            return new Declaration(ofJob, ofStep, type, merge, word, optional, model);
        }

        Declaration onRequest() {
            return new Declaration(ofJob, ofStep, type, merge, standIn, true, model);
        }

        Declaration near(Field earlier) {
            return new Declaration(ofJob, ofStep, type, merge, standIn, optional, earlier);
        }
    }

    private final String key = name().toLowerCase(Locale.ROOT);

    @SuppressWarnings("ImmutableEnumChecker")
    private final Declaration declared;

    Field(Declaration declared) {
        this.declared = declared;
    }

    private static Declaration both(Type type) {
        return new Declaration(true, true, type, Merge.FILL, null, false, null);
    }

    private static Declaration job(Type type) {
        return new Declaration(true, false, type, Merge.FILL, null, false, null);
    }

    private static Declaration step(Type type) {
        return new Declaration(false, true, type, Merge.FILL, null, false, null);
    }

    public static Set<Field> all() {
        return EnumSet.allOf(Field.class);
    }

    public String key() {
        return key;
    }

    public Type type() {
        return declared.type;
    }

    public Merge merge() {
        return declared.merge;
    }

    public boolean ofJob() {
        return declared.ofJob;
    }

    public boolean ofStep() {
        return declared.ofStep;
    }

    /** The word that starts its anonymous stand-ins; empty for a bare number, and null if the value stays. */
    public @Nullable String standIn() {
        return declared.standIn;
    }

    /** Whether a source may leave it out unless a column or an analysis needs it. */
    public boolean optional() {
        return declared.optional;
    }

    /** An earlier field whose value it often has, which packing makes use of. */
    public @Nullable Field model() {
        return declared.model;
    }
}
