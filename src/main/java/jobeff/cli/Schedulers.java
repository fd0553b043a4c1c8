package jobeff.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import jobeff.model.Dialect;
import jobeff.model.Failure;
import jobeff.model.JobSelector;
import jobeff.source.JobSource;
import jobeff.source.SavedFormat;
import jobeff.source.Scheduler;
import jobeff.source.TextOptions;
import jobeff.source.export.ExportFormat;
import jobeff.source.gridengine.GridEngine;
import jobeff.source.htcondor.Condor;
import jobeff.source.pbs.Pbs;
import jobeff.source.slurm.Slurm;
import org.jspecify.annotations.Nullable;

/** The one list of schedulers, and what follows from it: saved forms, id grammars and the choice of a live source. */
public final class Schedulers {
    /** Where several are on PATH, the first is used. The demo is of the first, too. */
    public static final List<Scheduler> ALL = List.of(new Slurm(), new Condor(), new GridEngine(), new Pbs());

    private Schedulers() {}

    /** In the order in which they are tried: exports and JSON have clearer marks than delimited text, which comes last. */
    public static List<SavedFormat> formats(TextOptions text) {
        List<SavedFormat> formats = new ArrayList<>(List.of(new ExportFormat(dialects())));
        for (int index = ALL.size() - 1; index >= 0; index--) {
            formats.addAll(ALL.get(index).formats(text));
        }
        return formats;
    }

    /** Null where no scheduler has such an id. */
    public static @Nullable JobSelector selector(String text) {
        for (Scheduler scheduler : ALL) {
            JobSelector selector = scheduler.selector(text);
            if (selector != null) {
                return selector;
            }
        }
        return null;
    }

    public static List<Dialect> dialects() {
        return ALL.stream().flatMap(scheduler -> scheduler.dialects().stream()).toList();
    }

    public static String names() {
        return ALL.stream()
                .map(scheduler -> scheduler.names().get(0))
                .collect(Collectors.joining(", "))
                .replaceFirst(", (\\w+)$", " or $1");
    }

    public static Scheduler named(String name) {
        return ALL.stream()
                .filter(scheduler -> scheduler.names().contains(name.toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> Failure.usage("--scheduler must be " + names() + ", not '" + name + "'"));
    }

    /** The scheduler whose own options were given, or else the first on PATH. */
    public static JobSource live(@Nullable Scheduler named, Scheduler.Access access) {
        Scheduler chosen = named != null
                ? named
                : ALL.stream()
                        .filter(scheduler -> scheduler.options().stream()
                                .anyMatch(option -> access.options().containsKey(option.name())))
                        .findFirst()
                        .or(() -> ALL.stream()
                                .filter(scheduler -> scheduler.programs().stream()
                                        .anyMatch(program -> access.runner().find(program) != null))
                                .findFirst())
                        .orElseThrow(
                                () -> Failure.of(
                                        "neither "
                                                + ALL.stream()
                                                        .map(scheduler -> scheduler
                                                                .programs()
                                                                .get(0))
                                                        .collect(Collectors.joining(" nor "))
                                                + " is on PATH; run jobeff on a login node, give it a saved file with --custom-logs, or try --demo"));
        return chosen.live(access);
    }
}
