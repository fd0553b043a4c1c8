package jobeff.browse;

import java.util.List;
import java.util.function.Supplier;
import jobeff.report.Block;
import jobeff.report.Human;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** A page to read and scroll: a card, advice or help. */
final class TextPane implements Pane {
    private final Browsed browsed;
    private final String title;
    private final Background<List<Block>> blocks;
    private final List<String> commands;
    private int top;
    private int length;
    private int shown = 1;

    TextPane(Browsed browsed, String title, Supplier<List<Block>> page, List<String> commands) {
        this(browsed, title, browsed.later(page), commands);
    }

    TextPane(Browsed browsed, String title, Background<List<Block>> blocks, List<String> commands) {
        this.browsed = browsed;
        this.title = title;
        this.blocks = blocks;
        this.commands = commands;
    }

    /** A page that needs no work, and so does not wait for any. */
    static TextPane of(Browsed browsed, String title, List<Block> page) {
        return new TextPane(browsed, title, new Background<>(() -> page, Runnable::run), List.of());
    }

    /** With long lines broken, so that all of a command can be read. */
    static List<String> folded(List<String> lines, int width) {
        return lines.stream()
                .flatMap(line -> AttributedString.fromAnsi(line).columnSplitLength(width).stream())
                .map(AttributedString::toAnsi)
                .toList();
    }

    @Override
    public String title() {
        return title;
    }

    @Override
    public List<String> lines(int width, int height) {
        List<Block> page = blocks.ifReady();
        List<String> lines = page == null ? List.of("Working...") : folded(browsed.lines(page, width), width);
        length = lines.size();
        shown = height;
        top = Math.max(0, Math.min(top, length - height));
        return lines.subList(top, Math.min(length, top + height));
    }

    @Override
    public boolean working() {
        return blocks.working();
    }

    @Override
    public String hints() {
        return (length <= shown
                        ? ""
                        : top + shown < length
                                ? "↓ " + Human.count(length - top - shown, "more line") + "  "
                                : "↑ the end  ")
                + "Esc back  c copy  " + (commands.isEmpty() ? "" : "p plain command  ") + "? keys  q quit";
    }

    @Override
    public @Nullable Pane press(Keystroke stroke) {
        top = stroke.moved(top, length - shown + 1, shown);
        return null;
    }

    @Override
    public List<Block> page() {
        return blocks.get();
    }

    @Override
    public List<String> commands() {
        return commands;
    }
}
