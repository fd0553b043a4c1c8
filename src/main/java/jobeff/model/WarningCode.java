package jobeff.model;

import java.util.Locale;

/** Every kind of warning, with what the answer lacks because of it. */
public enum WarningCode {
    AMBIGUOUS_TEXT(
            Loss.NONE, "A row with a delimiter or line break in its text has several readings; the likeliest is used"),
    CUT_RANGE(
            Loss.NONE,
            "A range of array tasks is cut short, so the count of those that did not start is a lower bound"),
    CUT_TEXT(Loss.NONE, "A name, an id, a heading or a list of resources is cut short"),
    EMPTY_CLUSTER(Loss.NONE, "A cluster that was named has no such jobs"),
    EMPTY_INPUT(Loss.NONE, "A file is empty"),
    IGNORED_LINE(Loss.NONE, "A line that is no record was passed over"),
    MISSING_FIELDS(Loss.NONE, "The input lacks fields that would give more figures"),
    NO_HISTORY(Loss.NONE, "The history in the settings cannot be opened, so the scheduler is asked for everything"),
    NO_LINE_END(Loss.NONE, "The last line has no line end, so its last value may be cut short"),
    NO_LIVE_USE(Loss.NONE, "The use of some running jobs is unknown"),
    NO_PRIORITIES(Loss.NONE, "HTCondor's priorities are unknown"),
    NO_QCONF(Loss.NONE, "Grid Engine's configuration could not be read"),
    NO_SQUEUE(Loss.NONE, "The controller could not be asked, so the queue is as accounting has it"),
    NO_USAGE(Loss.NONE, "No run has a record of its CPU or memory use"),
    OVER_CAPACITY(Loss.NONE, "More was used than the capacity allows, so the capacity is too small"),
    OWN_REPORT(Loss.NONE, "A file is a report that jobeff wrote, and is skipped"),
    REPEATED_RULES(Loss.NONE, "Snakemake benchmarks are left out, since the accounting has jobs of the same rules"),
    REUSED_ID(Loss.NONE, "An earlier job had the same id"),
    ROUNDED_SIZES(Loss.NONE, "Sizes were rounded before they were saved"),
    RUNAWAY_JOBS(Loss.NONE, "Accounting shows jobs as running that the controller does not have"),
    SAMPLED_USE(Loss.NONE, "Only the largest running jobs were asked for their use"),
    SPREADSHEET_REPAIR(Loss.NONE, "A value that a spreadsheet changed is read as it was"),
    THIN_COMPARISON(Loss.NONE, "The period before has few runs, so the input may not reach back that far"),
    TIME_ZONE(Loss.NONE, "TZ names no known time zone"),
    UNFINISHED_PARALLEL_JOB(Loss.NONE, "A Grid Engine job has records of its tasks, but has not ended"),
    UNKNOWN_PARTITION(Loss.NONE, "The settings do not describe a partition, so its runs have no energy estimate"),
    UNKNOWN_SETTING(Loss.DOUBT, "The settings have a key that jobeff does not know"),
    UNSEEN_RUNNING_JOBS(
            Loss.DOUBT,
            "The input lacks the jobs that were running when it ends, so the use before then may be too low"),
    UNUSED_BUDGET(Loss.NONE, "The account of a budget has no run, so its name may be misspelt"),
    PRIVATE_DATA(Loss.OTHER_USERS, "No jobs of other users came back; the site may hide them"),
    UNREAD_RECORD(Loss.FIGURES, "A job's own record cannot be read"),
    BAD_JOBSTATS(Loss.FIGURES, "A Jobstats comment cannot be read"),
    BAD_VALUE(Loss.FIGURES, "A value cannot be read, and is unknown"),
    CUT_VALUE(Loss.FIGURES, "A value is cut short, and is unknown"),
    EARLY_RECORD(Loss.FIGURES, "A job is so new that Slurm's accounting lacks its name and request"),
    SPREADSHEET_DAMAGE(Loss.FIGURES, "A spreadsheet changed a value, and what it was cannot be told"),
    TIME_FORMAT(Loss.FIGURES, "A time is in a form that cannot be read"),
    JOB_NOT_FOUND(Loss.NAMED_RUNS, "A job whose id was taken from a file's name was not found"),
    NOT_COVERED(Loss.NAMED_RUNS, "The input does not cover a part of the window, or of the selection"),
    ORPHAN_STEPS(Loss.NAMED_RUNS, "Steps have no job's row, and are left out"),
    SKIPPED_RECORD(Loss.NAMED_RUNS, "A record cannot be read"),
    UNDATED_RUNS(Loss.NAMED_RUNS, "Runs have no times by which to place them in the window"),
    SHORT_HISTORY(Loss.EARLY_RUNS, "The scheduler's records do not reach back to the start of the window"),
    ARRAY_PARENTS(Loss.ANY_RUN, "PBS listed arrays without their tasks"),
    CUT_OFF(Loss.ANY_RUN, "A file or archive is damaged or breaks off"),
    SCHEDULER_DOWN(Loss.ANY_RUN, "A scheduler's command failed, or one of its servers did not answer"),
    SCHEDULER_ERROR(Loss.ANY_RUN, "A scheduler reported an error beside its answer"),
    STRAY_LINE(Loss.ANY_RUN, "The input holds an error message"),
    UNREAD_FILE(Loss.ANY_RUN, "A file cannot be read");

    /** What may be missing. Exit statuses, mail and a history's coverage go by this, never by a list of codes. */
    public enum Loss {
        NONE(false),
        /** Nothing is known to be missing, but the answer may not be the one that was meant. */
        DOUBT(false),
        /** Perhaps the runs of everyone but the caller. On a quiet cluster that cannot be told from having none. */
        OTHER_USERS(false),
        /** Every run is there, but some have figures that are unknown or inexact. */
        FIGURES(true),
        /** The records or periods that the warning names. The rest was read to its end. */
        NAMED_RUNS(true),
        /** The runs before the first one that came back. */
        EARLY_RUNS(true),
        /** Any run at all, because a source failed or broke off. */
        ANY_RUN(true);

        private final boolean incomplete;

        Loss(boolean incomplete) {
            this.incomplete = incomplete;
        }

        /** Whether the answer counts as incomplete, which fails under {@code --strict}. */
        public boolean incomplete() {
            return incomplete;
        }
    }

    private final Loss loss;
    private final String meaning;

    WarningCode(Loss loss, String meaning) {
        this.loss = loss;
        this.meaning = meaning;
    }

    /** As JSON and messages spell it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Loss loss() {
        return loss;
    }

    public String meaning() {
        return meaning;
    }
}
