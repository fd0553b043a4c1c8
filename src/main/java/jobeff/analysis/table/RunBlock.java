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
    /** So many rows are unpacked at a time, which keeps them in the processor's cache. */
    private static final int SLICE = 512;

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
            // Texts that many rows share are keys of groups, and one object for all blocks is found without comparing.
            for (int code = 0; texts.length < size / 4 && code < texts.length; code++) {
                texts[code] = texts[code] == null ? null : texts[code].intern();
            }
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

    /** Unpacks each column when it is first read, which is much quicker for many rows than reading value by value. */
    @Override
    public void forEach(Consumer<? super RunRow> visitor) {
        for (int first = 0; first < size; first += SLICE) {
            new Slice(first, Math.min(SLICE, size - first)).visit(visitor);
        }
    }

    private final class Slice {
        private final int first;
        private final int rows;
        private final double[][] openFigures = new double[figures.length][];
        private final @Nullable String[][] openLabels = new String[codes.length][];

        Slice(int first, int rows) {
            this.first = first;
            this.rows = rows;
        }

        void visit(Consumer<? super RunRow> visitor) {
            double[] clusters = codes[Label.CLUSTER.ordinal()].unpacked(first, rows);
            for (int place = 0; place < rows; place++) {
                visitor.accept(new UnpackedRow(this, place, sites[(int) clusters[place]]));
            }
        }

        double[] open(Figure figure) {
            openFigures[figure.ordinal()] = figures[figure.ordinal()].unpacked(first, rows);
            return openFigures[figure.ordinal()];
        }

        @Nullable
        String[] open(Label label) {
            @Nullable String[] dictionary = dictionary(label.ordinal());
            double[] places = codes[label.ordinal()].unpacked(first, rows);
            @Nullable String[] texts = new String[rows];
            for (int place = 0; place < rows; place++) {
                texts[place] = dictionary[(int) places[place]];
            }
            openLabels[label.ordinal()] = texts;
            return texts;
        }
    }

    private final class UnpackedRow extends PackedRow {
        private final Slice slice;
        private final int place;
        private final Site site;

        UnpackedRow(Slice slice, int place, Site site) {
            super(slice.first + place);
            this.slice = slice;
            this.place = place;
            this.site = site;
        }

        @Override
        public double get(Figure figure) {
            double[] column = slice.openFigures[figure.ordinal()];
            return (column != null ? column : slice.open(figure))[place];
        }

        @Override
        public @Nullable String label(Label label) {
            @Nullable String[] column = slice.openLabels[label.ordinal()];
            return (column != null ? column : slice.open(label))[place];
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
