package jobeff.browse;

/** A key that was pressed. {@code text} is what it types, and is empty for all but {@link KeyName#TEXT}. */
public record Keystroke(KeyName key, String text) {
    /** The keys that the browser tells apart. */
    public enum KeyName {
        UP,
        DOWN,
        LEFT,
        RIGHT,
        PAGE_UP,
        PAGE_DOWN,
        HOME,
        END,
        ENTER,
        ESCAPE,
        BACKSPACE,
        TAB,
        BACK_TAB,
        TEXT,
        OTHER
    }

    /** With the letters that vi and less move by. */
    private KeyName asMotion() {
        return switch (text) {
            case "k" -> KeyName.UP;
            case "j" -> KeyName.DOWN;
            case "b" -> KeyName.PAGE_UP;
            case " " -> KeyName.PAGE_DOWN;
            case "g" -> KeyName.HOME;
            case "G" -> KeyName.END;
            default -> key;
        };
    }

    /** Where this key takes a position among {@code count}, of which a {@code page} is on the screen. */
    int moved(int position, int count, int page) {
        int wanted = switch (asMotion()) {
            case UP -> position - 1;
            case DOWN -> position + 1;
            case PAGE_UP -> position - page;
            case PAGE_DOWN -> position + page;
            case HOME -> 0;
            case END -> count;
            default -> position;
        };
        return Math.max(0, Math.min(count - 1, wanted));
    }
}
