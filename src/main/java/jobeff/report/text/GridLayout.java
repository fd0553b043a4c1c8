package jobeff.report.text;

import java.util.ArrayList;
import java.util.List;
import jobeff.column.Kind;
import jobeff.report.Screen;

/** Fits a table to a width, giving up the least first: one-line headings, long texts, the rules, and only then columns. */
final class GridLayout {
    private static final int ROOMY_TEXT = 20;
    private static final int NARROW_TEXT = 10;

    private final List<ColumnWidth> slots;
    private final List<String> hidden = new ArrayList<>();
    private final int room;
    private String gap = " | ";
    private boolean stacked;

    /** A column with the width of its widest value. */
    record ColumnWidth(int index, String key, String heading, Kind kind, int content) {}

    GridLayout(List<ColumnWidth> measured, List<String> expendable, int room) {
        this.slots = new ArrayList<>(measured);
        this.room = room;
        if (room == 0 || fits(Integer.MAX_VALUE)) {
            return;
        }
        stacked = true;
        if (!fits(ROOMY_TEXT)) {
            gap = "  ";
        }
        if (!fits(NARROW_TEXT + 4)) {
            gap = " ";
        }
        for (String key : expendable) {
            if (!fits(NARROW_TEXT) && slots.removeIf(slot -> slot.key.equals(key))) {
                hidden.add(key);
            }
        }
        int longest = NARROW_TEXT;
        while (longest < room && fits(longest + 1)) {
            longest++;
        }
        int cap = longest;
        slots.replaceAll(slot -> new ColumnWidth(slot.index, slot.key, slot.heading, slot.kind, capped(slot, cap)));
    }

    private static int capped(ColumnWidth slot, int longestText) {
        return switch (slot.kind) {
            case TEXT, LIST -> Math.min(slot.content, longestText);
            case ID -> Math.min(slot.content, Math.max(longestText, ROOMY_TEXT + 4));
            case STATE, TIME, COUNT, NUMBER, DURATION, HOURS, BYTES, RATIO, EFFICIENCY, SHARE -> slot.content;
        };
    }

    private boolean fits(int longestText) {
        int total = gap.length() * (slots.size() - 1) + margin().length();
        for (ColumnWidth slot : slots) {
            total += Math.max(capped(slot, longestText), headingWidth(slot));
        }
        return total <= room;
    }

    private int headingWidth(ColumnWidth slot) {
        return heading(slot).stream().mapToInt(Screen::width).max().orElse(0);
    }

    /** One line, or two where headings are stacked. */
    List<String> heading(ColumnWidth slot) {
        int space = slot.heading.lastIndexOf(' ');
        return stacked
                ? List.of(slot.heading.substring(0, Math.max(0, space)), slot.heading.substring(space + 1))
                : List.of(slot.heading);
    }

    int width(ColumnWidth slot) {
        return Math.max(slot.content, headingWidth(slot));
    }

    List<ColumnWidth> slots() {
        return slots;
    }

    String gap() {
        return gap;
    }

    String margin() {
        return gap.contains("|") ? " " : "";
    }

    List<String> hidden() {
        return hidden;
    }
}
