package jobeff.report.html;

import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.report.Human;
import jobeff.report.Screen;

/** Shortens the long names of one column or chart to the part in which each differs from the others. */
final class ShortNames {
    private static final int HEAD = 10;

    private final TreeSet<String> names;
    private final int width;

    ShortNames(Stream<String> all, int width) {
        this.width = width;
        names = all.map(Human::printable)
                .filter(name -> name.length() > width / 2)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** A label of several names, such as a workload and its user, keeps the telling part of each. */
    static UnaryOperator<String> ofLabels(List<String> labels, int width) {
        ShortNames whole = new ShortNames(labels.stream(), width);
        if (labels.stream().map(whole::of).distinct().count()
                == labels.stream().distinct().count()) {
            return whole::of;
        }
        ShortNames parts = new ShortNames(labels.stream().flatMap(label -> Stream.of(label.split(": "))), width / 2);
        return label -> Stream.of(label.split(": ")).map(parts::of).collect(Collectors.joining(": "));
    }

    String of(String raw) {
        String name = Human.printable(raw);
        int shared = Screen.width(name) <= width
                ? 0
                : Stream.of(names.lower(name), names.higher(name))
                        .filter(Objects::nonNull)
                        .mapToInt(other -> org.apache.commons.lang3.StringUtils.indexOfDifference(name, other))
                        .max()
                        .orElse(0);
        if (shared < width - HEAD) {
            return Screen.cut(name, width);
        }
        int context = Math.min(HEAD, (width - HEAD) / 3);
        int from = Math.max(HEAD, Math.min(name.length() - (width - HEAD), shared - context));
        return Screen.cut(name, HEAD)
                + Screen.cut(name.substring(name.offsetByCodePoints(0, name.codePointCount(0, from))), width - HEAD);
    }
}
