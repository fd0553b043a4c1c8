package jobeff.analysis.diagnosis;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The nodes or GPUs of a run that did under a quarter of the work of its busiest one.
 *
 * @param measured how many have a known use, of which {@code busiest} is the highest
 */
public record Laggards<T>(List<T> devices, int measured, double busiest) {
    private static final double FAR_LESS = 0.25;

    /** Where even the busiest is under this, the run is idle and not uneven. */
    private static final double BUSY = 0.3;

    public static <T> Optional<Laggards<T>> among(List<T> devices, Function<T, @Nullable Double> use) {
        List<T> measured =
                devices.stream().filter(one -> use.apply(one) != null).toList();
        double most = measured.stream()
                .mapToDouble(one -> requireNonNull(use.apply(one)))
                .max()
                .orElse(0);
        List<T> behind = measured.stream()
                .filter(one -> requireNonNull(use.apply(one)) < FAR_LESS * most)
                .toList();
        return most < BUSY || behind.isEmpty()
                ? Optional.empty()
                : Optional.of(new Laggards<>(behind, measured.size(), most));
    }
}
