package jobeff.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.model.Field;
import jobeff.model.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoveredWindowTest {
    private static Map<String, Set<String>> scope(Field field, String names) {
        return names == null ? Map.of() : Map.of(field.key(), Set.of(names.split(" ")));
    }

    /** Spans are written as "0-10 20-30". */
    private static List<CoveredWindow> spans(String text, Map<String, Set<String>> scope) {
        return Stream.of(text.split(" "))
                .filter(span -> !span.isEmpty())
                .map(span -> span.split("-"))
                .map(ends -> new CoveredWindow(Long.parseLong(ends[0]), Long.parseLong(ends[1]), scope))
                .toList();
    }

    private static List<CoveredWindow> spans(String text) {
        return spans(text, Map.of());
    }

    @ParameterizedTest
    @CsvSource({"0-10 10-20, 0-20", "11-20 0-10, 0-10 11-20", "0-30 5-10, 0-30", "5-5 9-7, ''"})
    void windowsThatTouchAreJoined(String parts, String joined) {
        assertThat(CoveredWindow.joined(spans(parts))).isEqualTo(spans(joined));
    }

    @ParameterizedTest
    @CsvSource({
        "0-30, 10-20, 0-10 20-30",
        "10-20, 10-20, ''",
        "10-20, 0-10 20-30, 10-20",
        "10-20, 0-11 19-40, 11-19",
        "10-20, '', 10-20"
    })
    void whatIsTakenOutLeavesTheRest(String parts, String taken, String left) {
        assertThat(CoveredWindow.without(spans(parts), spans(taken))).isEqualTo(spans(left));
    }

    @ParameterizedTest
    @CsvSource({
        "USER, , ann, true",
        "USER, ann, ann, true",
        "USER, ann, bob, false",
        "USER, ann, ann bob, false",
        "USER, ann, , false",
        "CLUSTER, a, , true",
        "CLUSTER, a, b, false",
        "CLUSTER, all, b, true"
    })
    void aWindowCoversOnlyItsOwnScope(Field field, String stored, String wanted, boolean covered) {
        Window window = spans("0-10").get(0).window();
        assertThat(CoveredWindow.gaps(spans("0-10", scope(field, stored)), window, scope(field, wanted)))
                .isEqualTo(covered ? List.of() : List.of(window));
    }

    @Test
    void anOpenWindowHasOnlyTheGapsBetweenWhatIsCovered() {
        assertThat(CoveredWindow.gaps(spans("10-20 30-40"), Window.OPEN, Map.of()))
                .containsExactly(spans("20-30").get(0).window());
    }
}
