package jobeff.source.slurm.text;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import jobeff.model.Field;
import org.jspecify.annotations.Nullable;

/** The sacct columns that jobeff reads, with the other names that they go by. */
public enum SacctField {
    JOB_ID(Syntax.ID, "JobID"),
    JOB_ID_RAW(Syntax.ID, "JobIDRaw"),
    CLUSTER(Syntax.WORD, Field.CLUSTER, "Cluster"),
    USER(Syntax.WORD, Field.USER, "User"),
    UID(Syntax.COUNT, Field.UID, "UID"),
    GROUP(Syntax.WORD, Field.GROUP, "Group"),
    /** Where there is no name, the number stands for the group. */
    GID(Syntax.WORD, Field.GROUP, "GID"),
    ACCOUNT(Syntax.WORD, Field.ACCOUNT, "Account"),
    PARTITION(Syntax.WORD, Field.PARTITION, "Partition"),
    QOS(Syntax.WORD, Field.QOS, "QOS"),
    STATE(Syntax.STATE, "State"),
    EXIT_CODE(Syntax.EXIT_CODE, "ExitCode"),
    SUBMIT(Syntax.TIME, "Submit"),
    START(Syntax.TIME, "Start"),
    END(Syntax.TIME, "End"),
    ELAPSED(Syntax.DURATION, "Elapsed"),
    ELAPSED_RAW(Syntax.COUNT, "ElapsedRaw"),
    SUSPENDED(Syntax.DURATION, "Suspended"),
    TIME_LIMIT(Syntax.DURATION, "Timelimit"),
    TIME_LIMIT_RAW(Syntax.COUNT, "TimelimitRaw"),
    NODES(Syntax.COUNT, "NNodes", "AllocNodes"),
    CPUS(Syntax.COUNT, "NCPUS", "AllocCPUS", "Alloc"),
    REQUESTED_CPUS(Syntax.COUNT, "ReqCPUS"),
    TASKS(Syntax.COUNT, "NTasks"),
    REQUESTED_MEMORY(Syntax.SIZE, "ReqMem"),
    MAX_RSS(Syntax.SIZE, "MaxRSS"),
    TOTAL_CPU(Syntax.DURATION, "TotalCPU"),
    USER_CPU(Syntax.DURATION, "UserCPU"),
    SYSTEM_CPU(Syntax.DURATION, "SystemCPU"),
    CPU_TIME(Syntax.DURATION, "CPUTime"),
    CPU_TIME_RAW(Syntax.COUNT, "CPUTimeRAW"),
    REQUESTED_TRES(Syntax.TRES, "ReqTRES"),
    ALLOCATED_TRES(Syntax.TRES, "AllocTRES"),
    REQUESTED_GRES(Syntax.WORD, "ReqGRES"),
    ALLOCATED_GRES(Syntax.WORD, "AllocGRES"),
    USAGE_TOTAL(Syntax.TRES, "TRESUsageInTot"),
    USAGE_OUT(Syntax.TRES, "TRESUsageOutTot"),
    ENERGY_RAW(Syntax.COUNT, "ConsumedEnergyRaw"),
    ENERGY(Syntax.COUNT, "ConsumedEnergy"),
    USAGE_MAX(Syntax.TRES, "TRESUsageInMax"),
    USAGE_MIN(Syntax.TRES, "TRESUsageInMin"),
    NODE_LIST(Syntax.WORD, Field.NODE_LIST, "NodeList"),
    ADMIN_COMMENT(Syntax.TEXT, "AdminComment"),
    COMMENT(Syntax.TEXT, Field.COMMENT, "Comment"),
    WORKDIR(Syntax.TEXT, Field.WORKDIR, "WorkDir"),
    NAME(Syntax.TEXT, Field.NAME, "JobName"),
    STD_OUT(Syntax.TEXT, Field.OUTPUT_PATH, "StdOut"),
    STD_ERR(Syntax.TEXT, Field.ERROR_PATH, "StdErr"),
    SUBMIT_LINE(Syntax.TEXT, Field.SUBMIT_LINE, "SubmitLine"),
    OTHER_TEXT(Syntax.TEXT, "Constraints", "SystemComment", "Extra", "StdIn", "Container"),
    OTHER(Syntax.WORD);

    /** How a column's values are written. Only {@code TEXT} can hold a delimiter or a line break. */
    enum Syntax {
        ID,
        STATE,
        EXIT_CODE,
        TIME,
        DURATION,
        COUNT,
        SIZE,
        TRES,
        WORD,
        TEXT
    }

    private static final Map<String, SacctField> BY_NAME = new HashMap<>();

    static {
        for (SacctField field : values()) {
            field.names.forEach(name -> BY_NAME.put(name.toLowerCase(Locale.ROOT), field));
        }
    }

    private final Syntax type;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> names;

    private final @Nullable Field copiedTo;

    SacctField(Syntax type, String... names) {
        this(type, null, names);
    }

    /** A column whose value becomes a raw field as it stands. */
    SacctField(Syntax type, @Nullable Field copiedTo, String... names) {
        this.copiedTo = copiedTo;
        this.type = type;
        this.names = List.of(names);
    }

    /** Ignores letter case, spaces, underscores and a width such as {@code %20}. */
    static SacctField named(String name) {
        return BY_NAME.getOrDefault(plain(name), OTHER);
    }

    /** The field that a fixed-width heading was cut from, if only one fits. */
    static SacctField completing(String heading) {
        String start = plain(heading);
        List<SacctField> fitting = BY_NAME.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(start))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
        return fitting.size() == 1 ? fitting.get(0) : named(heading);
    }

    private static String plain(String name) {
        StringBuilder letters = new StringBuilder();
        for (int at = 0; at < name.length() && name.charAt(at) != '%'; at++) {
            if (name.charAt(at) < 128 && Character.isLetterOrDigit(name.charAt(at))) {
                letters.append(Character.toLowerCase(name.charAt(at)));
            }
        }
        return letters.toString();
    }

    Syntax type() {
        return type;
    }

    public String sacctName() {
        return names.get(0);
    }

    /** Whether a query for these raw fields needs the column. */
    public boolean neededFor(Set<Field> fields) {
        return switch (this) {
            case USAGE_MAX -> fields.contains(Field.MOST_TASK_CPU_MILLIS);
            case USAGE_OUT -> fields.contains(Field.WRITTEN_BYTES);
            case ENERGY, ENERGY_RAW -> fields.contains(Field.ENERGY_JOULES);
            default -> copiedTo == null || fields.contains(copiedTo);
        };
    }

    /** A text that no column shows, so that doubt about where it ends is no news. */
    boolean incidental() {
        return this == OTHER_TEXT || this == SUBMIT_LINE || this == STD_OUT || this == STD_ERR;
    }

    @Nullable
    Field copiedTo() {
        return copiedTo;
    }
}
