package jobeff.analysis.detail;

import static jobeff.model.Amount.known;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import jobeff.analysis.Analysis;
import jobeff.analysis.Selection;
import jobeff.analysis.Tally;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.RunRow;
import jobeff.model.Field;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/** Finds the smaller requests for memory that had already killed a job of the same user and name. */
public final class EarlierKills implements Tally<EarlierKills> {
    /** Someone who is mending a job comes back to it within this time. */
    private static final Duration LOOK_BACK = Duration.ofDays(14);

    private final Run killed;
    private final Set<Long> requests = new HashSet<>();

    private EarlierKills(Run killed) {
        this.killed = killed;
    }

    /** Null where the job has no name or no times to go by. */
    public static @Nullable Selection selection(Run killed, boolean live) {
        String name = killed.text(Field.NAME);
        String user = killed.text(Field.USER);
        long start = killed.job().times().start();
        if (name == null || !known(start)) {
            return null;
        }
        Instant until = Instant.ofEpochSecond(start + 1);
        return Selection.of(
                live ? new Window(until.minus(LOOK_BACK), until) : Window.OPEN,
                user == null
                        ? Map.of(Field.NAME, Set.of(name))
                        : Map.of(Field.NAME, Set.of(name), Field.USER, Set.of(user)));
    }

    public static Analysis<EarlierKills, Integer> analysis(Run killed) {
        return new Analysis<>(
                Set.of(Field.NAME),
                () -> new EarlierKills(killed),
                scan -> scan.tally().requests.size());
    }

    @Override
    public void add(RunRow run) {
        long before = killed.job().times().start() - run.amount(Figure.END);
        long bytes = run.amount(Figure.MEMORY_BYTES);
        if (before >= 0
                && before <= LOOK_BACK.toSeconds()
                && bytes < killed.job().allocated().memoryBytes()
                && run.diagnosis().ending().exhausted() == Resource.MEMORY) {
            requests.add(bytes);
        }
    }

    @Override
    public void merge(EarlierKills later) {
        requests.addAll(later.requests);
    }
}
