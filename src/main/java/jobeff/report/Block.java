package jobeff.report;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import jobeff.analysis.Trends;
import jobeff.model.Resources;
import jobeff.model.Timeline;
import org.jspecify.annotations.Nullable;

/** A piece of a page for people. Its texts are raw, and each format escapes them. */
public sealed interface Block {
    /** Where some blocks stand. */
    enum Placement {
        /** At the top of a web page, which is read from there; in their place in text, whose end stays on the screen. */
        LEAD,
        /** Only on a web page. */
        WEB,
        /** Only in text. */
        TEXT,
        /** Only in a terminal, where the answer has to fit the screen. */
        SCREEN,
        /** Everywhere but there. */
        OFF_SCREEN
    }

    /** Blocks that each medium places for itself. */
    record Placed(Placement placement, List<Block> blocks) implements Block {}

    static Block lead(Block... blocks) {
        return new Placed(Placement.LEAD, List.of(blocks));
    }

    /** A block that a terminal leaves out if the screen is full, those of the lowest {@code rank} first. */
    record Spare(int rank, Block block) implements Block {}

    /** A few short rows. {@code sides} has an l or an r for each column, for the side that its cells keep to. */
    record Aligned(String sides, List<List<Human.Cell>> rows) implements Block {}

    /** A part of a web page that a link opens. Where there is no room for all, the first are kept. */
    record Subpage(String link, String title, Supplier<List<Block>> blocks) implements Block {}

    /** The commands that a web page offers where it lacks something. The last two have USER and NAME to fill in. */
    record Rest(String allRows, String oneUser, String oneName) implements Block {}

    /** Starts a part of the page. */
    record Heading(String text) implements Block {}

    /** Sentences that belong together, each on its own line. */
    record Lines(List<String> sentences) implements Block {
        public static Lines of(String... sentences) {
            return new Lines(List.of(sentences));
        }
    }

    /** Remarks, one to a bullet. */
    record Bullets(List<String> items) implements Block {}

    /** Lines to paste. */
    record Code(List<String> lines) implements Block {}

    /** A piece of advice: what it is about, its figures, lines to paste, and why. */
    record Tip(String title, Aligned figures, List<String> lines, List<String> remarks) implements Block {
        public Tip(String title, List<String> lines, List<String> remarks) {
            this(title, new Aligned("", List.of()), lines, remarks);
        }

        public Tip(String title, List<String> lines) {
            this(title, lines, List.of());
        }

        /** The same, for a format that has no boxes. */
        public List<Block> parts() {
            return List.of(new Heading(title), figures, new Code(lines), new Bullets(remarks));
        }
    }

    /** A labelled value, or a headline figure with the key and number that it has in machine formats. */
    record Item(
            String label,
            String value,
            Tone tone,
            String key,
            @Nullable Number number) {
        public static Item of(String label, String value) {
            return new Item(label, value, Tone.PLAIN, "", null);
        }

        public Item toned(Tone newTone) {
            return new Item(label, value, newTone, key, number);
        }
    }

    /** Labelled values, one to a line. */
    record Card(List<Item> items) implements Block {}

    /** The figures at the top of a web page. Text formats have them in sentences. */
    record Headline(List<Item> items) implements Block {}

    /** A table, and the keys of the columns that may go on a narrow terminal, the first to go first. */
    record Grid(Table<?> table, List<String> expendable) implements Block {}

    /** A picture. Text formats draw the ones that they can. */
    sealed interface Chart extends Block {
        String title();
    }

    /** One bar: a value for each series, and the words at its end. */
    record Bar(
            String label,
            List<Double> values,
            String caption,
            @Nullable String link) {
        public Bar(String label, List<Double> values, String caption) {
            this(label, values, caption, null);
        }

        public double total() {
            return values.stream().mapToDouble(Double::doubleValue).sum();
        }
    }

    /** Stacked bars. Their values are resource-seconds unless they are {@code counts}. */
    record Bars(String title, String unit, List<String> series, List<Bar> bars, boolean counts) implements Chart {}

    /** Runs in each tenth of an efficiency, then those above 100%. */
    record Histogram(String title, List<Long> counts, long unknown) implements Chart {
        /** The first bin that is not empty. */
        public int first() {
            return IntStream.range(0, counts.size())
                    .filter(bin -> counts.get(bin) > 0)
                    .min()
                    .orElse(0);
        }

        public int last() {
            return IntStream.range(0, counts.size())
                    .filter(bin -> counts.get(bin) > 0)
                    .max()
                    .orElse(0);
        }
    }

    /** Cores over time. */
    record CoresOverTime(String title, List<Trends.Span> spans) implements Chart {}

    /** One run's use from its start, against what it held. */
    record UseOverTime(String title, Timeline timeline, Resources held) implements Chart {
        public String length() {
            return Human.duration(timeline.lengthMillis() / 1000.0);
        }
    }

    /** Runs by memory held and used. */
    record MemoryMap(String title, Map<Trends.MemoryCell, Long> cells) implements Chart {}
}
