package jobeff.live;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jobeff.cli.Jobeff;
import jobeff.cli.Log;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The pages, in the Chromium that is on PATH. */
@Tag("live")
class BrowserIT {
    private static final String HOSTILE = "</script><img src=x onerror=alert(1)>";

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
                new Log().jobs(4, "name", HOSTILE, "user", HOSTILE, "cpus", 8).toString());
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
        assertThat(Shell.PLAIN
                        .jobeff(Jobeff.with(words(command), "--output", page.toString()))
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
        JsonNode totals = Shell.PLAIN.json(words(command)).json().get("totals");
        List<WebElement> figures = browser.findElements(By.cssSelector("[data-key]:not([data-key=''])"));
        assertThat(figures).hasSizeGreaterThanOrEqualTo(4);
        for (WebElement figure : figures) {
            JsonNode expected = totals.get(figure.getDomAttribute("data-key"));
            String shown = requireNonNullElse(figure.getDomAttribute("data-value"), "");
            assertThat(shown.isEmpty() ? null : Double.valueOf(shown))
                    .isEqualTo(expected.isNull() ? null : expected.asDouble());
            assertThat(figure.getText().equals("unknown")).isEqualTo(expected.isNull());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "summary --demo",
                "advise --demo",
                "job 48164,48101 --demo",
                "queue --demo",
                "summary --custom-logs HOSTILE"
            })
    void aPageFitsAPhone(String command) {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", 740, "deviceScaleFactor", 1, "mobile", false));
        try {
            open(command);
            assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
                    .isLessThanOrEqualTo(360);
        } finally {
            browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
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
}
