package jobeff.analysis.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import jobeff.model.Dialect;
import jobeff.model.Run;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/** Gathers some labels and figures of each row that it is given, and packs them as a {@link RunBlock}. For one thread. */
public final class BlockBuilder {
    private final Map<Figure, DoubleArrayList> figures = new EnumMap<>(Figure.class);
    private final Map<Label, CodedTexts> labels = new EnumMap<>(Label.class);
    private final List<Dialect> dialects = new ArrayList<>();
    private final DoubleArrayList dialectCodes = new DoubleArrayList();
    private final Map<@Nullable String, Site> sites = new HashMap<>();
    private final LongArrayList handles = new LongArrayList();

    /** A label's dictionary, in which the first entry is the absent text, and each row's place in it. */
    private static final class CodedTexts {
        private final Map<@Nullable String, Integer> dictionary =
                new LinkedHashMap<>(Collections.singletonMap(null, 0));
        private final DoubleArrayList codes = new DoubleArrayList();

        void add(@Nullable String text) {
            codes.add((int) dictionary.computeIfAbsent(text, absent -> dictionary.size()));
        }
    }

    /** The cluster is always kept, since a run's settings go by it. */
    public BlockBuilder(Collection<Label> keptLabels, Collection<Figure> keptFigures) {
        keptLabels.forEach(label -> labels.put(label, new CodedTexts()));
        labels.put(Label.CLUSTER, new CodedTexts());
        keptFigures.forEach(figure -> figures.put(figure, new DoubleArrayList()));
    }

    public void add(RunRow row) {
        figures.forEach((figure, column) -> column.add(row.get(figure)));
        labels.forEach((label, column) -> column.add(row.label(label)));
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
        List<byte[]> dictionaries = labels.values().stream()
                .map(column -> texts(column.dictionary.keySet()))
                .toList();
        byte[] keys = texts(dialects.stream().map(Dialect::key).toList());
        int columns = figures.size() + labels.size() + 1;
        ByteBuffer out = ByteBuffer.allocate(64
                + keys.length
                + columns * (1 + PackedNumbers.mostBytes(size()))
                + dictionaries.stream().mapToInt(one -> one.length).sum());
        out.putInt(size()).put(keys);
        PackedNumbers.write(dialectCodes, out);
        out.put((byte) figures.size());
        figures.forEach((figure, column) -> PackedNumbers.write(column, out.put((byte) figure.ordinal())));
        out.put((byte) labels.size());
        Iterator<byte[]> dictionary = dictionaries.iterator();
        labels.forEach((label, column) -> PackedNumbers.write(
                column.codes, out.put((byte) label.ordinal()).put(dictionary.next())));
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
