package jobeff.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Patterns with {@code *} and {@code ?}, any one of which must match a whole text. */
public record Glob(List<String> patterns) {
    public boolean matches(@Nullable String text) {
        return text != null && patterns.stream().anyMatch(pattern -> matches(pattern, text));
    }

    /** Only the last star is ever tried again. Commons IO and regular expressions try them all, in exponential time. */
    private static boolean matches(String pattern, String text) {
        int next = 0;
        int afterStar = -1;
        int starEnd = 0;
        for (int at = 0; at < text.length(); ) {
            char wanted = next < pattern.length() ? pattern.charAt(next) : 0;
            if (wanted == '*') {
                afterStar = ++next;
                starEnd = at;
            } else if (next < pattern.length() && (wanted == '?' || wanted == text.charAt(at))) {
                at += wanted == '?' ? Character.charCount(text.codePointAt(at)) : 1;
                next++;
            } else if (afterStar >= 0) {
                next = afterStar;
                at = ++starEnd;
            } else {
                return false;
            }
        }
        return pattern.substring(next).replace("*", "").isEmpty();
    }
}
