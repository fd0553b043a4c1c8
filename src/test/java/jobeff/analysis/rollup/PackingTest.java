package jobeff.analysis.rollup;

import static jobeff.model.Amount.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import jobeff.model.Entry;
import jobeff.model.Extras;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Label;
import jobeff.model.Labels;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Notes;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Scheduler;
import jobeff.model.Step;
import jobeff.model.Times;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

/** Half of the values are the usual ones, for which the packing has a flag. */
class PackingTest {
    private static final JobId ID = JobId.task(70_000_000, 3);
    private final Random random = new Random();

    @Property(tries = 300, seed = "11")
    void entriesComeBackAsTheyWerePacked(@ForAll long seed) {
        random.setSeed(seed);
        EntryPacker packer = new EntryPacker();
        List<Entry> packed = new ArrayList<>();
        packer.open(ID, "c");
        for (int count = 0; count < 12; count++) {
            if (random.nextInt(3) == 0) {
                Job job = job();
                packer.job(job);
                packed.add(job);
            } else {
                Step step = step();
                packer.step(step);
                packed.add(step);
            }
        }
        packer.close();

        List<Entry> unpacked = new ArrayList<>();
        new EntryUnpacker(packer.page(), 0).readInto(unpacked);
        assertThat(unpacked).usingRecursiveComparison().isEqualTo(packed);
    }

    private Job job() {
        Resources requested = resources();
        return new Job(
                oneOf(Scheduler.values()),
                ID,
                oneOf(ID.number(), amount()),
                amount(),
                new Labels(label -> label == Label.CLUSTER ? "c" : text()),
                outcome(),
                random.nextBoolean(),
                times(),
                requested,
                oneOf(requested, resources()),
                amount(),
                oneOf(
                        null,
                        new Measured(oneOf(MemorySource.values()), amount(), amount(), amount(), amount(), amount())),
                oneOf(null, Extras.NONE.withTexts(text(), text(), text())),
                new Notes(random.nextInt(1 << 20)));
    }

    private Step step() {
        return new Step(
                ID,
                "c",
                oneOf(Step.BATCH, Step.EXTERN, "0", "interactive"),
                text(),
                outcome(),
                times(),
                amount(),
                amount(),
                amount(),
                new Step.Usage(amount(), amount(), amount(), amount(), amount(), amount(), amount()));
    }

    private Outcome outcome() {
        return new Outcome(
                oneOf(JobState.COMPLETED, oneOf(JobState.values())), oneOf(0L, amount()), oneOf(0L, amount()));
    }

    private Times times() {
        return new Times(
                amount(),
                oneOf(1000L, 1000L, amount()),
                oneOf(1060L, 1060L, amount()),
                oneOf(60L, 60L, amount()),
                oneOf(UNKNOWN, Times.UNLIMITED, amount()));
    }

    private Resources resources() {
        return new Resources(amount(), amount(), amount(), amount(), amount());
    }

    private long amount() {
        return random.nextBoolean() ? UNKNOWN : (long) random.nextInt(300) << oneOf(0, 0, 7, 10, 20, 30, 40);
    }

    private @Nullable String text() {
        return oneOf(null, "name" + random.nextInt(5));
    }

    @SafeVarargs
    private <T extends @Nullable Object> T oneOf(T... values) {
        return values[random.nextInt(values.length)];
    }
}
