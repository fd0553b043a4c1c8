package jobeff.model;

/** Words for a POSIX shell. */
public final class ShellWords {
    private ShellWords() {}

    /** The word as a shell takes it back, whatever it holds. */
    public static String quoted(String word) {
        return word.matches("[\\w.@%+=:,/-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
