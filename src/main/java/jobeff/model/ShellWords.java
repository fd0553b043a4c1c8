package jobeff.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Words for a POSIX shell. */
public final class ShellWords {
    private ShellWords() {}

    /** The word as a shell takes it back, whatever it holds. Control characters are escaped, so that it can be shown and copied. */
    public static String quoted(String word) {
        if (word.matches("[\\w.@%+=:,/-]+")) {
            return word;
        }
        if (word.chars().noneMatch(ShellWords::invisible)) {
            return "'" + word.replace("'", "'\\''") + "'";
        }
        StringBuilder escaped = new StringBuilder("$'");
        word.codePoints().forEach(letter -> {
            if (invisible(letter) || letter == '\'' || letter == '\\') {
                for (byte part : Character.toString(letter).getBytes(UTF_8)) {
                    escaped.append(String.format(Locale.ROOT, "\\%03o", part & 0xFF));
                }
            } else {
                escaped.appendCodePoint(letter);
            }
        });
        return escaped.append('\'').toString();
    }

    private static boolean invisible(int letter) {
        int type = Character.getType(letter);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
    }

    /** A command line of these words. */
    public static String line(List<String> words) {
        return words.stream().map(ShellWords::quoted).collect(Collectors.joining(" "));
    }
}
