package jobeff.source.slurm.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises a header line, and the delimiter that it shows. Lines have a character for each byte. */
final class Headers {
    private static final int LONGEST = 16 << 10;
    private static final Pattern WORD = Pattern.compile("[A-Za-z][A-Za-z0-9_]*+(?:%-?\\d++)?");
    private static final Pattern NAME =
            Pattern.compile("[^\\w$]*+(?:[A-Za-z][\\w%.():/+-]*+(?: [\\w(][\\w():/]*+){0,3}+)?[^\\w$]*+");

    private Headers() {}

    static @Nullable Layout parse(String line, @Nullable String givenDelimiter) {
        if (line.length() > LONGEST) {
            return null;
        }
        String bare = line.replace("\"", "").replace("\r", "");
        String delimiter = givenDelimiter != null && bare.contains(givenDelimiter) ? givenDelimiter : delimiter(bare);
        if (delimiter == null) {
            return null;
        }
        List<String> names = new ArrayList<>(List.of(bare.split(Pattern.quote(delimiter), -1)));
        if (!names.stream().allMatch(name -> NAME.matcher(name).matches())) {
            return null;
        }
        boolean trailing = names.get(names.size() - 1).isBlank();
        if (trailing) {
            names.remove(names.size() - 1);
        }
        List<SacctField> fields = names.stream().map(SacctField::named).toList();
        boolean padded = names.stream().anyMatch(name -> !name.equals(name.strip()));
        return ofSacct(fields, !delimiter.equals(" ")) ? new Layout(fields, delimiter, trailing, padded) : null;
    }

    /** Whether these are a header's names. JobID is proof enough, except among words that only spaces keep apart. */
    static boolean ofSacct(List<SacctField> fields, boolean delimited) {
        return (delimited && fields.size() > 1 && fields.contains(SacctField.JOB_ID))
                || fields.stream()
                                .filter(field -> field != SacctField.OTHER)
                                .distinct()
                                .count()
                        > 1;
    }

    /** The most frequent gap between words. A space counts only where nothing else does, since names may hold one. */
    private static @Nullable String delimiter(String line) {
        Map<String, Integer> gaps = new LinkedHashMap<>();
        Matcher word = WORD.matcher(line);
        for (int end = -1; word.find(); end = word.end()) {
            if (end >= 0) {
                gaps.merge(line.substring(end, word.start()).replace(" ", ""), 1, Integer::sum);
            }
        }
        boolean spaces = gaps.remove("") != null;
        return gaps.entrySet().stream()
                .max((one, other) -> one.getValue().compareTo(other.getValue()))
                .map(Map.Entry::getKey)
                .orElse(spaces && !line.strip().contains("  ") ? " " : null);
    }
}
