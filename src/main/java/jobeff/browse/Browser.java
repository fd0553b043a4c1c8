package jobeff.browse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Warning;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Screen;
import jobeff.view.waste.WasteView;
import org.jline.utils.AttributedString;

/** The panes that are open, one over another. It turns keys into screens of text, and knows no terminal. */
public final class Browser {
    private static final List<Block.Item> KEYS = List.of(
            Block.Item.of("Up, Down, j, k", "move; also PgUp, PgDn, Space, Home and End"),
            Block.Item.of("Enter, Right", "open a user, a workload with its advice, or a job's card"),
            Block.Item.of("Esc, Backspace, Left", "go back to the same row"),
            Block.Item.of("/", "filter the list as you type"),
            Block.Item.of("s, r", "sort by the next column, and reverse the order"),
            Block.Item.of("Tab, Shift-Tab", "list by user, workload, run, account, partition or state"),
            Block.Item.of("a", "what to ask for next time, for the runs of this list"),
            Block.Item.of(
                    "c",
                    "copy the lines to paste or the command; again for the next. Your terminal must allow it (OSC 52; in tmux, set-clipboard on)"),
            Block.Item.of("p", "show the plain command that gives this view"),
            Block.Item.of("w", "show the warnings about the input"),
            Block.Item.of("q, Ctrl-C", "quit"));

    private final Browsed browsed;
    private final Consumer<String> clipboard;
    private final List<Pane> panes = new ArrayList<>();
    private String message = "";
    private int copies;

    public Browser(Browsed browsed, Consumer<String> clipboard) {
        this.browsed = browsed;
        this.clipboard = clipboard;
        String subject = browsed.report().subject();
        panes.add(new ListPane(
                browsed,
                "jobeff" + (subject.isEmpty() ? "" : " (" + subject + ")"),
                Scope.ALL,
                browsed.answer().totals()));
    }

    private Pane pane() {
        return panes.get(panes.size() - 1);
    }

    /** Exactly {@code height} lines, none wider than {@code width}, with no escape but those for colour and emphasis. */
    public List<String> screen(int width, int height) {
        int room = Math.max(1, height - 2);
        List<String> lines = new ArrayList<>(List.of(highlighted(path(width), width)));
        lines.addAll(pane().lines(Math.max(20, width), room));
        lines.addAll(Collections.nCopies(room + 1 - lines.size(), ""));
        lines.add(highlighted(message.isEmpty() ? pane().hints() : Human.printable(message), width));
        return lines.stream()
                .limit(height)
                .map(line -> AttributedString.fromAnsi(line)
                        .columnSubSequence(0, width)
                        .toAnsi())
                .toList();
    }

    boolean working() {
        return pane().working();
    }

    /** The way here, of which the end matters most. */
    private String path(int width) {
        int warnings = browsed.report().warnings().size();
        String mark = warnings == 0 ? "" : "  [w: " + Human.count(warnings, "warning") + "]";
        List<String> titles = new ArrayList<>(
                panes.stream().map(pane -> Human.printable(pane.title())).toList());
        for (int place = 0;
                place < titles.size() - 1 && Screen.width(String.join(" > ", titles) + mark) > width;
                place++) {
            titles.set(place, "…");
        }
        return Screen.cut(String.join(" > ", titles), Math.max(1, width - mark.length())) + mark;
    }

    /** In reverse video, which is no colour, and so stays under NO_COLOR. */
    static String highlighted(String line, int width) {
        return "\u001b[7m" + Screen.padded(AttributedString.stripAnsi(line), width) + "\u001b[0m";
    }

    /** Returns false once the user has quit. */
    public boolean press(Keystroke stroke) {
        message = "";
        Pane pane = pane();
        String letter = pane.typing() ? "" : stroke.text();
        copies = letter.equals("c") ? copies : 0;
        if (!pane.typing()
                && Set.of(Keystroke.KeyName.ESCAPE, Keystroke.KeyName.BACKSPACE, Keystroke.KeyName.LEFT)
                        .contains(stroke.key())) {
            if (!pane.clear() && panes.size() > 1) {
                panes.remove(panes.size() - 1);
            }
            return true;
        }
        switch (letter) {
            case "q" -> {
                return false;
            }
            case "c" -> copy();
            case "p" -> showCommands();
            case "?" ->
                show(
                        "keys",
                        new Block.Card(KEYS),
                        Block.Lines.of(WasteView.weighting(browsed.answer().totals())));
            case "w" -> show("warnings", warnings());
            default -> Optional.ofNullable(pane.press(stroke)).ifPresent(panes::add);
        }
        return true;
    }

    private void show(String title, Block... page) {
        if (!(pane() instanceof TextPane && pane().title().equals(title))) {
            panes.add(TextPane.of(browsed, title, List.of(page)));
        }
    }

    private void showCommands() {
        List<String> commands = pane().commands();
        if (commands.isEmpty()) {
            message = "No command gives this view.";
        } else {
            show(
                    "command",
                    Stream.concat(
                                    Stream.of(Block.Lines.of("Outside the browser, and without a filter typed here:")),
                                    commands.stream().map(line -> new Block.Code(List.of(line))))
                            .toArray(Block[]::new));
        }
    }

    /** The end of a job's output is indented, and is nothing to paste. */
    private void copy() {
        List<List<String>> pastes = pane().page().stream()
                .map(block -> block instanceof Block.Tip tip
                        ? tip.lines()
                        : block instanceof Block.Code code ? code.lines() : List.<String>of())
                .filter(lines -> !lines.isEmpty() && !lines.get(0).startsWith("  "))
                .toList();
        List<List<String>> choices =
                pastes.isEmpty() ? pane().commands().stream().map(List::of).toList() : pastes;
        if (choices.isEmpty()) {
            message = "There is nothing to copy here.";
            return;
        }
        int place = copies++ % choices.size();
        List<String> lines = choices.get(place);
        clipboard.accept(lines.stream().map(Human::printable).collect(Collectors.joining("\n")));
        message = "Copied" + (choices.size() > 1 ? " " + (place + 1) + " of " + choices.size() : "") + ": "
                + String.join(" ", lines);
    }

    private Block warnings() {
        List<String> all =
                browsed.report().warnings().stream().map(Warning::message).toList();
        return all.isEmpty() ? Block.Lines.of("There are none.") : new Block.Bullets(all);
    }
}
