package jobeff.source.gridengine;

/** The values of an accounting record that jobeff reads: qacct's name, the place between colons, and the name in JSON. */
enum GridField {
    QUEUE("qname", 1),
    HOST("hostname", 2),
    GROUP("group", 3),
    OWNER("owner", 4),
    NAME("jobname", 5, "job_name"),
    JOB("jobnumber", 6, "job_number"),
    ACCOUNT("account", 7),
    PRIORITY("priority", 8),
    SUBMIT("qsub_time", 9, "submission_time"),
    START("start_time", 10),
    END("end_time", 11),
    FAILED("failed", 12),
    EXIT("exit_status", 13),
    OWN_WALLCLOCK("ru_wallclock", 14),
    USER_TIME("ru_utime", 15),
    SYSTEM_TIME("ru_stime", 16),
    LARGEST_PROCESS("ru_maxrss", 17),
    PROJECT("project", 32),
    ENVIRONMENT("granted_pe", 34),
    SLOTS("slots", 35),
    TASK("taskid", 36, "task_number"),
    CPU("cpu", 37),
    CATEGORY("category", 40),
    IO_WAIT("iow", 41),
    PARALLEL_TASK("pe_taskid", 42),
    MAX_VMEM("maxvmem", 43),
    MAX_RSS("maxrss", 48),
    WALLCLOCK("wallclock", GridField.NOWHERE),
    DIRECTORY("cwd", GridField.NOWHERE),
    SUBMIT_LINE("submit_cmd_line", GridField.NOWHERE),
    UNIVA_SUBMIT_LINE("submit_cmd", GridField.NOWHERE),
    DELETED_BY("deleted_by", GridField.NOWHERE);

    private static final int NOWHERE = 1 << 24;
    private final String key;
    private final int place;
    private final String jsonKey;

    GridField(String key, int place) {
        this(key, place, key);
    }

    GridField(String key, int place, String jsonKey) {
        this.key = key;
        this.place = place;
        this.jsonKey = jsonKey;
    }

    String key() {
        return key;
    }

    /** From 0, in a line whose texts hold no colon. */
    int column() {
        return place - 1;
    }

    String jsonKey() {
        return jsonKey;
    }
}
