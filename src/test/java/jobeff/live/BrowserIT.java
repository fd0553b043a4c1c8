package jobeff.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;
import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.File;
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
import jobeff.cli.Jobeff;
import jobeff.cli.Log;
import jobeff.cli.MadeUpJob;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The pages, in the Chromium that is on PATH. */
@Tag("live")
class BrowserIT {
    private static final String HOSTILE = "</script><img src=x onerror=alert(1)>";

    private static final int PHONE_HEIGHT = 640;

    @TempDir
    static Path directory;

    private static ChromeDriver browser;

    @BeforeAll
    static void startTheBrowser() throws IOException {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
        Files.writeString(
                directory.resolve("hostile.txt"),
                new Log().jobs(4, aJob().name(HOSTILE).user(HOSTILE).cpus(8)).toString());
    }

    @AfterEach
    void leaveThePhone() {
        browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }

    private static void useAPhone() {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", PHONE_HEIGHT, "deviceScaleFactor", 1, "mobile", false));
    }

    @AfterAll
    static void stopTheBrowser() {
        browser.quit();
    }

    private static File onPath(String program) {
        return new File(Shell.PLAIN.output("sh", "-c", "command -v " + program).strip());
    }

    private static String[] words(String command) {
        return command.replace("HOSTILE", directory.resolve("hostile.txt").toString())
                .split(" ");
    }

    private static void open(String command) {
        Path page = directory.resolve(Integer.toHexString(command.hashCode()) + ".html");
        assertThat(new Jobeff()
                        .run(Jobeff.with(words(command), "--output", page.toString()))
                        .status())
                .isZero();
        browser.get("about:blank");
        browser.manage().logs().get("performance");
        browser.get(page.toUri().toString());
    }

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

    private static List<String> shownUsers() {
        return browser.findElements(By.cssSelector("tbody tr:not([hidden]) td:first-child")).stream()
                .map(cell -> cell.getDomProperty("textContent"))
                .toList();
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

    private static String shown(String selector) {
        return browser.findElement(By.cssSelector(selector)).getText();
    }

    private static void follow(By link, String heading) throws Exception {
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

    private static long script(String number) {
        return ((Number) browser.executeScript("return " + number)).longValue();
    }

    private static String saved(String name, Object text) throws IOException {
        return " --custom-logs " + Files.writeString(directory.resolve(name), text.toString());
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
        assertThat(shown("main")).contains("FAILED on n2 and n3: 2-3");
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

    private static void sortBy(String heading) {
        browser.findElement(By.xpath("//th/button[.='" + heading + "']")).click();
    }

    private static String firstScreen() {
        return (String) browser.executeScript("""
        return [...document.querySelectorAll("main :is(p, dt, dd, h2, h3, li, pre, td)")]
          .filter(part => part.offsetParent && part.getBoundingClientRect().bottom <= innerHeight && part.getBoundingClientRect().right <= innerWidth)
          .map(part => part.textContent).join(" | ")
        """);
    }

    /** Runs the command that the page shows, in the directory of the pages. */
    private static String run(String line) {
        return Shell.PLAIN.output(
                "bash", "-c", "cd \"$0\" && " + line.replaceFirst("^jobeff", Shell.LAUNCHER), directory.toString());
    }

    private static Log users(int count) {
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
                        "Share of the cores held | 40.0%",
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
        assertThat(
                        script(
                                "[...document.querySelectorAll('td')].filter(cell => cell.scrollWidth > cell.clientWidth).length"))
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
                .containsSubsequence("As of 2026-07-01, soon ", "soon | 2026-07-06", "later | 2026-07-21");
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
            assertThat(
                            script(
                                    "document.activeElement.getBoundingClientRect().top - document.querySelector('th').getBoundingClientRect().bottom"))
                    .isNotNegative();
        }
        assertThat(browser.switchTo().activeElement().getTagName()).isEqualTo("a");
    }
}
