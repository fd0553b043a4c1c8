package jobeff.analysis.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.LongFunction;
import jobeff.model.Dialect;
import jobeff.model.Run;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/** Many runs' labels and figures, column by column, read straight from the bytes that a {@link BlockBuilder} made. */
@SuppressWarnings("EnumOrdinal")
public final class RunBlock extends AbstractList<RunRow> implements RandomAccess {
    private final ByteBuffer bytes;
    private final int size;
    private final List<Dialect> dialects;
    private final PackedNumbers dialectCodes;
    private final PackedNumbers[] figures = new PackedNumbers[Figure.values().length];
    private final PackedNumbers[] codes = new PackedNumbers[Label.values().length];
    private final int[] dictionaryStarts = new int[codes.length];

    /** Each is decoded when it is first needed, since names and hosts can be as many as the rows. */
    private final AtomicReferenceArray<@Nullable String @Nullable []> dictionaries =
            new AtomicReferenceArray<>(codes.length);

    private final Site[] sites;
    private final IntToLongFunction handles;
    private final LongFunction<Run> runs;

    /** {@code handles} gives each row's handle, and {@code runs} the run with a handle. */
    public RunBlock(
            ByteBuffer in,
            List<Dialect> knownDialects,
            Function<@Nullable String, Site> settings,
            IntToLongFunction handles,
            LongFunction<Run> runs) {
        bytes = in;
        this.handles = handles;
        this.runs = runs;
        size = in.getInt();
        dialects = new ArrayList<>();
        for (String key : texts(skipTexts(in))) {
            dialects.add(knownDialects.stream()
                    .filter(dialect -> dialect.key().equals(key))
                    .findFirst()
                    .orElseThrow());
        }
        dialectCodes = PackedNumbers.read(in, size);
        for (int left = in.get(); left > 0; left--) {
            figures[in.get()] = PackedNumbers.read(in, size);
        }
        for (int left = in.get(); left > 0; left--) {
            int label = in.get();
            dictionaryStarts[label] = skipTexts(in);
            codes[label] = PackedNumbers.read(in, size);
        }
        @Nullable String[] clusters = dictionary(Label.CLUSTER.ordinal());
        sites = new Site[clusters.length];
        Arrays.setAll(sites, code -> settings.apply(clusters[code]));
    }

    /** Returns where the texts start. */
    private static int skipTexts(ByteBuffer in) {
        int start = in.position();
        in.position(start + in.getInt(start));
        return start;
    }

    private @Nullable String[] texts(int start) {
        @Nullable String[] texts = new String[bytes.getInt(start + Integer.BYTES)];
        for (int index = 0, at = start + 2 * Integer.BYTES; index < texts.length; index++) {
            int length = bytes.getInt(at);
            texts[index] = length == 0
                    ? null
                    : new String(bytes.array(), bytes.arrayOffset() + at + Integer.BYTES, length, UTF_8);
            at += Integer.BYTES + length;
        }
        return texts;
    }

    private @Nullable String[] dictionary(int label) {
        @Nullable String[] texts = dictionaries.get(label);
        if (texts == null) {
            texts = texts(dictionaryStarts[label]);
            dictionaries.set(label, texts);
        }
        return texts;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public RunRow get(int row) {
        return new PackedRow(row);
    }

    /** Unpacks each column when it is first read, which is much quicker for a whole block than reading value by value. */
    @Override
    public void forEach(Consumer<? super RunRow> visitor) {
        double[][] openFigures = new double[figures.length][];
        @Nullable String[][] openLabels = new String[codes.length][];
        double[] clusters = codes[Label.CLUSTER.ordinal()].unpacked(size);
        for (int row = 0; row < size; row++) {
            visitor.accept(new UnpackedRow(row, sites[(int) clusters[row]], openFigures, openLabels));
        }
    }

    private @Nullable String[] unpacked(int label) {
        @Nullable String[] dictionary = dictionary(label);
        @Nullable String[] texts = new String[size];
        for (int row = 0; row < size; row++) {
            texts[row] = dictionary[(int) codes[label].get(row)];
        }
        return texts;
    }

    private final class UnpackedRow extends PackedRow {
        private final Site site;
        private final double[][] openFigures;
        private final @Nullable String[][] openLabels;

        UnpackedRow(int row, Site site, double[][] openFigures, @Nullable String[][] openLabels) {
            super(row);
            this.site = site;
            this.openFigures = openFigures;
            this.openLabels = openLabels;
        }

        @Override
        public double get(Figure figure) {
            double[] column = openFigures[figure.ordinal()];
            return (column != null ? column : open(figure))[row];
        }

        private double[] open(Figure figure) {
            openFigures[figure.ordinal()] = figures[figure.ordinal()].unpacked(size);
            return openFigures[figure.ordinal()];
        }

        @Override
        public @Nullable String label(Label label) {
            if (openLabels[label.ordinal()] == null) {
                openLabels[label.ordinal()] = unpacked(label.ordinal());
            }
            return openLabels[label.ordinal()][row];
        }

        @Override
        public Site site() {
            return site;
        }
    }

    private class PackedRow extends RunRow {
        final int row;

        PackedRow(int row) {
            this.row = row;
        }

        @Override
        public double get(Figure figure) {
            return figures[figure.ordinal()].get(row);
        }

        @Override
        public @Nullable String label(Label label) {
            return dictionary(label.ordinal())[(int) codes[label.ordinal()].get(row)];
        }

        @Override
        public Site site() {
            return sites[(int) codes[Label.CLUSTER.ordinal()].get(row)];
        }

        @Override
        public Dialect dialect() {
            return dialects.get(dialects.size() == 1 ? 0 : (int) dialectCodes.get(row));
        }

        @Override
        public long handle() {
            return handles.applyAsLong(row);
        }

        @Override
        public Run run() {
            return runs.apply(handle());
        }
    }
}
