package jobeff.analysis;

import static jobeff.model.Amount.UNKNOWN;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.table.RunRow;
import jobeff.model.Field;
import jobeff.model.Resources;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * Finds the requests that are plainly a site's defaults. Accounting does not say who chose a value, but people who choose do not
 * nearly all choose the same.
 */
public final class SiteDefaults implements Tally<SiteDefaults> {
    private static final int FEWEST_USERS = 6;
    private static final double SHARE_OF_USERS = 2.0 / 3;

    private static final List<Defaulted> DEFAULTED = List.of(Defaulted.values());

    /** By cluster, partition and user: for each of {@link #DEFAULTED}, the number of runs with each value. */
    private final Map<List<@Nullable String>, List<Long2IntOpenHashMap>> runsByUser = new LinkedHashMap<>();

    /** What a site gives a default for. */
    public enum Defaulted {
        TIME_LIMIT,
        MEMORY,
        MEMORY_PER_CPU;

        /** Seconds or bytes. */
        public long of(Resources asked, long limit) {
            return switch (this) {
                case TIME_LIMIT -> limit;
                case MEMORY -> asked.memoryBytes();
                case MEMORY_PER_CPU ->
                    asked.cpus() > 0 && asked.memoryBytes() > 0 ? asked.memoryBytes() / asked.cpus() : UNKNOWN;
            };
        }
    }

    /** One thing that a partition gives a default for. */
    public record Setting(
            @Nullable String cluster, @Nullable String partition, Defaulted what) {}

    /** A value that {@code users} of the partition's {@code allUsers} have on most of their runs. */
    public record SiteDefault(Setting setting, long value, long users, long allUsers) {}

    @Override
    public void add(RunRow row) {
        Run run = row.run();
        String user = run.text(Field.USER);
        if (user == null || !run.counted()) {
            return;
        }
        List<Long2IntOpenHashMap> counts =
                countsOf(Arrays.asList(run.text(Field.CLUSTER), run.text(Field.PARTITION), user));
        for (int what = 0; what < DEFAULTED.size(); what++) {
            counts.get(what)
                    .addTo(
                            DEFAULTED
                                    .get(what)
                                    .of(run.job().allocated(), run.job().times().limit()),
                            1);
        }
    }

    private List<Long2IntOpenHashMap> countsOf(List<@Nullable String> user) {
        return runsByUser.computeIfAbsent(
                user,
                absent -> DEFAULTED.stream()
                        .map(what -> new Long2IntOpenHashMap(2))
                        .toList());
    }

    @Override
    public void merge(SiteDefaults later) {
        later.runsByUser.forEach((user, counts) -> {
            for (int what = 0; what < DEFAULTED.size(); what++) {
                counts.get(what).forEach(countsOf(user).get(what)::addTo);
            }
        });
    }

    public List<SiteDefault> found() {
        Map<Setting, List<Long2IntOpenHashMap>> bySetting = new LinkedHashMap<>();
        runsByUser.forEach((user, counts) -> {
            for (int what = 0; what < DEFAULTED.size(); what++) {
                bySetting
                        .computeIfAbsent(
                                new Setting(user.get(0), user.get(1), DEFAULTED.get(what)), absent -> new ArrayList<>())
                        .add(counts.get(what));
            }
        });
        Map<Setting, SiteDefault> found = new LinkedHashMap<>();
        bySetting.forEach((setting, users) -> users.stream()
                .flatMap(SiteDefaults::usualValue)
                .collect(Collectors.groupingBy(value -> value, Collectors.counting()))
                .forEach((value, count) -> {
                    // Where most jobs have one CPU, the same default shows in both ways.
                    SiteDefault total = found.get(new Setting(setting.cluster, setting.partition, Defaulted.MEMORY));
                    if (count >= FEWEST_USERS
                            && count >= SHARE_OF_USERS * users.size()
                            && (total == null || total.users < count)) {
                        found.put(setting, new SiteDefault(setting, value, count, users.size()));
                    }
                }));
        return List.copyOf(found.values());
    }

    /** The value on more than half of a user's runs, if there is one. */
    private static Stream<Long> usualValue(Long2IntOpenHashMap runs) {
        long all = runs.values().intStream().sum();
        return runs.long2IntEntrySet().stream()
                .filter(value -> value.getLongKey() > 0 && 2L * value.getIntValue() > all)
                .map(value -> value.getLongKey());
    }
}
