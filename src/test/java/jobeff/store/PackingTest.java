package jobeff.store;

import static jobeff.model.Amount.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.JobId;
import jobeff.model.Slots;
import jobeff.source.htcondor.Condor;
import jobeff.source.slurm.Slurm;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

/** Every field of the table is varied, so a new one is covered as it is declared. Many values are the predicted ones. */
class PackingTest {
    private final Random random = new Random();

    @Property(tries = 300, seed = "11")
    void entriesComeBackAsTheyWerePacked(@ForAll long seed) {
        random.setSeed(seed);
        JobId.Form[] forms = JobId.Form.values();
        JobId id = new JobId(
                random.nextBoolean() ? Slurm.DIALECT : new Condor().dialect(),
                forms[random.nextInt(forms.length)],
                70_000_000,
                3,
                text());
        List<Entry> packed = Stream.generate(() -> entry(id)).limit(12).toList();
        EntryPacker packer = new EntryPacker();
        packer.open(id);
        packed.forEach(packer::add);
        packer.close();

        List<Entry> unpacked = new ArrayList<>();
        new EntryUnpacker(packer.page(), 0).readInto(unpacked);

        assertThat(unpacked)
                .map(PackingTest::values)
                .isEqualTo(packed.stream().map(PackingTest::values).toList());
        assertThat(unpacked).map(Entry::id).containsOnly(id);
    }

    @Example
    void everyFieldHasAPlace() {
        assertThat(Field.values())
                .allMatch(field -> Slots.JOB.fields().contains(field)
                        || Slots.STEP.fields().contains(field));
    }

    private static Map<Field, String> values(Entry entry) {
        return entry.slots().fields().stream()
                .collect(Collectors.toMap(
                        field -> field,
                        field -> String.valueOf(
                                field.type() == Field.Type.TEXT ? entry.text(field) : (Object) entry.amount(field))));
    }

    private Entry entry(JobId id) {
        Slots slots = random.nextInt(3) == 0 ? Slots.JOB : Slots.STEP;
        EntryBuilder entry = new EntryBuilder(slots, id);
        slots.amounts().forEach(field -> entry.set(field, amount()));
        slots.texts().forEach(field -> entry.set(field, text()));
        return entry.build();
    }

    private long amount() {
        return switch (random.nextInt(4)) {
            case 0 -> UNKNOWN;
            case 1 -> random.nextInt(2);
            default -> (long) random.nextInt(300) << (10 * random.nextInt(5));
        };
    }

    private @Nullable String text() {
        return random.nextBoolean() ? null : "name" + random.nextInt(5);
    }
}
