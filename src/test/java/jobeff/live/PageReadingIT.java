package jobeff.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;
import jobeff.cli.Log;
import jobeff.cli.MadeUpJob;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** What a reader sees first, on a phone or on paper, and how they get what a page lacks. */
@Tag("live")
class PageReadingIT extends InChromium {
    private String firstScreen() {
        return (String) browser.executeScript("""
            return [...document.querySelectorAll("main :is(p, dt, dd, h2, h3, li, pre, td)")]
              .filter(part => part.offsetParent && part.getBoundingClientRect().bottom <= innerHeight && part.getBoundingClientRect().right <= innerWidth)
              .map(part => part.textContent).join(" | ")
            """);
    }

    /** Runs the command that the page shows, in the directory of the pages. */
    private String run(String line) {
        return Shell.PLAIN.output(
                "bash", "-c", "cd \"$0\" && " + line.replaceFirst("^jobeff", Shell.LAUNCHER), directory.toString());
    }

    private Log users(int count) {
        Log log = new Log();
        IntStream.range(0, count).forEach(user -> log.job(aJob().user("u" + user)));
        return log;
    }

    @Test
    void aGroupSeesThePeriodTheWasteAndTheMainChangesOnAPhonesFirstScreen() {
        useAPhone();
        open("summary --demo -A genomics");

        assertThat(firstScreen())
                .containsSubsequence(
                        "from 2026-03-02",
                        "Core-hours wasted",
                        "The main changes",
                        "align_s# (alice): ask for fewer CPUs and less memory")
                .containsOnlyOnce("CPU efficiency");
    }

    @Test
    void aWholeClustersSummaryOpensWithHowFullItWasAndWhatWasLost() throws IOException {
        // Of ten cores, four are held all day: two of them idle, and one by a job that fails.
        MadeUpJob allDay = aJob().submit(Log.START).seconds(86_400).limitMinutes(2000);
        Log log =
                new Log().job(allDay.user("ann").cpus(3)).job(allDay.user("bob").state("FAILED"));
        Path settings = Files.writeString(directory.resolve("ten.yaml"), "capacity: {cpus: 10}");
        useAPhone();
        open("summary --config " + settings + saved("day.txt", log));
        assertThat(firstScreen())
                .containsSubsequence(
                        "Cluster in use | 40.0%",
                        "How full the cluster was",
                        "What was lost",
                        "50.0% of the measured core-hours idle",
                        "no result: 24.0 core-hours");

        open("summary --demo");
        assertThat(shown("main"))
                .containsSubsequence(
                        "How full the cluster was", "What was lost", "What the site can change", "The largest savings");
        assertThat(shown("main").split("The largest savings", -1)[0]).doesNotContain("#SBATCH", "alice", "bob");
    }

    @Test
    void namesThatDifferAtTheirEndAreWholeOnAPhone() throws IOException {
        Log log = new Log();
        IntStream.range(10, 30).forEach(node -> log.jobs(2, aJob().nodeList("compute-rack01-node" + node)));
        useAPhone();
        open("nodes" + saved("racks.txt", log));

        assertThat(shownUsers()).hasSize(20).doesNotHaveDuplicates();
        assertThat(script("[...document.querySelectorAll('td')].filter(cell => cell.scrollWidth >"
                        + " cell.clientWidth).length"))
                .isZero();
        assertThat(script("document.querySelector('td').offsetWidth")).isLessThan(180);
    }

    @Test
    void eachPrintedSheetOfALongTableHasItsHeadings() throws IOException {
        open("report" + saved("long.txt", users(200)));
        // A PDF names its letters by their place in a font, so the headings are known by a colour of their own.
        browser.executeScript("document.querySelectorAll('th').forEach(heading => heading.style.color = '#f0f')");
        byte[] pdf = Base64.getDecoder().decode((String)
                browser.executeCdpCommand("Page.printToPDF", Map.of()).get("data"));

        List<String> sheets = new ArrayList<>();
        Matcher stream =
                Pattern.compile("/FlateDecode\\s+/Length \\d+>> stream\n").matcher(new String(pdf, ISO_8859_1));
        while (stream.find()) {
            sheets.add(new String(
                    new InflaterInputStream(new ByteArrayInputStream(pdf, stream.end(), pdf.length)).readAllBytes(),
                    ISO_8859_1));
        }
        sheets.removeIf(drawing -> !drawing.contains(" Tj\n"));
        assertThat(sheets.stream().map(drawing -> drawing.contains("1 0 1 rg")))
                .hasSizeGreaterThan(2)
                .containsOnly(true);
    }

    @Test
    void budgetsSayWhoRunsOutFirstAsOfWhenAndInWhichCurrency() throws IOException {
        // Each account holds one core for 30 days: 720 core-hours, at 0.50 each.
        Log log = new Log();
        List.of("ample", "later", "soon")
                .forEach(account -> IntStream.range(0, 30)
                        .forEach(day -> log.job(aJob().account(account)
                                .submit(Log.START + day * 86_400L)
                                .seconds(86_400))));
        // A budget is known to last only if the input has the running jobs too.
        log.job(aJob().account("other").state("RUNNING").submit(Log.START + 29 * 86_400L));
        Path settings = Files.writeString(directory.resolve("budgets.yaml"), """
            prices: {currency: CHF, core_hour: 0.5}
            budgets:
              ample: {core_hours: 90000, since: 2026-06-02, until: 2027-01-01}
              later: {core_hours: 1188, since: 2026-06-02, until: 2027-01-01}
              soon: {cost: 414, since: 2026-06-02, until: 2027-01-01}
            """);
        useAPhone();
        open("usage --budgets --as-of 2026-07-01 --timezone UTC --config " + settings + saved("accounts.txt", log));

        assertThat(shownUsers()).containsExactly("soon", "later", "ample");
        // After 29 days, 66.00 is left at 12.00 a day, and 492 core-hours at 24 a day.
        assertThat(firstScreen())
                .containsSubsequence(
                        "As of 2026-07-01, soon ", "soon | 2026-07-06", "later | 2026-07-21", "ample | lasts");
        assertThat(browser.findElement(By.cssSelector("tbody tr")).getDomProperty("textContent"))
                .contains("CHF");
    }

    @Test
    void theFilterOfAdviceKnowsAJobsRealNameAndGivesTheCommandForAUserPastTheLimit() throws IOException {
        Log log = new Log();
        IntStream.range(0, 4)
                .forEach(user -> log.jobs(4, aJob().user("u" + user).cpus(16)));
        log.jobs(4, aJob().name("align_s12").cpus(8))
                .jobs(4, aJob().user("zoe").name("small_7").cpus(4));
        open("advise --top 5" + saved("limit.txt", log));
        WebElement filter = browser.findElement(By.tagName("input"));

        filter.sendKeys("align_s12");
        assertThat(shown("section:not([hidden]) h3")).contains("align_s#");
        assertThat(shown(".count")).startsWith("1 of 5 ");
        assertThat(shown("#rest")).isEmpty();
        filter.sendKeys(Keys.chord(Keys.CONTROL, "a"), "zoe");
        assertThat(run(shown("#rest pre"))).contains("small_#").doesNotContain("align_s#");
        filter.sendKeys(Keys.chord(Keys.CONTROL, "a"), "small_7");
        assertThat(run(shown("#rest pre:last-of-type"))).contains("small_#").doesNotContain("align_s#");
        filter.sendKeys(";date");
        assertThat(shown("#rest")).contains("--user=USER").doesNotContain("date");
    }

    @Test
    void theFilterOfAdviceTakesANameWithBracketsAndGivesTheCommandForAJobsId() throws IOException {
        Log log = new Log().jobs(4, aJob().name("My Job (v3.2)").cpus(8));
        List.of("a", "b", "c").forEach(name -> log.jobs(4, aJob().name(name).cpus(8)));
        open("advise --same-inputs" + saved("brackets.txt", log));
        WebElement filter = browser.findElement(By.tagName("input"));

        filter.sendKeys("My Job (v3.2)");
        assertThat(shown(".count")).startsWith("1 of 4 ");
        filter.sendKeys(Keys.chord(Keys.CONTROL, "a"), "101");
        assertThat(run(shown("#rest pre:last-of-type"))).contains("My Job").contains("1 run ended");
    }

    @Test
    void aChartTellsLongWorkloadsOfLongNamedUsersApart() throws IOException {
        Log log = new Log();
        for (String user : List.of("christopher.andersen", "christopher.anderson")) {
            List.of("baserecal", "mutect")
                    .forEach(step ->
                            log.job(aJob().user(user).name("variant_calling_pipeline_" + step + "_tumour_sample")));
        }
        open("waste --by workload" + saved("long.txt", log));

        assertThat((List<?>) browser.executeScript(
                        "return [...document.querySelectorAll('.chart text:has(title)')].map(label =>"
                                + " label.firstChild.data)"))
                .hasSize(4)
                .doesNotHaveDuplicates();
    }

    @Test
    void aGroupsMainChangesNameItsIdleGpusAndAReportHasRowsOnAPhonesFirstScreen() {
        useAPhone();
        open("summary --demo -A vision");
        assertThat(firstScreen()).contains("notebook: keep its GPUs busy, or do without them");

        open("report --demo");
        assertThat(firstScreen()).contains("48141");
    }

    @Test
    void aReportWithOnlySomeRowsShowsTheCommandThatWritesThemAll() throws IOException {
        Log log = users(1100).jobs(5, aJob().name("other")).jobs(7, aJob().state("FAILED"));
        open("report work --state COMPLETED" + saved("some.txt", log));
        assertThat(shown("main")).contains("only the first 1,000 of 1,100 rows");

        run(shown("pre"));
        assertThat(Files.readAllLines(directory.resolve("all.csv"))).hasSize(1 + 1100);
    }

    @Test
    void goingBackUpALongTableKeepsTheFocusBelowItsHeadings() throws IOException {
        open("summary" + saved("focus.txt", users(60)));
        browser.executeScript("document.querySelector('tbody tr:last-child a').focus()");
        for (int row = 0; row < 25; row++) {
            browser.switchTo().activeElement().sendKeys(Keys.SHIFT, Keys.TAB);
            assertThat(script("document.activeElement.getBoundingClientRect().top -"
                            + " document.querySelector('th').getBoundingClientRect().bottom"))
                    .isNotNegative();
        }
        assertThat(browser.switchTo().activeElement().getTagName()).isEqualTo("a");
    }
}
