package jobeff.source.slurm;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The sacct columns that jobeff reads, with the other names that they go by. */
enum Field {
    JOB_ID(Type.ID, "JobID"),
    JOB_ID_RAW(Type.ID, "JobIDRaw"),
    CLUSTER(Type.WORD, "Cluster"),
    USER(Type.WORD, "User"),
    UID(Type.COUNT, "UID"),
    GROUP(Type.WORD, "Group"),
    ACCOUNT(Type.WORD, "Account"),
    PARTITION(Type.WORD, "Partition"),
    QOS(Type.WORD, "QOS"),
    STATE(Type.STATE, "State"),
    EXIT_CODE(Type.EXIT_CODE, "ExitCode"),
    SUBMIT(Type.TIME, "Submit"),
    START(Type.TIME, "Start"),
    END(Type.TIME, "End"),
    ELAPSED(Type.DURATION, "Elapsed"),
    ELAPSED_RAW(Type.COUNT, "ElapsedRaw"),
    SUSPENDED(Type.DURATION, "Suspended"),
    TIME_LIMIT(Type.DURATION, "Timelimit"),
    TIME_LIMIT_RAW(Type.COUNT, "TimelimitRaw"),
    NODES(Type.COUNT, "NNodes", "AllocNodes"),
    CPUS(Type.COUNT, "NCPUS", "AllocCPUS"),
    REQUESTED_CPUS(Type.COUNT, "ReqCPUS"),
    TASKS(Type.COUNT, "NTasks"),
    REQUESTED_MEMORY(Type.SIZE, "ReqMem"),
    MAX_RSS(Type.SIZE, "MaxRSS"),
    TOTAL_CPU(Type.DURATION, "TotalCPU"),
    USER_CPU(Type.DURATION, "UserCPU"),
    SYSTEM_CPU(Type.DURATION, "SystemCPU"),
    CPU_TIME(Type.DURATION, "CPUTime"),
    CPU_TIME_RAW(Type.COUNT, "CPUTimeRAW"),
    REQUESTED_TRES(Type.TRES, "ReqTRES"),
    ALLOCATED_TRES(Type.TRES, "AllocTRES"),
    REQUESTED_GRES(Type.WORD, "ReqGRES"),
    ALLOCATED_GRES(Type.WORD, "AllocGRES"),
    USAGE_TOTAL(Type.TRES, "TRESUsageInTot"),
    USAGE_MAX(Type.TRES, "TRESUsageInMax"),
    USAGE_MIN(Type.TRES, "TRESUsageInMin"),
    NODE_LIST(Type.WORD, "NodeList"),
    ADMIN_COMMENT(Type.TEXT, "AdminComment"),
    COMMENT(Type.TEXT, "Comment"),
    WORKDIR(Type.TEXT, "WorkDir"),
    NAME(Type.TEXT, "JobName"),
    OTHER_TEXT(
            Type.TEXT, "Constraints", "SubmitLine", "SystemComment", "Extra", "StdIn", "StdOut", "StdErr", "Container"),
    OTHER(Type.WORD);

    /** How a column's values are written. Only {@code TEXT} can hold a delimiter or a line break. */
    enum Type {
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

    private static final Map<String, Field> BY_NAME = new HashMap<>();

    static {
        for (Field field : values()) {
            field.names.forEach(name -> BY_NAME.put(name.toLowerCase(Locale.ROOT), field));
        }
    }

    private final Type type;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> names;

    Field(Type type, String... names) {
        this.type = type;
        this.names = List.of(names);
    }

    /** Ignores letter case, spaces, underscores and a width such as {@code %20}. */
    static Field named(String name) {
        return BY_NAME.getOrDefault(plain(name), OTHER);
    }

    /** The field that a fixed-width heading was cut from, if only one fits. */
    static Field completing(String heading) {
        String start = plain(heading);
        List<Field> fitting = BY_NAME.entrySet().stream()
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

    Type type() {
        return type;
    }

    String sacctName() {
        return names.get(0);
    }
}
