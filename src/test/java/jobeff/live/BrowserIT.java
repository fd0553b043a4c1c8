package jobeff.live;

import static java.util.Objects.requireNonNullElse;
import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jobeff.cli.Jobeff;
import jobeff.cli.Log;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The pages' figures, links, sorting and filters. */
@Tag("live")
class BrowserIT extends InChromium {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "summary --demo",
                "report --demo",
                "waste --demo",
                "summary --custom-logs testdata/slurm-26.05/rich-exact.usv",
                "summary --custom-logs HOSTILE",
                "queue --custom-logs testdata/htcondor-25.14.1/queue.json.gz",
                "summary --demo --user nobody"
            })
    void aPageHasNoErrorMakesNoRequestAndShowsTheFiguresOfTheJson(String command) {
        open(command);
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
        assertThat(browser.manage().logs().get("performance").getAll().stream()
                        .map(entry -> entry.getMessage())
                        .filter(event ->
                                event.contains("\"Network.requestWillBeSent\"") && !event.contains("\"url\":\"data:")))
                .hasSize(1);
        JsonNode totals = new Jobeff()
                .run(Jobeff.with(words(command), "--format", "json"))
                .json()
                .get("totals");
        List<WebElement> figures = browser.findElements(By.cssSelector("[data-key]:not([data-key=''])"));
        assertThat(figures).hasSizeGreaterThanOrEqualTo(4);
        for (WebElement figure : figures) {
            JsonNode expected = totals.get(figure.getDomAttribute("data-key"));
            String shown = requireNonNullElse(figure.getDomAttribute("data-value"), "");
            assertThat(shown.isEmpty()).isEqualTo(expected.isNull());
            // The page adds its groups up, and so in another order.
            assertThat(Double.parseDouble("0" + shown))
                    .isCloseTo(expected.asDouble(), within(1e-12 * expected.asDouble()));
            assertThat(figure.getText().equals("unknown")).isEqualTo(expected.isNull());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "summary --demo",
                "advise --demo",
                "nodes --demo",
                "notify --demo",
                "waste --demo --compare",
                "job 48164,48101 --demo",
                "queue --demo",
                "summary --custom-logs HOSTILE"
            })
    void aPageFitsAPhone(String command) {
        useAPhone();
        open(command);
        assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(360);
        assertThat(
                        browser.executeScript(
                                "return [...document.querySelectorAll('svg')].every(svg => svg.clientWidth >= svg.viewBox.baseVal.width)"))
                .isEqualTo(true);
    }

    @Test
    void aHostileNameIsTextInTablesChartsAndTooltips() {
        open("summary --custom-logs HOSTILE");
        assertThat(browser.findElements(By.tagName("img"))).isEmpty();
        for (String place : List.of("td", "svg title", "h3")) {
            assertThat(browser.findElements(By.cssSelector(place)))
                    .as(place)
                    .anyMatch(element -> element.getDomProperty("textContent").contains(HOSTILE));
        }
    }

    @Test
    void tablesSortByValueAndFilter() {
        open("waste --demo");
        WebElement heading = browser.findElement(By.xpath("//th/button[.='Core hours']"));
        heading.click();
        assertThat(shownUsers())
                .isEqualTo(Shell.PLAIN
                        .json("waste", "--demo", "--sort", "-core_seconds")
                        .column("user"));
        heading.click();
        assertThat(shownUsers())
                .isEqualTo(Shell.PLAIN
                        .json("waste", "--demo", "--sort", "core_seconds")
                        .column("user"));
        browser.findElement(By.tagName("input")).sendKeys("CAR");
        assertThat(shownUsers()).containsExactly("carol");
    }

    private void follow(By link, String heading) throws Exception {
        browser.executeScript("arguments[0].dispatchEvent(new MouseEvent('click'))", browser.findElement(link));
        Shell.await(heading + " opens", () -> shown("article").contains(heading));
    }

    @Test
    void linksLeadFromAUserToAWorkloadAndARunAndSurviveReloadAndBack() throws Exception {
        open("summary --demo");
        assertThat(shown("main")).containsSubsequence("The largest savings", "ocean_model", "Who ran the jobs");
        follow(By.cssSelector("svg a[href='#user=dave']"), "User dave");
        assertThat(shown("article [data-key=runs]")).isEqualTo("11");
        follow(By.linkText("ocean_model"), "Workload dave: ocean_model");
        follow(By.cssSelector("article td a[href^='#run=']"), "jobeff job 48");
        browser.navigate().refresh();
        assertThat(shown("article")).contains("ocean_model", "one only");
        browser.navigate().back();
        Shell.await("Back leads to the workload", () -> shown("article").contains("Workload dave"));
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }

    @Test
    void aGroupsSummaryNamesItAndSaysWhoUsedItBeforeWhatToChange() {
        open("summary --demo -A genomics --compare");

        assertThat(browser.getTitle()).isEqualTo("jobeff summary: account genomics");
        assertThat(shown("main"))
                .containsSubsequence(
                        "Cost",
                        "The main changes",
                        "In the period before",
                        "Who ran the jobs",
                        "erin",
                        "The largest savings");
    }

    @Test
    void fiftyThousandJobsKeepTheCostliestSayWhatIsCutAndFilterExactly() throws Exception {
        Log log = new Log();
        for (int job = 0; job < 50_000; job++) {
            log.job(aJob().submit(Log.START + job * 60L)
                    .user(job % 500 == 0 ? "ann" : job % 500 == 1 ? "joanna" : "u" + job % 300)
                    .cpus(job % 500 < 2 ? 64 : 2)
                    .name("nf-PIPELINE:ALIGN_AND_COUNT:QUANTIFY_TRANSCRIPTS:STEP_" + (char) ('A' + job % 7)));
        }
        String source = " --custom-logs " + Files.writeString(directory.resolve("many.txt"), log.toString());
        open("summary" + source);
        assertThat(Files.size(Path.of(java.net.URI.create(browser.getCurrentUrl()))))
                .isLessThan(5_000_000);
        assertThat(browser.findElements(By.cssSelector("template[data-link^='user=']")))
                .hasSize(100);
        assertThat(shown("main")).contains(":STEP_A", ":STEP_B");
        open("report --top 2000" + source);
        assertThat(shown("main")).contains("only the first 1,000 of 2,000 rows");
        browser.findElement(By.tagName("input")).sendKeys("\"ann\"");
        browser.get("about:blank");
        browser.navigate().back();
        Shell.await("the filter is on again", () -> shownUsers().size() == 100);
        browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
        assertThat(shown(".count")).startsWith("100 of 1000 rows match \"ann\"");
        browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", ""));
    }

    @Test
    void aLongCommandIsCopiedWholeAndAloneAndTheButtonResets() throws Exception {
        Log log = new Log();
        IntStream.range(0, 3000)
                .forEach(task -> log.job(aJob().id("7_" + task)
                        .submit(Log.START)
                        .state(task * task % 11 < 4 ? "OUT_OF_MEMORY" : task % 11 == 2 ? "TIMEOUT" : "COMPLETED")));
        String command = "job 7 --custom-logs " + Files.writeString(directory.resolve("array.txt"), log.toString());
        String line = Shell.PLAIN
                .jobeff(words(command))
                .out()
                .lines()
                .filter(text -> text.startsWith("sbatch --array="))
                .findFirst()
                .orElseThrow();
        open(command);
        browser.findElement(By.className("copy")).sendKeys(Keys.ENTER);
        WebElement box = (WebElement)
                browser.executeScript("return document.body.appendChild(document.createElement('textarea'))");
        box.sendKeys(Keys.CONTROL, "v");

        assertThat(browser.getTitle()).isEqualTo("jobeff job: 7");
        assertThat(line).hasSizeGreaterThan(2000);
        assertThat(box.getDomProperty("value").strip()).isEqualTo(line);
        Shell.await("the button resets", () -> shown(".copy").equals("Copy"));
    }

    @Test
    void withScriptsOffTheFiguresAreStillThere() {
        browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
        try {
            open("waste --demo");
            assertThat(browser.findElements(By.tagName("input"))).isEmpty();
            assertThat(shownUsers()).hasSize(5);
        } finally {
            browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", false));
        }
    }

    @Test
    void backReturnsToTheSamePlaceWithTheFocusOnTheLinkAndAPartNamesItselfAndItsPeriod() throws Exception {
        open("summary --demo");
        WebElement link = browser.findElement(By.cssSelector("td a[href='#user=dave']"));
        browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", link);
        long place = script("scrollY");
        assertThat(place).isGreaterThan(500);
        for (Runnable back : List.<Runnable>of(
                browser.navigate()::back,
                () -> browser.findElement(By.partialLinkText("whole summary")).click())) {
            link.click();
            Shell.await("the part opens", () -> browser.getTitle().startsWith("User dave"));
            assertThat(shown("article")).contains("11 runs ended from 2026-03-02 00:00:00 to 2026-03-09");
            assertThat(script("scrollY")).isZero();
            back.run();
            Shell.await("the summary is back", () -> browser.getTitle().equals("jobeff summary"));
            assertThat(script("scrollY")).isEqualTo(place);
            assertThat(browser.switchTo().activeElement()).isEqualTo(link);
        }
    }

    @Test
    void changesSortWorstFirstAndSayWhetherTheyAreBetter() throws IOException {
        Log log = new Log();
        Map.of("a", 0.59, "b", 0.9, "c", 0.2, "d", 0.45)
                .forEach((user, busy) -> log.job(
                                aJob().user(user).submit(Log.START).busyCpus(0.5))
                        .job(aJob().user(user).submit(Log.START + 86_400).busyCpus(busy)));
        open("waste --compare --period 2026-06-02" + saved("change.txt", log));
        sortBy("CPU change");
        assertThat(shownUsers()).containsExactly("c", "d", "a", "b");
        assertThat(shown("tbody"))
                .containsSubsequence("-30.0 (worse)", "-5.0 (worse)", "+9.0 (better)", "+40.0 (better)");
        for (String heading : List.of("Waste change", "CPU eff")) {
            sortBy("User");
            sortBy(heading);
            assertThat(shownUsers()).as(heading).containsExactly("c", "d", "a", "b");
        }
    }

    @Test
    void everyLinkOpensAnotherPartWhoseCommandSelectsItsRunsAgain() throws Exception {
        open("summary --demo --partition cpu --not-state FAILED --min-elapsed 30m");
        assertThat(browser.executeScript("""
        const dead = [];
        for (const own of ["", ...subpages.keys()]) {
          history.replaceState(null, "", "#" + own);
          follow();
          for (const link of (own ? article : main).querySelectorAll("a:not([href='#'])")) {
            const target = link.getAttribute("href").slice(1);
            if (target === own || !subpages.has(target)) dead.push(target);
          }
        }
        return dead.join()
        """)).isEqualTo("");
        for (String part : List.of("user=dave", "account=genomics", "workload=alice/align_s%23")) {
            browser.executeScript("location.hash = arguments[0]; follow()", part);
            String line = shown("article > div > div:last-child pre").replaceFirst("^jobeff", Shell.LAUNCHER);
            assertThat(Shell.PLAIN.run("bash", "-c", line + " --format json").total("core_seconds"))
                    .as(line)
                    .isEqualTo(Double.parseDouble(browser.findElement(By.cssSelector("article [data-key=core_seconds]"))
                            .getDomAttribute("data-value")));
        }
        browser.executeScript("location.hash = 'user=nobody'; follow()");
        assertThat(shown("main")).contains("is not on this page");
    }

    @Test
    void adviceForManyUsersCanBeFiltered() throws IOException {
        Log log = new Log();
        IntStream.range(0, 30)
                .forEach(user -> log.jobs(4, aJob().user("u" + user).cpus(8)));
        open("advise" + saved("users.txt", log));
        browser.findElement(By.tagName("input")).sendKeys("\"u2\"");
        assertThat(browser.findElements(By.cssSelector("section:not([hidden]) h3")))
                .singleElement()
                .matches(title -> title.getText().contains("(u2, "));
        assertThat(shown(".count")).startsWith("1 of 30 ");
    }

    @Test
    void aFailedArrayNamesTheNodesOfItsFailedTasks() throws IOException {
        open(
                "job 5"
                        + saved(
                                "nodes.txt",
                                "JobID|State|Elapsed|NodeList\n5_1|COMPLETED|01:00:00|n1\n5_2|FAILED|01:00:00|n2\n5_3|FAILED|01:00:00|n3\n"));
        assertThat(shown("main")).contains("FAILED on n2 and n3: tasks 2-3");
    }

    @Test
    void onAPhoneLargeFiguresFitTheirTilesAndTheMainColumnsAreInSight() throws IOException {
        useAPhone();
        open("waste"
                + saved("large.txt", new Log().jobs(2000, aJob().cpus(900_000).seconds(5_000_000))));
        assertThat(shown("[data-key=core_seconds]")).isEqualTo("2,500,000,000,000");
        assertThat(
                        script(
                                "[...document.querySelectorAll('.headline dd')].filter(tile => tile.scrollWidth > tile.clientWidth).length"))
                .isZero();
        WebElement heading = browser.findElement(By.xpath("//th[button='Mem eff']"));
        assertThat(heading.getRect().getX() + heading.getRect().getWidth()).isLessThan(360);
    }

    private void sortBy(String heading) {
        browser.findElement(By.xpath("//th/button[.='" + heading + "']")).click();
    }
}
