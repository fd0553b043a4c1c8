package jobeff.spelling;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a mistyped name was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** A clause such as {@code " (did you mean 'state'?)"}, or nothing if no name is close. */
    public static String suggest(String typed, Collection<String> names) {
        String lower = typed.toLowerCase(Locale.ROOT);
        Function<String, Integer> distance =
                name -> lower.length() > 2 && name.toLowerCase(Locale.ROOT).startsWith(lower)
                        ? 1
                        : LevenshteinDistance.getDefaultInstance().apply(lower, name.toLowerCase(Locale.ROOT));
        return names.stream()
                .min(Comparator.comparing(distance))
                .filter(name -> distance.apply(name) <= Math.max(2, typed.length() / 4))
                .map(name -> " (did you mean '" + name + "'?)")
                .orElse("");
    }
}
