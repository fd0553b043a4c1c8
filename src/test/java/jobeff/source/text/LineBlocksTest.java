package jobeff.source.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.cli.Jobeff;
import jobeff.cli.source.Sources;
import jobeff.model.Field;
import jobeff.model.Settings;
import jobeff.model.StoredValues;
import jobeff.model.Warning;
import jobeff.model.Window;
import jobeff.source.Diagnostics;
import jobeff.source.Progress;
import jobeff.source.Query;
import jobeff.source.SavedFiles;
import jobeff.source.TextOptions;
import jobeff.source.WatchedSink;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineBlocksTest {
    private static List<String> read(String file, int threads, int blockBytes) {
        TextOptions options = new TextOptions(List.of(), null, ZoneOffset.UTC, Settings.DEFAULT, threads, blockBytes);
        WatchedSink sink = WatchedSink.keepingAll();
        Diagnostics diagnostics = new Diagnostics();
        new SavedFiles(
                        List.of("-"),
                        Sources.formats(options),
                        new ByteArrayInputStream((Jobeff.text(file) + "1 broken\r\n").getBytes(UTF_8)),
                        Progress.NONE)
                .read(new Query(Window.OPEN, Map.of(), false, List.of(), Field.all(), Set.of()), sink, diagnostics);
        return Stream.concat(
                        sink.kept().stream()
                                .map(job -> job.id().label()
                                        + job.slots().fields().stream()
                                                .map(field -> StoredValues.of(job, field))
                                                .toList()),
                        diagnostics.warnings().stream().map(Warning::message))
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gridengine-8.1.9/accounting", "openpbs-23.06.06/accounting-20261225.gz"})
    void anyBlockSizeAndNumberOfThreadsGiveTheSameJobsAndLineNumbers(String file) {
        List<String> plain = read(file, 1, TextOptions.BLOCK_BYTES);

        assertThat(plain)
                .hasSizeGreaterThan(40)
                .anyMatch(line -> line.contains(":" + (Jobeff.text(file).lines().count() + 1) + ": record skipped"));
        for (int blockBytes : List.of(100, 777, 5000)) {
            assertThat(read(file, 3, blockBytes)).isEqualTo(plain);
        }
    }
}
