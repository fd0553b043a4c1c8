package jobeff.live;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jobeff.cli.Jobeff;
import jobeff.cli.Log;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Opens pages in the Chromium that is on PATH. Classes run side by side, so each has a browser of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class InChromium {
    static final String HOSTILE = "</script><img src=x onerror=alert(1)>";

    private static final int PHONE_HEIGHT = 640;

    Path directory;

    ChromeDriver browser;

    @BeforeAll
    void startTheBrowser(@TempDir Path pages) throws IOException {
        directory = pages;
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

    void useAPhone() {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", PHONE_HEIGHT, "deviceScaleFactor", 1, "mobile", false));
    }

    @AfterAll
    void stopTheBrowser() {
        browser.quit();
    }

    private File onPath(String program) {
        return new File(Shell.PLAIN.output("sh", "-c", "command -v " + program).strip());
    }

    String[] words(String command) {
        return command.replace("HOSTILE", directory.resolve("hostile.txt").toString())
                .split(" ");
    }

    void open(String command) {
        Path page = directory.resolve(Integer.toHexString(command.hashCode()) + ".html");
        assertThat(new Jobeff()
                        .run(Jobeff.with(words(command), "--output", page.toString()))
                        .status())
                .isZero();
        browser.get("about:blank");
        browser.manage().logs().get("performance");
        browser.get(page.toUri().toString());
    }

    List<String> shownUsers() {
        return browser.findElements(By.cssSelector("tbody tr:not([hidden]) td:first-child")).stream()
                .map(cell -> cell.getDomProperty("textContent"))
                .toList();
    }

    String shown(String selector) {
        return browser.findElement(By.cssSelector(selector)).getText();
    }

    long script(String number) {
        return ((Number) browser.executeScript("return " + number)).longValue();
    }

    String saved(String name, Object text) throws IOException {
        return " --custom-logs " + Files.writeString(directory.resolve(name), text.toString());
    }
}
