package jobeff.browse;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.Totals;
import jobeff.analysis.detail.RunIndex;
import jobeff.column.RunColumns;
import jobeff.column.TotalColumns;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.view.Overview;
import jobeff.view.browse.BrowseView;
import org.jspecify.annotations.Nullable;

/** The figures of some runs over a list of them, or of their groups. A workload's list has its advice in between. */
final class ListPane implements Pane {
    /** So many of the first rows are always measured, which keeps the columns from jumping as the list scrolls. */
    private static final int MEASURED_ROWS = 40;

    /** A table's headings and first rows, which figures and advice make way for. */
    private static final int LEAST_LIST_LINES = 9;

    private final Browsed browsed;
    private final String title;
    private final Scope scope;
    private final Totals totals;
    private final List<List<Dimension>> groupings;
    private final Map<List<Dimension>, List<Groups.Group>> grouped = new ConcurrentHashMap<>();
    private @Nullable Background<List<Block>> advice;
    private Background<ListRows> rows;
    private int grouping;
    private int order;
    private boolean reversed;
    private String filter = "";
    private boolean typing;
    private int cursor;
    private int top;
    private int shown = 1;

    ListPane(Browsed browsed, String title, Scope scope, Totals totals) {
        this.browsed = browsed;
        this.title = title;
        this.scope = scope;
        this.totals = totals;
        groupings = scope.groupings(browsed.answer().statistics().severalUsers());
        rows = arranged();
    }

    private List<Dimension> by() {
        return groupings.get(grouping);
    }

    private List<String> orders() {
        return by().isEmpty()
                ? BrowseView.RUN_ORDERS
                : Stream.concat(
                                BrowseView.GROUP_ORDERS.stream(),
                                Stream.of(by().get(0).key()))
                        .toList();
    }

    private String sortKey() {
        return orders().get(order).replace("-", "");
    }

    private boolean descending() {
        return orders().get(order).startsWith("-") != reversed;
    }

    private String sorting() {
        return (descending() ? "-" : "") + sortKey();
    }

    private Background<ListRows> arranged() {
        // The worker must see the choices of this moment.
        List<Dimension> by = by();
        String sought = filter.toLowerCase(Locale.ROOT);
        String sorting = sorting();
        String key = sortKey().toUpperCase(Locale.ROOT);
        RunIndex.Lookup index = browsed.answer().result();
        Supplier<ListRows> runs = () -> new ListRows.OfRuns(
                browsed,
                scope,
                index.runs(scope.values(), sought, RunIndex.Order.valueOf(key), sorting.startsWith("-")));
        return new Background<>(by.isEmpty() ? runs : () -> groups(index, by, sought, sorting), browsed.worker());
    }

    private ListRows groups(RunIndex.Lookup index, List<Dimension> by, String sought, String sorting) {
        Predicate<@Nullable String> fits =
                value -> requireNonNullElse(value, "").toLowerCase(Locale.ROOT).contains(sought);
        List<Groups.Group> all = grouped.computeIfAbsent(by, absent -> index.groups(scope.values(), by, totals));
        List<Groups.Group> found = all.stream()
                .filter(group -> group.values().stream().anyMatch(fits))
                .toList();
        return new ListRows.OfGroups(
                browsed,
                scope,
                by,
                TotalColumns.ofGroups(by).ordering(List.of(sorting)).sorted(found));
    }

    private void rearrange() {

        rows = arranged();
        cursor = 0;
    }

    private Background<List<Block>> advice() {
        if (advice == null) {
            advice = browsed.later(
                    () -> browsed.advice().apply(browsed.answer().result().all(scope.values())));
        }
        return advice;
    }

    @Override
    public String title() {
        return title;
    }

    @Override
    public List<String> lines(int width, int height) {
        ListRows list = rows.ifReady();
        int room = Math.max(0, height - LEAST_LIST_LINES);
        List<String> lines =
                new ArrayList<>(browsed.lines(List.of(Overview.sentences(browsed.answer(), totals)), width));
        if (scope.fixes(Dimension.WORKLOAD)) {
            lines.subList(Math.min(lines.size(), 3), lines.size()).clear();
            lines.add("");
            lines.addAll(briefAdvice(width));
        }
        if (lines.size() > room) {
            lines.subList(Math.max(0, room - 1), lines.size()).clear();
            lines.add(scope.fixes(Dimension.WORKLOAD) ? "... 'a' shows all of the advice." : "...");
        }
        lines.add("");
        lines.add(caption(list));
        if (list != null && list.size() > 0) {
            lines.addAll(table(list, width, height - lines.size()));
        }
        return lines.subList(0, Math.min(height, lines.size()));
    }

    private List<String> briefAdvice(int width) {
        List<Block> page = advice().ifReady();
        if (page == null) {
            return List.of("Working out the advice...");
        }
        List<Block> tips = page.stream().filter(Block.Tip.class::isInstance).toList();
        return TextPane.folded(browsed.lines(tips.isEmpty() ? page : tips, width), width);
    }

    private String caption(@Nullable ListRows list) {
        String noun = by().isEmpty() ? "run" : by().get(0).key();
        String heading = (by().isEmpty() ? RunColumns.CATALOGUE : TotalColumns.ofGroups(by()))
                .named(sortKey())
                .heading();
        return list == null
                ? "Working..."
                : (list.size() == 0 ? "No " + noun : Human.count(cursor + 1L) + " of " + Human.count(list.size(), noun))
                        + (filter.isEmpty() ? "" : " with '" + Human.printable(filter) + "'") + ", by " + heading
                        + (descending() ? " ↓" : " ↑");
    }

    private List<String> table(ListRows list, int width, int height) {
        // Headings take up to three lines.
        shown = Math.max(1, height - 3);
        top = Math.max(0, Math.min(Math.min(cursor, list.size() - shown), Math.max(top, cursor - shown + 1)));
        int count = Math.min(shown, list.size() - top);
        IntStream measured = IntStream.range(0, Math.min(MEASURED_ROWS, list.size()));
        Block grid = list.grid(IntStream.concat(IntStream.range(top, top + count), measured), sortKey());
        List<String> drawn = browsed.lines(List.of(grid), width - 2);
        int first = 1
                + IntStream.range(0, drawn.size())
                        .filter(line -> drawn.get(line).startsWith("-"))
                        .findFirst()
                        .orElseThrow();
        return IntStream.range(0, first + count)
                .mapToObj(line -> line - first == cursor - top
                        ? Browser.highlighted("> " + drawn.get(line), width)
                        : "  " + drawn.get(line))
                .toList();
    }

    @Override
    public boolean working() {
        return rows.working() || (advice != null && advice.working());
    }

    @Override
    public String hints() {
        return typing
                ? "/" + Human.printable(filter) + "_   Enter keeps the filter, Esc drops it"
                : "Enter open  " + (scope.values().isEmpty() ? "" : "Esc back  ")
                        + "/ filter  s sort  Tab group  a advice  ? keys  q quit";
    }

    @Override
    public boolean typing() {
        return typing;
    }

    @Override
    public @Nullable Pane press(Keystroke stroke) {
        Keystroke.KeyName key = stroke.key();
        if (typing && type(stroke)) {
            return null;
        }
        if (key == Keystroke.KeyName.ENTER || key == Keystroke.KeyName.RIGHT) {
            return rows.get().size() == 0 ? null : rows.get().open(cursor);
        }
        if (key == Keystroke.KeyName.TAB || key == Keystroke.KeyName.BACK_TAB) {
            grouping = Math.floorMod(grouping + (key == Keystroke.KeyName.TAB ? 1 : -1), groupings.size());
            order = 0;
            reversed = false;
            filter = "";
            rearrange();
            return null;
        }
        switch (stroke.text()) {
            case "a" -> {
                return new TextPane(browsed, "advice", advice(), command("advise"));
            }
            case "/" -> typing = true;
            case "s", "r" -> {
                order = stroke.text().equals("s") ? (order + 1) % orders().size() : order;
                reversed = stroke.text().equals("r") && !reversed;
                rearrange();
            }
            default -> cursor = stroke.moved(cursor, rows.get().size(), shown);
        }
        return null;
    }

    /** Returns whether the key was for the filter. */
    private boolean type(Keystroke stroke) {
        switch (stroke.key()) {
            case TEXT -> filter += stroke.text();
            case BACKSPACE -> {
                typing = !filter.isEmpty();
                filter = filter.replaceFirst("(?s).\\z", "");
            }
            case ESCAPE -> {
                typing = false;
                filter = "";
            }
            case ENTER -> {
                typing = false;
                return true;
            }
            default -> {
                return false;
            }
        }
        rearrange();
        return true;
    }

    @Override
    public boolean clear() {
        if (filter.isEmpty()) {
            return false;
        }
        filter = "";
        rearrange();
        return true;
    }

    @Override
    public List<Block> page() {
        return scope.fixes(Dimension.WORKLOAD) ? advice().get() : List.of();
    }

    @Override
    public List<String> commands() {
        String sort = "--sort=" + sorting();
        List<String> commands = new ArrayList<>(
                by().isEmpty()
                        ? command("report", sort)
                        : command("waste", "--by=" + by().get(0).key(), sort));
        commands.addAll(scope.fixes(Dimension.WORKLOAD) ? command("advise") : List.of());
        return commands;
    }

    private List<String> command(String... words) {
        return Stream.ofNullable(scope.command(browsed.command()))
                .map(command -> command.line(words))
                .toList();
    }
}
