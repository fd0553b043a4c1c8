package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import jobeff.model.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
    private static final long NEXT_DAY = Log.START + 86_400;

    /** ann goes from 1 of 4 cores busy to 3, bob stops, and cy starts. The file goes on into a third day. */
    private static final Log TWO_DAYS = new Log()
            .job(aJob().user("ann").cpus(4).busyCpus(1))
            .job(aJob().user("bob").cpus(4).busyCpus(1))
            .job(aJob().user("ann").cpus(4).busyCpus(3).submit(NEXT_DAY))
            .job(aJob().user("cy").cpus(4).busyCpus(1).submit(NEXT_DAY))
            .job(aJob().submit(NEXT_DAY + 86_400));

    @Test
    void eachGroupShowsItsChangeOrThatItCameOrWent() {
        assertThat(TWO_DAYS.text("waste", "--compare", "--period", "2026-06-02").out())
                .containsPattern("ann .*\\+50\\.0 \\(better\\).*-2\\.00 \\(better\\)")
                .containsPattern("bob .*vanished")
                .containsPattern("cy .*new")
                .contains("CPU efficiency +25.0 points", "weighted hours wasted -2.00");
    }

    /** Each day up to the end of the first week wastes 1 core-hour at 06:00, and each of the first two of the next wastes 2. */
    private static byte[] twoWeeks() {
        Log log = new Log();
        for (int day = -1; day < 9; day++) {
            log.job(aJob().cpus(4).busyCpus(day < 7 ? 3 : 2).submit(Log.START + day * 86_400L + 5 * 3600));
        }
        return log.toString().getBytes(UTF_8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"waste", "summary"})
    void aRunningPeriodIsSetAgainstTheSameStretch(String command) {
        Jobeff tuesday = new Jobeff().at("2026-06-09T12:00:00Z");

        assertThat(tuesday.reading(twoWeeks(), command, "--compare", "--period", "this-week")
                        .out())
                .contains("In the same stretch of the period before, 2 runs", "to 2026-06-02 06:00:01")
                .contains("weighted hours wasted +2.00 (worse)")
                .doesNotContain("better");
        tuesday.reading(twoWeeks(), command, "--compare", "--period", "2026-07").isRefusal(2, "has begun");
    }

    @Test
    void anExportThatEndsEarlyEndsTheStretch() {
        byte[] export = new Jobeff()
                .reading(twoWeeks(), "export", "--since", "2026-06-01", "--until", "2026-06-10")
                .out()
                .getBytes(UTF_8);

        assertThat(new Jobeff()
                        .reading(export, "waste", "--compare", "--period", "2026-W24")
                        .out())
                .contains("In the same stretch of the period before, 2 runs", "+2.00 (worse)");
    }

    /** Berlin's clocks went forward on 29 March 2026. */
    @ParameterizedTest
    @CsvSource({
        "2026-03-23, 2026-03-30, 2026-03-29T10:00:00Z, 2026-03-22T11:00:00Z",
        "2026-03-01, 2026-04-01, 2026-03-10T08:00:00Z, 2026-02-10T08:00:00Z",
        "2026-03-01, 2026-04-01, 2026-03-30T08:00:00Z, 2026-02-28T23:00:00Z"
    })
    void theStretchGoesByTheWallClockAndStaysInItsPeriod(LocalDate from, LocalDate to, Instant now, Instant end) {
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        Window period = new Window(
                from.atStartOfDay(berlin).toInstant(), to.atStartOfDay(berlin).toInstant());

        assertThat(period.sameStretchBefore(now, berlin).until()).isEqualTo(end);
    }

    @Test
    void anEmptyPeriodBeforeGivesNoChange() {
        Reply first = TWO_DAYS.text("waste", "--compare", "--period", "2026-06-01");

        assertThat(first.printed()).doesNotContain("points");
        assertThat(first.err()).contains("the period before has no selected run");
    }

    @Test
    void aStaleFileIsComparedOnlyAsFarAsItReaches() {
        Jobeff later = new Jobeff().at("2026-06-30T12:00:00Z");

        assertThat(later.reading(twoWeeks(), "waste", "--compare", "--period", "2026-W24")
                        .out())
                .contains("In the same stretch of the period before, 2 runs", "+2.00 (worse)");
        later.reading(twoWeeks(), "waste", "--compare", "--period", "2026-W25")
                .isRefusal(1, "before the period begins");
    }
}
