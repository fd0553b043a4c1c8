package jobeff.report.html;

import java.util.Objects;
import java.util.TreeSet;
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
        int from = Math.max(HEAD, Math.min(name.length() - (width - HEAD), shared - HEAD));
        return Screen.cut(name, HEAD)
                + Screen.cut(name.substring(name.offsetByCodePoints(0, name.codePointCount(0, from))), width - HEAD);
    }
}
