package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jobeff.browse.Browser;
import jobeff.browse.Keystroke;
import jobeff.report.Human;
import jobeff.report.Screen;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The browser's screens, as text. */
class BrowseTest {
    // Core-hours wasted: ann's align 7 + 7 + 14, ann's fit 1, bob's sim 2 x 3.
    private static final Log LOG = new Log()
            .job(aJob().name("align_1").cpus(8))
            .job(aJob().name("align_2").cpus(8))
            .job(aJob().name("align_3").cpus(8).seconds(7200))
            .job(aJob().name("fit").cpus(2).state("TIMEOUT").limitMinutes(60))
            .jobs(2, aJob().user("bob").name("sim").cpus(4).partition("big"));

    private final List<String> copied = new ArrayList<>();
    private Browser browser = open(LOG);

    private Browser open(Log log, String... options) {
        return new Jobeff()
                .variable("NO_COLOR", 1)
                .browse(log.toString(), copied::add, Jobeff.with(options, "--custom-logs", "-"));
    }

    /** Presses keys by their names, types the other words, and returns the screen without its escapes. */
    private String press(String... keys) {
        for (String key : keys) {
            if (key.matches("[A-Z_]{2,}")) {
                browser.press(new Keystroke(Keystroke.KeyName.valueOf(key), ""));
            } else {
                key.codePoints()
                        .forEach(letter ->
                                browser.press(new Keystroke(Keystroke.KeyName.TEXT, Character.toString(letter))));
            }
            browser.screen(80, 24);
        }
        return String.join("\n", browser.screen(80, 24)).replaceAll("\u001b\\[\\d*m", "");
    }

    private static List<String> rows(String screen) {
        return screen.lines()
                .dropWhile(line -> !line.startsWith("  -"))
                .skip(1)
                .takeWhile(line -> line.matches("[> ] +\\S.*"))
                .map(line -> line.substring(2).strip().split("[ |]", -1)[0])
                .toList();
    }

    private static String chosen(String screen) {
        return screen.lines()
                .filter(line -> line.startsWith("> "))
                .findFirst()
                .orElseThrow()
                .substring(2)
                .strip();
    }

    @Test
    void itOpensOnTheFiguresOfAReportOverUsersOrOneUsersWorkloads() {
        String figures = LOG.text()
                .out()
                .lines()
                .filter(line -> line.contains("efficiency "))
                .collect(Collectors.joining("\n"));
        assertThat(press()).contains(figures, "35.0 of 42.0 core-hours");
        assertThat(rows(press())).containsExactly("ann", "bob");
        browser = open(LOG, "-u", "ann");
        assertThat(rows(press())).containsExactly("align_#", "fit");
    }

    @Test
    void enterGoesInToAdviceAndACardAndBackReturnsToTheSameRow() {
        assertThat(press("ENTER", "ENTER"))
                .contains("jobeff > ann > align_#", "3 runs ended", "#SBATCH --cpus-per-task=1");
        String runs = press("DOWN");
        assertThat(press("ENTER")).contains("Job " + chosen(runs).substring(0, 3) + ": align_", "1.00  of 8", "12.5%");
        assertThat(press("ESCAPE")).isEqualTo(runs);
        assertThat(chosen(press("BACKSPACE", "DOWN", "ENTER", "ESCAPE"))).startsWith("fit");
    }

    @Test
    void theFilterNarrowsWithEachLetterTakesEveryLetterAndEscapeDropsIt() {
        assertThat(rows(press("TAB", "/", "i"))).containsExactly("align_#", "sim", "fit");
        assertThat(rows(press("M"))).containsExactly("sim");
        assertThat(press("q")).contains("No workload with 'iMq'");
        assertThat(rows(press("BACKSPACE", "ENTER"))).containsExactly("sim");
        assertThat(rows(press("ESCAPE"))).hasSize(3);
    }

    @Test
    void runsAreFoundByIdNameUserOrState() {
        press("TAB", "TAB");
        Map.of("103", List.of("103"), "n_2", List.of("101"), "Bob", List.of("105", "104"), "timeout", List.of("103"))
                .forEach((sought, ids) ->
                        assertThat(rows(press("ESCAPE", "/", sought, "ENTER"))).isEqualTo(ids));
    }

    @Test
    void tabChangesTheGroupingAndSortingFollowsTheColumn() {
        assertThat(rows(press("TAB", "TAB", "TAB", "TAB"))).containsExactly("cpu", "big");
        assertThat(rows(press("BACK_TAB", "BACK_TAB")).get(0)).isEqualTo("102");
        assertThat(rows(press("s"))).containsExactly("105", "104", "103", "102", "101", "100");
        assertThat(rows(press("s"))).containsExactly("100", "101", "102", "104", "105", "103");
        assertThat(rows(press("r")).get(0)).isEqualTo("103");
    }

    @Test
    void unknownValuesComeLastInEitherOrder() {
        browser = new Jobeff()
                .browse(
                        "JobID|State|Elapsed|NCPUS|TotalCPU\n"
                                + "1|COMPLETED|01:00:00|1|\n"
                                + "2|COMPLETED|01:00:00|1|00:10:00\n"
                                + "3|COMPLETED|01:00:00|1|00:20:00\n",
                        copied::add,
                        "--custom-logs",
                        "-");
        assertThat(rows(press("TAB", "ss"))).containsExactly("2", "3", "1");
        assertThat(rows(press("r"))).containsExactly("3", "2", "1");
    }

    @Test
    void oneKeyCopiesTheLinesToPasteOrTheCommandToRunNext() {
        press("ENTER", "ENTER", "c");
        assertThat(LOG.text("advise", "--name", "align*").out()).contains("\n" + copied.get(0) + "\n* ");
        press("ESCAPE", "DOWN", "ENTER", "ENTER", "c");
        assertThat(copied.get(1)).isEqualTo("sbatch --time=01:30:00 fit");
    }

    @Test
    void thePlainCommandGivesTheRowsOnTheScreen() {
        browser = open(LOG, "--not-state", "TIMEOUT");
        List<String> shown = rows(press("ENTER", "TAB", "s"));
        assertThat(press("p", "c")).contains("jobeff report");
        assertThat(Jobeff.on(
                                LOG.toString(),
                                copied.get(0)
                                        .replaceFirst("^jobeff (.*) --custom-logs=INPUT$", "$1 --format=json")
                                        .split(" ", -1))
                        .column("job_id"))
                .isEqualTo(shown)
                .containsExactly("102", "101", "100");
    }

    @Test
    void aLongListScrollsToItsEndAndKeepsTheChosenRowOnTheScreen() {
        browser = open(new Log().jobs(20_000));
        assertThat(chosen(press("ENTER", "s", "END"))).startsWith("100 ");
        assertThat(press()).contains("20,000 of 20,000 runs");
        assertThat(chosen(press("HOME", "DOWN"))).startsWith("20098 ");
    }

    @ParameterizedTest
    @CsvSource({"80,24", "132,50", "40,10", "5,2"})
    void everyScreenFitsAndNoNameDrivesTheTerminal(int width, int height) {
        String name = "\u001b]0;x\u0007\u001b[31m\u009b2J" + "漢字".repeat(40);
        browser = open(new Log()
                .jobs(4, aJob().name(name).user(name).cpus(8).state("TIMEOUT"))
                .job());
        for (String key :
                List.of("DOWN", "UP", "ENTER", "ENTER", "c", "a", "ESCAPE", "ENTER", "END", "c", "p", "c", "?", "w")) {
            press(key);
            assertThat(browser.screen(width, height))
                    .as("after " + key)
                    .hasSize(height)
                    .map(line -> line.replaceAll("\u001b\\[[07]m", ""))
                    .allMatch(
                            line -> Screen.width(line) <= width && line.chars().noneMatch(Human::unsafe));
        }
        assertThat(copied).isNotEmpty().noneMatch(text -> text.contains("\u001b"));
    }

    @Test
    void poorFiguresAreRedUnlessColourIsTurnedOff() {
        browser = new Jobeff().browse(LOG.toString(), copied::add, "--custom-logs", "-");
        assertThat(String.join("", browser.screen(80, 24))).contains("\u001b[31m");
    }

    @Test
    void withNoTerminalItRefusesAndNamesSummary() {
        new Jobeff()
                .variable("TERM", "xterm")
                .run("browse", "--demo")
                .isRefusal(2, "needs a terminal", "jobeff summary");
    }
}
