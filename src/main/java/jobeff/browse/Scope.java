package jobeff.browse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.detail.RunIndex;
import jobeff.view.PlainCommand;
import org.jspecify.annotations.Nullable;

/** The runs that a list is about: the value that each dimension has been fixed to on the way in. A value that is not recorded is null. */
record Scope(Map<Dimension, @Nullable String> values) {
    static final Scope ALL = new Scope(Map.of());

    Scope narrowed(List<Dimension> by, Groups.Group group) {
        Map<Dimension, @Nullable String> more = new LinkedHashMap<>(values);
        IntStream.range(0, by.size())
                .forEach(place -> more.put(by.get(place), group.values().get(place)));
        return new Scope(more);
    }

    boolean fixes(Dimension dimension) {
        return values.containsKey(dimension);
    }

    /** The ways to group it, in the order of Tab. An empty one lists runs, and two people's jobs of one name are two workloads. */
    List<List<Dimension>> groupings(boolean severalUsers) {
        List<List<Dimension>> groupings = new ArrayList<>();
        for (Dimension dimension : RunIndex.DIMENSIONS) {
            if (!fixes(dimension) && (dimension != Dimension.USER || severalUsers)) {
                boolean byUserToo = dimension == Dimension.WORKLOAD && severalUsers && !fixes(Dimension.USER);
                groupings.add(byUserToo ? List.of(dimension, Dimension.USER) : List.of(dimension));
            }
        }
        // Runs come after workloads, or first where the workload is fixed.

        int workloads = groupings.stream().map(by -> by.get(0)).toList().indexOf(Dimension.WORKLOAD);
        groupings.add(workloads + 1, List.of());
        return groupings;
    }

    /** Null where a value is not recorded, since no option selects that. */
    @Nullable
    PlainCommand command(PlainCommand whole) {
        PlainCommand command = whole;
        for (Map.Entry<Dimension, @Nullable String> fixed : values.entrySet()) {
            String value = fixed.getValue();
            if (value == null) {
                return null;
            }
            command = command.narrowed(fixed.getKey(), value);
        }
        return command;
    }
}
