package jobeff.analysis;

import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.model.Amount;
import org.jspecify.annotations.Nullable;

/** A range of sizes, which holds its upper end. Bands sort by that. */
public record SizeBand(String label, long most) {
    private static final long HOUR = 3600;
    private static final long DAY = 24 * HOUR;
    static final List<SizeBand> COUNTS = Stream.concat(
                    Stream.of(new SizeBand("0", 0), new SizeBand("1", 1), new SizeBand("2", 2)),
                    IntStream.rangeClosed(2, 40)
                            .mapToObj(power ->
                                    new SizeBand(((1L << (power - 1)) + 1) + "-" + (1L << power), 1L << power)))
            .toList();
    static final List<SizeBand> BYTES = between(IntStream.range(0, 13)
            .mapToObj(power ->
                    new SizeBand(power < 10 ? (1 << power) + "G" : (1 << (power - 10)) + "T", Amount.GIB << power))
            .toList());
    static final List<SizeBand> SECONDS = between(List.of(
            new SizeBand("1h", HOUR),
            new SizeBand("4h", 4 * HOUR),
            new SizeBand("12h", 12 * HOUR),
            new SizeBand("1d", DAY),
            new SizeBand("3d", 3 * DAY),
            new SizeBand("7d", 7 * DAY)));

    private static List<SizeBand> between(List<SizeBand> ends) {
        List<SizeBand> bands = new ArrayList<>();
        String from = "0";
        for (SizeBand end : ends) {
            bands.add(new SizeBand(from + "-" + end.label, end.most));
            from = end.label;
        }
        bands.add(new SizeBand("over " + from, Long.MAX_VALUE));
        return List.copyOf(bands);
    }

    /** Null for an amount that is not known. */
    static @Nullable String labelOf(long amount, List<SizeBand> bands) {
        for (int index = 0; known(amount) && index < bands.size(); index++) {
            if (amount <= bands.get(index).most) {
                return bands.get(index).label;
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return label;
    }
}
