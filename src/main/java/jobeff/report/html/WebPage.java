package jobeff.report.html;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Site;
import jobeff.model.Warning;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Plain;
import jobeff.report.Report;
import jobeff.report.Screen;
import jobeff.report.Table;
import jobeff.report.Tone;
import org.jspecify.annotations.Nullable;

/** A report's blocks, cut down to a size that can be e-mailed, and grouped for the template. */
public record WebPage(
        String title,
        String subtitle,
        List<Band> groups,
        List<String> warnings,
        int leftOut,
        List<String> parts,
        Block.@Nullable Rest rest) {
    private static final int MOST_BLOCKS = 400;
    private static final int MOST_CELLS = 22_000;
    private static final int MOST_ROWS = 1_000;
    /** The script gives a filter to more than these. */
    private static final int FEW_BOXES = 3;

    private static final int LONGEST_TEXT = 120;
    private static final int LONGEST_SENTENCE = 2_000;
    /** With escapes and markup, a character of text takes at most about six bytes. */
    private static final int MOST_CHARACTERS = 400_000;

    /** Parts that stand side by side where there is room, or a single one that does not. */
    public record Band(boolean sideBySide, List<Object> parts) {}

    /** The page without its subpages. */
    static WebPage of(Report report, List<Block> all) {
        Block.Rest rest = all.stream()
                .filter(Block.Rest.class::isInstance)
                .map(Block.Rest.class::cast)
                .findFirst()
                .orElse(null);
        List<Block> blocks =
                all.stream().filter(block -> !(block instanceof Block.Rest)).toList();
        List<Band> groups = new ArrayList<>();
        int cells = MOST_CELLS;
        int characters = MOST_CHARACTERS;
        int taken = 0;
        for (; taken < Math.min(MOST_BLOCKS, blocks.size()) && characters > 0; taken++) {
            Block block = blocks.get(taken);
            Object part = block;
            if (block instanceof Block.Grid grid) {
                int rows = Math.min(MOST_ROWS, cells / grid.table().columns().size());
                HtmlTable sheet = sheet(grid.table(), report, rows, characters);
                cells -= sheet.rows().size() * sheet.headings().size();
                characters -= characters(sheet);
                cutNotice(sheet, rest).forEach(notice -> add(notice, groups));
                part = sheet;
            } else if (block instanceof Block.Chart chart) {
                part = Charts.of(chart, report.zone());
            } else {
                characters -= Math.min(block.toString().length(), 4 * LONGEST_SENTENCE) / 2;
            }
            add(part, groups);
        }
        boolean filtersBoxes =
                blocks.stream().filter(Block.Tip.class::isInstance).count() > FEW_BOXES;
        Site site = report.site();
        String subject = report.subject().replaceFirst("^" + report.command() + "s? ", "");
        String title = "jobeff " + report.command() + (report.subject().isEmpty() ? "" : ": " + shortened(subject));
        String place = Stream.of(site.institution(), site.clusterName())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · "));
        Stream<String> warnings = report.warnings().stream().map(Warning::message);
        List<String> notices =
                Stream.concat(Stream.ofNullable(report.emptiness()), warnings).toList();
        return new WebPage(title, place, groups, notices, blocks.size() - taken, List.of(), filtersBoxes ? rest : null);
    }

    /** With subpages that a template has already made into markup. */
    WebPage with(List<String> markup) {
        return new WebPage(title, subtitle, groups, warnings, leftOut, markup, rest);
    }

    private static List<Block> cutNotice(HtmlTable sheet, Block.@Nullable Rest rest) {
        if (sheet.leftOut() == 0) {
            return List.of();
        }
        String cut = "This table holds only the first "
                + Human.count(sheet.rows().size()) + " of "
                + Human.count(sheet.rows().size() + sheet.leftOut(), "row") + ", and the filter sees no others.";
        return rest == null
                ? List.of(Block.Lines.of(cut))
                : List.of(
                        Block.Lines.of(cut + " This command writes them all to a file:"),
                        new Block.Code(List.of(rest.allRows())));
    }

    private static HtmlTable sheet(Table<?> table, Report report, int rows, int characters) {
        HtmlTable sheet = HtmlTable.of(table, report, rows);
        return characters(sheet) > characters && rows > 1 ? sheet(table, report, rows / 2, characters) : sheet;
    }

    private static int characters(HtmlTable sheet) {
        return sheet.rows().stream()
                .flatMap(List::stream)
                .mapToInt(cell -> cell.text().length()
                        + cell.hint().length()
                        + requireNonNullElse(cell.link(), "").length() / 4)
                .sum();
    }

    private static void add(Object part, List<Band> groups) {
        boolean sideBySide = part instanceof Drawing || part instanceof Block.Tip;
        if (!sideBySide || groups.isEmpty() || !groups.get(groups.size() - 1).sideBySide) {
            groups.add(new Band(sideBySide, new ArrayList<>()));
        }
        groups.get(groups.size() - 1).parts.add(part);
    }

    static String shortened(String text) {
        return Screen.cut(Human.printable(text), LONGEST_TEXT);
    }

    public static String sentence(String text) {
        return Screen.cut(Human.printable(text), LONGEST_SENTENCE);
    }

    public static String style(Tone tone) {
        return tone == Tone.PLAIN
                ? ""
                : tone == Tone.UNKNOWN_VALUE ? "unknown" : tone.name().toLowerCase(Locale.ROOT);
    }

    /** A headline figure as machine formats have it. */
    public static String exact(Block.Item item) {
        return item.number() == null ? "" : Plain.number(item.number());
    }
}
