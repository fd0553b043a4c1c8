package jobeff.analysis.table;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import jobeff.model.Dialect;
import jobeff.model.Run;
import jobeff.model.Site;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;

/** A block gives back just what its builder was given. */
class RunBlockTest {
    private static final Run RUN = aJob().run();
    private static final List<@Nullable String> TEXTS = Arrays.asList(null, "ann", "é\n|\u0000😀", "x".repeat(300));

    private static final class MadeUpRow extends RunRow {
        final Map<Figure, Double> figures = new EnumMap<>(Figure.class);
        final Map<Label, @Nullable String> labels = new EnumMap<>(Label.class);
        long handle;

        @Override
        public double get(Figure figure) {
            return figures.getOrDefault(figure, Double.NaN);
        }

        @Override
        public @Nullable String label(Label label) {
            return labels.get(label);
        }

        @Override
        public Site site() {
            return Site.DEFAULT;
        }

        @Override
        public Dialect dialect() {
            return RUN.id().dialect();
        }

        @Override
        public long handle() {
            return handle;
        }

        @Override
        public Run run() {
            return RUN;
        }
    }

    /** Each way of packing: constants, whole numbers of any width, sign and unit, the edges of a width, and fractions. */
    private static DoubleSupplier column(Random random) {
        long least = random.nextLong() >> random.nextInt(64);
        long range = 1L << random.nextInt(56);
        long unit = 1L << random.nextInt(45);
        long edge = 1L << (8 * random.nextInt(7));
        List<DoubleSupplier> kinds = List.of(
                () -> (double) least,
                () -> (double) (least + random.nextLong(range)),
                () -> (double) (unit * random.nextInt(300)),
                () -> (double) (random.nextBoolean() ? 0 : edge - random.nextInt(3)),
                () -> random.nextGaussian() * range,
                () -> random.nextBoolean() ? Double.POSITIVE_INFINITY : 1);
        DoubleSupplier known = kinds.get(random.nextInt(kinds.size()));
        double unknowns = List.of(0.0, 0.0, 0.3, 1.0).get(random.nextInt(4));
        return () -> random.nextDouble() < unknowns ? Double.NaN : known.getAsDouble();
    }

    private static List<@Nullable Object> values(RunRow row) {
        List<@Nullable Object> values = new ArrayList<>(List.of(row.handle(), row.dialect()));
        Stream.of(Figure.values()).forEach(figure -> values.add(row.get(figure)));
        Stream.of(Label.values()).forEach(label -> values.add(row.label(label)));
        return values;
    }

    @Property(tries = 100)
    void everyValueComesBackByRowAndByColumn(@ForAll long seed, @ForAll @IntRange(max = 600) int size) {
        Random random = new Random(seed);
        List<MadeUpRow> rows = Stream.generate(MadeUpRow::new).limit(size).toList();
        for (Figure figure : Figure.values()) {
            DoubleSupplier column = column(random);
            rows.forEach(row -> row.figures.put(figure, column.getAsDouble()));
        }
        BlockBuilder builder = new BlockBuilder(List.of(Label.values()), List.of(Figure.values()));
        for (MadeUpRow row : rows) {
            Stream.of(Label.values()).forEach(label -> row.labels.put(label, TEXTS.get(random.nextInt(TEXTS.size()))));
            row.handle = random.nextLong();
            row.labels.put(Label.NAME, "job" + row.handle);
            builder.add(row);
        }

        RunBlock block = builder.build(handle -> RUN);

        List<List<@Nullable Object>> expected =
                rows.stream().map(RunBlockTest::values).toList();
        List<List<@Nullable Object>> scanned = new ArrayList<>();
        block.forEach(row -> scanned.add(values(row)));
        assertThat(scanned).isEqualTo(expected);
        assertThat(block.stream().map(RunBlockTest::values).toList()).isEqualTo(expected);
    }
}
