package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static final long NEXT_DAY = Log.START + 86_400;

    /** ann goes from 1 of 4 cores busy to 3, bob stops, and cy starts. */
    private static final Log TWO_DAYS = new Log()
            .job("user", "ann", "cpus", 4, "busy", 1)
            .job("user", "bob", "cpus", 4, "busy", 1)
            .job("user", "ann", "cpus", 4, "busy", 3, "submit", NEXT_DAY)
            .job("user", "cy", "cpus", 4, "busy", 1, "submit", NEXT_DAY);

    @Test
    void eachGroupShowsItsChangeOrThatItCameOrWent() {
        assertThat(TWO_DAYS.text("waste", "--compare", "--period", "2026-06-02").out())
                .containsPattern("ann .*\\+50\\.0 \\(better\\).*-2\\.00 \\(better\\)")
                .containsPattern("bob .*vanished")
                .containsPattern("cy .*new")
                .contains("CPU efficiency +25.0 points", "weighted hours wasted -2.00");
    }

    @Test
    void anEmptyPeriodBeforeGivesNoChange() {
        Reply first = TWO_DAYS.text("waste", "--compare", "--period", "2026-06-01");

        assertThat(first.out()).doesNotContain("points");
        assertThat(first.err()).contains("the period before has no selected run");
    }
}
