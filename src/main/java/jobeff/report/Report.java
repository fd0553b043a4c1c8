package jobeff.report;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jobeff.model.Failure;
import jobeff.model.Site;
import jobeff.model.Warning;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/**
 * A command's whole answer.
 *
 * @param subject what was selected, in a few words; empty for everything
 * @param emptiness why there is nothing to show
 * @param stamp the moment that metrics are recorded for
 */
public record Report(
        String command,
        String subject,
        @Nullable String emptiness,
        Window window,
        Instant stamp,
        ZoneId zone,
        Site site,
        Content content,
        List<Warning> warnings) {
    public Report with(Content other) {
        return new Report(command, subject, emptiness, window, stamp, zone, site, other, warnings);
    }

    public Table<?> section(String name) {
        List<Table<?>> sections = content.sections().get();
        return sections.stream()
                .filter(section -> section.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Failure.usage(command + " has no section '" + name + "'; it has "
                        + sections.stream().map(Table::name).collect(Collectors.joining(", "))));
    }

    public List<Block> textPage(Style style) {
        return placed(page(style), Set.of(Block.Placement.WEB, Block.Placement.SCREEN), false);
    }

    /** For a terminal. A page with a part for the screen keeps the marks of the blocks that can be spared. */
    public List<Block> screenPage(Style style) {
        List<Block> page = page(style);
        boolean forScreen = page.stream()
                .anyMatch(
                        block -> block instanceof Block.Placed placed && placed.placement() == Block.Placement.SCREEN);
        return placed(page, Set.of(Block.Placement.WEB, Block.Placement.OFF_SCREEN), forScreen);
    }

    public List<Block> webPage(Style style) {
        List<Block> leading = new ArrayList<>();
        List<Block> rest = new ArrayList<>();
        for (Block block : page(style)) {
            boolean leads = block instanceof Block.Headline
                    || (block instanceof Block.Placed placed && placed.placement() == Block.Placement.LEAD);
            (leads ? leading : rest)
                    .addAll(placed(List.of(block), Set.of(Block.Placement.TEXT, Block.Placement.SCREEN), false));
        }
        leading.addAll(rest);
        return leading;
    }

    private static List<Block> placed(List<Block> blocks, Set<Block.Placement> unwanted, boolean marked) {
        List<Block> kept = new ArrayList<>();
        for (Block block : blocks) {
            if (block instanceof Block.Placed placed) {
                kept.addAll(
                        unwanted.contains(placed.placement()) ? List.of() : placed(placed.blocks(), unwanted, marked));
            } else {
                kept.add(block instanceof Block.Spare spare && !marked ? spare.block() : block);
            }
        }
        return kept;
    }

    /** The page, or only the table of the section that was asked for. */
    private List<Block> page(Style style) {
        return style.section() == null
                ? content.page().get()
                : List.of(new Block.Grid(section(style.section()), List.of()));
    }
}
