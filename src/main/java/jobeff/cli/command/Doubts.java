package jobeff.cli.command;

import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jobeff.analysis.Coverage;
import jobeff.analysis.Scan;
import jobeff.analysis.Selection;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.model.Failure;
import jobeff.model.JobSelector;
import jobeff.model.Label;
import jobeff.model.Window;
import jobeff.report.Human;
import jobeff.source.Diagnostics;
import jobeff.source.Query;

/** What the runs as a whole show to be missing or suspect. */
record Doubts(Scan<?> scan, Query query, boolean live, String caller, Diagnostics diagnostics) {
    private static final int NAMED = 10;

    void report() {
        Coverage coverage = scan.coverage();
        if (coverage.undated() > coverage.dated()) {
            throw Failure.of(
                    "a window cannot be applied, because the runs have no readable End (or Start and Elapsed); leave the window out,"
                            + " or save End as 2026-01-31T23:59:00");
        }
        if (coverage.undated() > 0) {
            diagnostics.gap(
                    "undated-runs",
                    "left out " + Human.count(coverage.undated(), "run")
                            + " with no readable end time to place in the window");
        }
        if (coverage.orphanSteps() > 0) {
            diagnostics.gap(
                    "orphan-steps",
                    "left out " + Human.count(coverage.orphanSteps(), "step row")
                            + " whose job, which holds the allocation, has no row in the input");
        }
        if (!coverage.unknownPartitions().isEmpty()) {
            diagnostics.remark(
                    "unknown-partition",
                    "the settings do not describe partition " + listed(coverage.unknownPartitions())
                            + ", so its runs have no energy estimate");
        }
        Totals totals = scan.totals();
        if (totals.runs() > 0
                && totals.get(Sum.CPU_SECONDS) == null
                && totals.orZero(Sum.MEASURED_MEMORY) == 0
                && totals.orZero(Sum.CORE_SECONDS) > 0
                && query.jobs().isEmpty()
                && diagnostics.warnings().stream()
                        .noneMatch(warning -> warning.code().equals("missing-fields"))) {
            diagnostics.remark(
                    "no-usage",
                    "no run has a record of its CPU or memory use; that is in the steps, which sacct -X leaves out, and needs accounting to be gathered");
        }
        for (String cluster : query.wanted(Label.CLUSTER)) {
            if (coverage.clusters().stream()
                            .noneMatch(seen -> seen.equalsIgnoreCase(cluster) || seen.startsWith(cluster + "."))
                    && !query.needs(Query.Need.QUEUE)) {
                diagnostics.remark("empty-cluster", "cluster '" + cluster + "' has no such jobs; check its name");
            }
        }
        reportPrivacy(coverage);
    }

    private void reportPrivacy(Coverage coverage) {
        Set<String> users = query.wanted(Label.USER);
        boolean aboutOthers = users.isEmpty() || !users.equals(Set.of(caller));
        boolean hidden = coverage.onlyOf(caller) || (coverage.seen() == 0 && !users.isEmpty());
        if (live && query.jobs().isEmpty() && aboutOthers && hidden && !caller.equals("root")) {
            diagnostics.remark(
                    "private-data",
                    "no jobs of other users came back; the site may hide them from you (Slurm's PrivateData)");
        }
    }

    String notFound(List<JobSelector> jobs) {
        return (jobs.size() == 1 ? "job " : "jobs ")
                + listed(jobs.stream().map(JobSelector::shown).toList()) + " not found"
                + (live ? "; check the id, and --clusters if it ran elsewhere" : " in the input");
    }

    String nothingMatched(Selection selection, ZoneId zone) {
        Coverage coverage = scan.coverage();
        List<String> unrecorded = selection.labels().stream()
                .filter(label -> !coverage.recorded(label))
                .map(Label::key)
                .toList();
        if (coverage.seen() > 0 && !unrecorded.isEmpty()) {
            return "nothing matched: the input records no " + String.join(" or ", unrecorded) + " to select by";
        }
        Window window = selection.window();
        Set<String> users = query.wanted(Label.USER);
        String asked = (users.isEmpty() ? "" : " of " + listed(users))
                + (window.since() == null
                        ? ""
                        : " since " + Human.time(window.since().getEpochSecond(), zone));
        if (coverage.seen() > 0) {
            return "nothing matched: of " + Human.count(coverage.seen(), "run") + " read, none fits the selection"
                    + (asked.isEmpty() ? "" : " (jobs" + asked + ")");
        }
        return live
                ? "no jobs" + asked + "; try a longer window with --days" + (users.isEmpty() ? "" : ", or --all-users")
                : "the input holds no jobs";
    }

    private static String listed(Collection<String> names) {
        return names.stream().limit(NAMED).collect(Collectors.joining(", "))
                + (names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : "");
    }
}
