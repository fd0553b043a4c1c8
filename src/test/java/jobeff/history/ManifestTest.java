package jobeff.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.source.CoveredWindow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ManifestTest {
    private static CoveredWindow days(int since, int until) {
        return new CoveredWindow(since * 86_400L, until * 86_400L, Map.of());
    }

    private static Manifest synced(int since, int until) {
        return Manifest.EMPTY.after(List.of(days(since, until)), List.of(days(since, until)), true);
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void anImportCoversWhatWasWholeAndSettlesWhatWasOwed(boolean live) {
        Manifest after =
                Manifest.EMPTY.owing(List.of(days(0, 9))).after(List.of(days(0, 5)), List.of(days(1, 4)), live);
        assertThat(after.covered()).containsExactly(days(1, 4));
        assertThat(after.asked()).isEqualTo(live ? List.of(days(1, 4)) : List.of());
        assertThat(after.owed()).containsExactly(days(5, 9));
    }

    static Stream<Arguments> lostDays() {
        return Stream.of(
                arguments("1970-01-03", List.of(days(0, 2), days(3, 5)), List.of(days(2, 3))),
                arguments("1970-01-06", List.of(days(0, 5)), List.of()),
                arguments("undated", List.of(days(0, 5)), List.of()));
    }

    @ParameterizedTest
    @MethodSource("lostDays")
    void aLostDayIsOwedIfItWasCovered(String day, List<CoveredWindow> covered, List<CoveredWindow> owed) {
        Manifest after = synced(0, 5)
                .withFiles(Map.of(day, new Manifest.FileIndex(9, 1, 2)), Set.of())
                .withoutDay(day);
        assertThat(after)
                .extracting(Manifest::covered, Manifest::asked, Manifest::owed, Manifest::files)
                .containsExactly(covered, covered, owed, Map.of());
    }

    @Test
    void askingAgainKeepsTheCoverageAndLeavesOtherClustersAlone() {
        Manifest again = synced(0, 5).askedOnlyUntil(86_400, Map.of());
        assertThat(again.asked()).containsExactly(days(0, 1));
        assertThat(again.covered()).containsExactly(days(0, 5));
        assertThat(synced(0, 5)
                        .askedOnlyUntil(86_400, Map.of(Field.CLUSTER.key(), Set.of("b")))
                        .asked())
                .containsExactly(days(0, 5));
    }

    @ParameterizedTest
    @CsvSource({", 2", "B, 2", "a, 5"})
    void aLateClusterEndsTheCoverageOfQuestionsAboutIt(String cluster, int until) {
        Manifest late =
                synced(0, 5).withClusterEnds(List.of(new ClusterEnd("b", Map.of(), 2 * 86_400 - 1, 5 * 86_400)));
        assertThat(late.withoutLate(late.covered(), cluster == null ? Set.of() : Set.of(cluster)))
                .containsExactly(days(0, until));
    }

    @Test
    void itIsReadAsItWasWritten(@TempDir Path directory) {
        Manifest manifest = synced(0, 5)
                .owing(List.of(days(7, 8)))
                .withRunning(Set.of(7L))
                .withFiles(Map.of("1970-01-01", new Manifest.FileIndex(9, 1, 2)), Set.of("a"));
        manifest.write(directory, AtomicFiles.following(new DayFiles(directory, List.of())));
        assertThat(Manifest.read(directory)).isEqualTo(manifest);
    }

    @ParameterizedTest
    @CsvSource({
        "'{\"format\": 2}', newer jobeff",
        "'{\"format\": 1, \"cov', is damaged",
        "'{\"format\": 1}', is damaged"
    })
    void oneThatCannotBeTrustedIsRefused(String text, String message, @TempDir Path directory) throws IOException {
        Files.writeString(directory.resolve(Manifest.NAME), text);
        assertThatThrownBy(() -> Manifest.read(directory))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(message);
    }
}
