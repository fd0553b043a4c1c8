package jobeff.engine;

import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import jobeff.analysis.Scan;
import jobeff.analysis.ScanStatistics;
import jobeff.analysis.Selection;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.JobState;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import jobeff.source.LiveSource;
import jobeff.source.Query;

/** What the runs as a whole show to be missing or suspect. */
record AnswerChecks(Scan<?> scan, Query query, JobSource source, String caller, Diagnostics diagnostics) {
    private static final int NAMED = 10;

    void report() {
        ScanStatistics statistics = scan.statistics();
        if (statistics.undated() > statistics.dated()) {
            throw Failure.of(
                    "a window cannot be applied, because the runs have no readable End (or Start and Elapsed); leave the window out,"
                            + " or save End as 2026-01-31T23:59:00");
        }
        if (statistics.undated() > 0) {
            diagnostics.warn(
                    WarningCode.UNDATED_RUNS,
                    "left out " + counted(statistics.undated(), "run")
                            + " with no readable end time to place in the window");
        }
        if (statistics.orphanSteps() > 0) {
            diagnostics.warn(
                    WarningCode.ORPHAN_STEPS,
                    "left out " + counted(statistics.orphanSteps(), "step row")
                            + " whose job, which holds the allocation, has no row in the input");
        }
        if (statistics.cutRanges() && query.needs(Query.Need.QUEUE)) {
            diagnostics.warn(
                    WarningCode.CUT_RANGE,
                    "a range of tasks is cut short in the input, so the count of tasks that did not start is a lower bound");
        }
        if (!statistics.unknownPartitions().isEmpty()) {
            diagnostics.warn(
                    WarningCode.UNKNOWN_PARTITION,
                    "the settings do not describe partition " + listed(statistics.unknownPartitions())
                            + ", so its runs have no energy estimate");
        }
        Totals totals = scan.totals();
        if (totals.runs() > 0
                && totals.get(Sum.CPU_SECONDS) == null
                && totals.orZero(Sum.MEASURED_MEMORY) == 0
                && totals.orZero(Sum.CORE_SECONDS) > 0
                && query.jobs().isEmpty()
                && diagnostics.warnings().stream().noneMatch(warning -> warning.code() == WarningCode.MISSING_FIELDS)) {
            diagnostics.warn(
                    WarningCode.NO_USAGE,
                    "no run has a record of its CPU or memory use"
                            + requireNonNull(statistics.dialect()).wording().whyNoUsage());
        }
        for (String cluster : query.wanted(Field.CLUSTER)) {
            if (statistics.clusters().stream()
                            .noneMatch(seen -> seen.equalsIgnoreCase(cluster) || seen.startsWith(cluster + "."))
                    && !query.needs(Query.Need.QUEUE)) {
                diagnostics.warn(
                        WarningCode.EMPTY_CLUSTER, "cluster '" + cluster + "' has no such jobs; check its name");
            }
        }
        reportPrivacy(statistics);
    }

    private void reportPrivacy(ScanStatistics statistics) {
        Set<String> users = query.wanted(Field.USER);
        boolean aboutOthers = users.isEmpty() || !users.equals(Set.of(caller));
        boolean hidden = statistics.onlyOf(caller) || (statistics.seen() == 0 && !users.isEmpty());
        LiveSource scheduler = source.controller();
        if (scheduler != null
                && query.jobs().isEmpty()
                && aboutOthers
                && hidden
                && !(query.needs(Query.Need.QUEUE) && !users.isEmpty())
                && !caller.equals("root")) {
            diagnostics.warn(
                    WarningCode.PRIVATE_DATA,
                    "no jobs of other users came back; the site may hide them from you" + scheduler.whyHidden());
        }
    }

    /** The errors for the named jobs that were not found. Where they were only guessed at, that is a warning. */
    List<String> missingJobs(Set<JobSelector> mayBeMissing) {
        List<JobSelector> missing = query.jobs().stream()
                .filter(job -> !scan.statistics().found(job))
                .toList();
        if (!mayBeMissing.containsAll(missing)) {
            return List.of(notFound(missing));
        }
        if (!missing.isEmpty()) {
            diagnostics.warn(WarningCode.JOB_NOT_FOUND, notFound(missing));
        }
        return List.of();
    }

    private static String counted(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    private String notFound(List<JobSelector> jobs) {
        return (jobs.size() == 1 ? "job " : "jobs ")
                + listed(jobs.stream().map(JobSelector::shown).toList()) + " not found"
                + (source.live() ? "; check the id, and --clusters if it ran elsewhere" : " in the input");
    }

    String nothingMatched(Selection selection, ZoneId zone) {
        ScanStatistics statistics = scan.statistics();
        List<String> unrecorded = selection.labels().stream()
                .filter(label -> !statistics.recorded(label))
                .map(Field::key)
                .toList();
        if (statistics.seen() > 0 && !unrecorded.isEmpty()) {
            return "nothing matched: the input records no " + String.join(" or ", unrecorded) + " to select by";
        }
        if (source instanceof ScannableSource
                && !source.live()
                && !selection.states().isEmpty()
                && selection.states().stream().noneMatch(JobState::finished)) {
            return "nothing matched: a history lists only the runs that have ended";
        }
        Window window = selection.window();
        Set<String> users = query.wanted(Field.USER);
        Set<String> partitions = query.wanted(Field.PARTITION);
        Set<String> accounts = query.wanted(Field.ACCOUNT);
        String asked = (users.isEmpty() ? "" : " of " + listed(users))
                + (accounts.isEmpty() ? "" : " in the account " + listed(accounts))
                + (partitions.isEmpty() ? "" : " in the partition " + listed(partitions))
                + (window.since() == null
                        ? ""
                        : " since "
                                + DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
                                        .format(window.since().atZone(zone)));
        if (statistics.seen() > 0) {
            return "nothing matched: of " + counted(statistics.seen(), "run") + " read, none fits the selection"
                    + (asked.isEmpty() ? "" : " (jobs" + asked + ")");
        }
        return source.live()
                ? "no jobs" + asked + "; try a longer window with --days" + (users.isEmpty() ? "" : ", or --all-users")
                : "the input holds no jobs";
    }

    private static String listed(Collection<String> names) {
        return names.stream().limit(NAMED).collect(Collectors.joining(", "))
                + (names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : "");
    }
}
