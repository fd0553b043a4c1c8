package jobeff.source.slurm.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.Settings;
import jobeff.model.Window;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.Query;
import jobeff.source.TextOptions;
import jobeff.store.RunTable;
import jobeff.store.RunTableBuilder;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The threaded byte scanner against a plain reading, with blocks so small that every kind of row meets a boundary. */
class BlockReaderTest {
    private static final List<String> NAMES = List.of("plain", "a|b", "two\nlines", "x\n\ny|z", "数据", "");

    private record Written(String id, long submit, String state, long cpus, String name, long cpuSeconds) {}

    @Property(tries = 150, seed = "10")
    void anyBlockSizeAndNumberOfThreadsGiveWhatWasWritten(
            @ForAll long seed,
            @ForAll @IntRange(min = 16, max = 900) int blockBytes,
            @ForAll @IntRange(min = 1, max = 4) int threads)
            throws IOException {
        Random random = new Random(seed);
        List<Written> rows = new ArrayList<>();
        for (int job = 1; job <= 60; job++) {
            for (int attempt = random.nextInt(4) == 0 ? 2 : 1; attempt > 0; attempt--) {
                rows.add(new Written(
                        "9_" + job,
                        1_700_000_000L - attempt * 1000,
                        attempt > 1 ? "REQUEUED" : "COMPLETED",
                        1 + random.nextInt(64),
                        NAMES.get(random.nextInt(NAMES.size())),
                        1 + random.nextInt(59)));
            }
        }
        List<Written> expected = List.copyOf(rows);
        random.ints(15, 0, expected.size())
                .forEach(index -> rows.add(random.nextInt(rows.size()), expected.get(index)));

        RunTableBuilder builder = new RunTableBuilder();
        Diagnostics diagnostics = new Diagnostics();
        String text = text(rows, random) + "77|cut\n";
        new Input("test", new ByteArrayInputStream(text.getBytes(UTF_8)))
                .readAs(
                        new SacctText(new TextOptions(
                                List.of(), null, ZoneOffset.UTC, Settings.DEFAULT, threads, blockBytes)),
                        new Query(Window.OPEN, Map.of(), false, List.of(), Set.of(Field.NAME), Set.of()),
                        builder,
                        diagnostics);
        RunTable table = builder.build(Settings.DEFAULT);

        List<Run> runs = new ArrayList<>();
        table.scan(0, row -> runs.add(row.run()));
        assertThat(runs.stream()
                        .map(run -> new Written(
                                run.id().label(),
                                run.job().times().submit(),
                                run.state().name(),
                                run.job().allocated().cpus(),
                                requireNonNullElse(run.text(Field.NAME), ""),
                                Math.round(run.used().cpuSeconds()))))
                .isEqualTo(expected);
        assertThat(diagnostics.skipped()).isEqualTo(1);
        assertThat(diagnostics.firstSkipped()).startsWith("test:" + text.lines().count() + ":");
    }

    /** Headers come again now and then, and may swap two columns that look alike. */
    private static String text(List<Written> rows, Random random) {
        StringBuilder text = new StringBuilder();
        boolean swapped = false;
        for (Written row : rows) {
            if (text.isEmpty() || random.nextInt(20) == 0) {
                swapped = random.nextBoolean();
                text.append("JobID|JobName|State|Submit|")
                        .append(swapped ? "NCPUS|ElapsedRaw" : "ElapsedRaw|NCPUS")
                        .append("|TotalCPU\n");
            }
            String middle =
                    "|" + row.state + "|" + row.submit + "|" + (swapped ? row.cpus + "|100" : "100|" + row.cpus) + "|";
            text.append(row.id).append('|').append(row.name).append(middle).append("00:00:00\n");
            text.append(row.id)
                    .append(".0|")
                    .append(row.name)
                    .append(middle)
                    .append(String.format(Locale.ROOT, "00:00:%02d\n", row.cpuSeconds));
        }
        return text.toString();
    }
}
