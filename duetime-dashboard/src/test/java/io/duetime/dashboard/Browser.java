package io.duetime.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** Headless Chromium from the PATH. Each step waits until the page lets it succeed. */
final class Browser implements AutoCloseable {
    final ChromeDriver driver;

    /** Skips the calling tests if Chromium or its driver is missing. Nothing is downloaded. */
    Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium", "chromium-browser"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--accept-lang=en-US",
                        "--window-size=1400,1000");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver"))
                        .build(),
                options);
    }

    private static File program(String... names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst()
                .orElseGet(() -> abort("Browser tests skipped: " + names[0] + " is not on the PATH"));
    }

    static void eventually(ThrowingRunnable step) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofSeconds(60))
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(step);
    }

    void signIn(String address) {
        driver.get(address);
        type("#token", Client.TOKEN + Keys.ENTER);
        eventually(() -> find("main"));
    }

    void open(String fragment) {
        driver.executeScript("location.hash = arguments[0]", fragment);
    }

    /** Counts the answered requests of this page to a route below {@code api/}. */
    long requestsTo(String route) {
        return (Long) driver.executeScript(
                "return performance.getEntriesByType('resource').filter(({ name }) => new URL(name).pathname.endsWith(arguments[0])).length",
                "/api/" + route);
    }

    WebElement find(String css) {
        return driver.findElement(By.cssSelector(css));
    }

    List<WebElement> findAll(String css) {
        return driver.findElements(By.cssSelector(css));
    }

    void type(String css, String text) {
        eventually(() -> {
            find(css).clear();
            find(css).sendKeys(text);
        });
    }

    void click(String css) {
        eventually(() -> find(css).click());
    }

    /** Clicks the link or button with this label, within an element of this tag. */
    void press(String tag, String label) {
        eventually(() -> driver.findElement(
                        By.xpath("//%s//*[self::a or self::button][@aria-label='%2$s' or normalize-space()='%2$s']"
                                .formatted(tag, label)))
                .click());
    }

    void sees(String css, String... texts) {
        eventually(() -> assertThat(find(css).getText()).contains(texts));
    }

    /** Returns the errors in the console since the last call, but for requests that were refused. */
    List<String> errors() {
        return driver.manage().logs().get("browser").getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .filter(message -> !message.contains("Failed to load resource"))
                .toList();
    }

    void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", width < 760));
    }

    /** Sets the system's theme, and returns when the page has taken it up. */
    void prefer(String theme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
        eventually(() -> assertThat(find("html").getDomAttribute("data-theme")).isIn(theme, null));
    }

    /** Leaves the page, and forgets its session, its preferences and its size. */
    void reset() {
        driver.executeScript("if (location.protocol === 'http:') localStorage.clear()");
        driver.get("about:blank");
        driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
        driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        prefer("light");
    }

    @Override
    public void close() {
        driver.quit();
    }
}
