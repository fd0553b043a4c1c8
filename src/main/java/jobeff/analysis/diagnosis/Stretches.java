package jobeff.analysis.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import jobeff.model.Timeline;

/** Some of a timeline's points in order, each with the time that it stands for. */
record Stretches(List<Piece> all) {
    /** Times are in seconds. */
    record Piece(double from, double to, Timeline.Moment use) {
        double seconds() {
            return to - from;
        }
    }

    static Stretches of(Timeline timeline) {
        List<Timeline.Moment> points = timeline.points();
        return new Stretches(IntStream.range(0, points.size())
                .mapToObj(place -> new Piece(
                        timeline.startOf(place) / 1000.0, points.get(place).offsetMillis() / 1000.0, points.get(place)))
                .toList());
    }

    double from() {
        return all.get(0).from;
    }

    double to() {
        return all.get(all.size() - 1).to;
    }

    double seconds() {
        return all.stream().mapToDouble(Piece::seconds).sum();
    }

    Stretches where(Predicate<Timeline.Moment> test) {
        return new Stretches(all.stream().filter(one -> test.test(one.use)).toList());
    }

    /** Those that end after {@code from}, and by {@code to}. */
    Stretches between(double from, double to) {
        return new Stretches(
                all.stream().filter(one -> one.to > from && one.to <= to).toList());
    }

    /** The share of the time for which the test holds. */
    double share(Predicate<Timeline.Moment> test) {
        return where(test).seconds() / seconds();
    }

    /** Over the time for which the figure is known; NaN if there is none. */
    double mean(ToDoubleFunction<Timeline.Moment> figure) {
        Stretches known = where(use -> !Double.isNaN(figure.applyAsDouble(use)));
        return known.all.stream()
                        .mapToDouble(one -> one.seconds() * figure.applyAsDouble(one.use))
                        .sum()
                / known.seconds();
    }

    /** Each spell in which the test holds, but for breaks of at most {@code longestBreak} seconds. */
    List<Stretches> spells(Predicate<Timeline.Moment> test, double longestBreak) {
        List<Stretches> spells = new ArrayList<>();
        List<Piece> passing = where(test).all;
        int first = 0;
        for (int next = 1; next <= passing.size(); next++) {
            if (next == passing.size() || passing.get(next).from - passing.get(next - 1).to > longestBreak) {
                spells.add(between(passing.get(first).from, passing.get(next - 1).to));
                first = next;
            }
        }
        return spells;
    }
}
