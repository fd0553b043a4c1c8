package jobeff.analysis.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntLinkedOpenHashMap;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import jobeff.model.Dialect;
import jobeff.model.Run;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/** Gathers some labels and figures of each row that it is given, and packs them as a {@link RunBlock}. For one thread. */
public final class BlockBuilder {
    private final Figure[] figures;
    private final DoubleArrayList[] numbers;
    private final CodedTexts[] labels;
    private final List<Dialect> dialects = new ArrayList<>();
    private final DoubleArrayList dialectCodes = new DoubleArrayList();
    private final Map<@Nullable String, Site> sites = new HashMap<>();
    private final LongArrayList handles = new LongArrayList();

    /** A label's dictionary, in which the first entry is the absent text, and each row's place in it. */
    private static final class CodedTexts {
        private final Label label;
        private final Object2IntLinkedOpenHashMap<@Nullable String> dictionary = new Object2IntLinkedOpenHashMap<>();
        private final DoubleArrayList codes = new DoubleArrayList();

        CodedTexts(Label label) {
            this.label = label;
            dictionary.put(null, 0);
        }

        void add(@Nullable String text) {
            int code = text == null ? 0 : dictionary.getInt(text);
            if (text != null && code == 0) {
                code = dictionary.size();
                dictionary.put(text, code);
            }
            codes.add(code);
        }
    }

    /** The cluster is always kept, since a run's settings go by it. */
    public BlockBuilder(Collection<Label> keptLabels, Collection<Figure> keptFigures) {
        labels = EnumSet.of(Label.CLUSTER, keptLabels.toArray(Label[]::new)).stream()
                .map(CodedTexts::new)
                .toArray(CodedTexts[]::new);
        figures = keptFigures.toArray(Figure[]::new);
        numbers = new DoubleArrayList[figures.length];
        Arrays.setAll(numbers, column -> new DoubleArrayList());
    }

    public void add(RunRow row) {
        for (int column = 0; column < figures.length; column++) {
            numbers[column].add(row.get(figures[column]));
        }
        for (CodedTexts column : labels) {
            column.add(row.label(column.label));
        }
        sites.putIfAbsent(row.label(Label.CLUSTER), row.site());
        if (!dialects.contains(row.dialect())) {
            dialects.add(row.dialect());
        }
        dialectCodes.add(dialects.indexOf(row.dialect()));
        handles.add(row.handle());
    }

    public int size() {
        return handles.size();
    }

    /** The rows so far, which find their runs through {@code runs} by their handles. */
    public RunBlock build(LongFunction<Run> runs) {
        long[] kept = handles.toLongArray();

        return new RunBlock(
                ByteBuffer.wrap(bytes()),
                dialects,
                cluster -> sites.getOrDefault(cluster, Site.DEFAULT),
                row -> kept[row],
                runs);
    }

    /** What {@link RunBlock} reads. It means the same only to this release. */
    @SuppressWarnings("EnumOrdinal")
    public byte[] bytes() {
        List<byte[]> dictionaries = Arrays.stream(labels)
                .map(column -> texts(column.dictionary.keySet()))
                .toList();
        byte[] keys = texts(dialects.stream().map(Dialect::key).toList());
        int columns = figures.length + labels.length + 1;
        ByteBuffer out = ByteBuffer.allocate(64
                + keys.length
                + columns * (1 + PackedNumbers.mostBytes(size()))
                + dictionaries.stream().mapToInt(one -> one.length).sum());
        out.putInt(size()).put(keys);
        PackedNumbers.write(dialectCodes, out);
        out.put((byte) figures.length);
        for (int column = 0; column < figures.length; column++) {
            PackedNumbers.write(numbers[column], out.put((byte) figures[column].ordinal()));
        }
        out.put((byte) labels.length);
        for (int column = 0; column < labels.length; column++) {
            PackedNumbers.write(
                    labels[column].codes,
                    out.put((byte) labels[column].label.ordinal()).put(dictionaries.get(column)));
        }
        return Arrays.copyOf(out.array(), out.position() + PackedNumbers.SLACK);
    }

    /** Their length in bytes, their number, and then each after its own length. The absent text is empty. */
    private static byte[] texts(Collection<@Nullable String> texts) {
        List<byte[]> encoded = texts.stream()
                .map(text -> requireNonNullElse(text, "").getBytes(UTF_8))
                .toList();
        ByteBuffer out = ByteBuffer.allocate(2 * Integer.BYTES
                + encoded.stream().mapToInt(text -> Integer.BYTES + text.length).sum());
        out.putInt(out.capacity()).putInt(encoded.size());
        encoded.forEach(text -> out.putInt(text.length).put(text));
        return out.array();
    }
}
