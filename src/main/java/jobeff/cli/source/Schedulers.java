package jobeff.cli.source;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import jobeff.model.Failure;
import jobeff.model.JobSelector;
import jobeff.source.LiveSource;
import jobeff.source.Scheduler;
import jobeff.source.gridengine.GridEngine;
import jobeff.source.htcondor.Condor;
import jobeff.source.pbs.Pbs;
import jobeff.source.slurm.Slurm;
import org.jspecify.annotations.Nullable;

/** The one list of schedulers, and what follows from it: id grammars and the choice of a live source. */
public final class Schedulers {
    /** Where several are on PATH, the first is used.  */
    public static final List<Scheduler> ALL = List.of(new Slurm(), new Condor(), new GridEngine(), new Pbs());

    private Schedulers() {}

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
    public static LiveSource live(@Nullable Scheduler named, Scheduler.Access access) {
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
