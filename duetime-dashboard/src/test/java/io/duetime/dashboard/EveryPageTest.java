package io.duetime.dashboard;

import static io.duetime.dashboard.Browser.eventually;
import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.Recurrence;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.WorkCalendar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.openqa.selenium.OutputType;

/** Goes through all pages, with something on each. With {@code -Dscreenshots=FOLDER} it saves a picture of each. */
class EveryPageTest extends PageTest {
    private static final String LONG_ID = "订单-" + "9".repeat(200);
    private static final TaskType<String> HOOKS =
            TaskType.of("webhook", String.class).orderedGroups();
    private static final TaskType<String> MAIL = TaskType.of("mail", String.class);

    @AutoClose
    Troubled troubled;

    /** Fills the shop, and returns the address of each page. */
    private List<String> pages() {
        Chronicled.completed(shop, "order 42");
        troubled = Troubled.stuck(shop);
        shop.duetime.worker().name("notifier").onDead(Shop.ORDERS, dead -> {}).start();
        shop.duetime.calendars().put("cn", WorkCalendar.mondayToFriday().holidays(List.of(LocalDate.of(2030, 10, 1))));
        shop.orders
                .schedules()
                .put(
                        "nightly",
                        Recurrence.cron("0 30 2 * * *", ZoneId.of("Asia/Tokyo")).onWorkdays("cn"),
                        "report");
        shop.orders.schedules().put("hourly", Recurrence.every(Duration.ofHours(1)), "report");
        shop.orders.schedules().trigger("hourly");
        shop.duetime
                .batch("import-2030-01")
                .add(
                        Shop.ORDERS,
                        IntStream.range(0, 6)
                                .mapToObj(i -> Task.of("row").id("row-" + i))
                                .toList())
                .add(Shop.ORDERS, Task.of("row").id("row-6").after(Duration.ofSeconds(1)))
                .add(MAIL, List.of(Task.of("a"), Task.of("b")))
                .then(MAIL, Task.of("all done"))
                .submit();
        shop.runDue();
        shop.clock.advance(Duration.ofSeconds(1));
        shop.runDueAndFail("no such customer");
        shop.dead(LONG_ID, "x".repeat(5000), "y".repeat(500));
        shop.dead("order-42", "{\"orderId\":42,\"note\":\"gift\"}", "the card was declined");
        shop.waiting("order-43", "x".repeat(5000));
        shop.orders.schedule(
                Task.of("{\"orderId\":44}").id("order-44").priority(7).after(Duration.ofMinutes(95)));
        TaskQueue<String> hooks = shop.duetime.queue(HOOKS);
        List.of("merchant-7", "merchant-8")
                .forEach(group -> hooks.schedule(Task.of("paid").id("paid").group(group)));
        hooks.group("merchant-7").pause(Duration.ofHours(2));
        served.api.post("/api/types/set-limits", "type", TYPE, "concurrency", 8).ok();
        await().atMost(Duration.ofSeconds(60))
                .until(() -> served.api.get("/api/workers").body().contains("report-7"));
        return List.of(
                "overview",
                "type" + OF_TYPE,
                "tasks" + OF_TYPE,
                "task" + OF_TYPE + "&id=order-42",
                "task?type=refunds&id=refund",
                "search?id=order-42",
                "groups?type=webhook",
                "group?type=webhook&group=merchant-7",
                "batches",
                "batch?id=import-2030-01",
                "dead" + OF_TYPE,
                "runs",
                "schedules",
                "schedule" + OF_TYPE + "&name=nightly",
                "calendars",
                "calendar?name=cn",
                "workers",
                "worker?id=" + troubled.worker,
                "audit",
                "failures" + OF_TYPE);
    }

    private static String viewOf(String page) {
        return page.split("\\?", 2)[0];
    }

    private void open(String page) {
        String before = browser.find("main").getDomAttribute("data-key");
        browser.open("#/" + page);
        eventually(() -> browser.find("main:not([data-key='" + before + "']) h1"));
    }

    @Test
    void passesAxeInBothThemesAndFitsAPhoneInChinese() throws IOException {
        List<String> pages = pages();
        try (Stream<Path> views = Files.list(Path.of("src/main/resources/io/duetime/dashboard/assets/views"))) {
            assertThat(views)
                    .map(file -> file.getFileName().toString().replace(".js", ""))
                    .hasSameElementsAs(pages.stream().map(EveryPageTest::viewOf).toList());
        }
        List<String> faults = new ArrayList<>();
        browser.resize(1280, 800);
        browser.driver.get(served.root);
        faults.addAll(violationsInBothThemes("sign-in"));
        browser.driver.executeScript("document.querySelector('h1').style.color = '#ddd'");
        assertThat(Axe.violations(browser))
                .as("a planted fault")
                .anyMatch(line -> line.startsWith("color-contrast: h1"));
        browser.signIn(served.root);
        for (String page : pages) {
            open(page);
            faults.addAll(violationsInBothThemes(page));
            // A table that scrolls sideways hides the actions at its end.
            if (browser.driver
                    .executeScript(
                            "return [...document.querySelectorAll('.table')].some((t) => t.scrollWidth > t.clientWidth)")
                    .equals(true)) {
                faults.add(page + " has a table that is too wide for 1280 px");
            }
        }
        open("type" + OF_TYPE);
        browser.press("main", "Change limits");
        faults.addAll(violationsInBothThemes("dialog"));
        browser.press("dialog", "Back");

        browser.press("aside", "中文");
        browser.sees("nav", "概览");
        browser.resize(360, 740);
        for (String page : pages) {
            open(page);
            if (!browser.driver
                    .executeScript("return document.documentElement.scrollWidth")
                    .equals(360L)) {
                faults.add(page + " is too wide for a phone");
            }
        }
        assertThat(faults).isEmpty();
    }

    private List<String> violationsInBothThemes(String page) {
        browser.prefer("dark");
        List<String> found = new ArrayList<>(Axe.violations(browser, "color-contrast", "link-in-text-block"));
        browser.prefer("light");
        found.addAll(Axe.violations(browser));
        return found.stream().map(violation -> viewOf(page) + ": " + violation).toList();
    }

    @Test
    @EnabledIfSystemProperty(named = "screenshots", matches = ".+")
    void savesScreenshots() throws IOException {
        Path folder = Files.createDirectories(Path.of(System.getProperty("screenshots")));
        List<String> pages = pages();
        browser.signIn(served.root);
        for (String language : List.of("en", "zh")) {
            browser.driver.executeScript("localStorage.setItem('duetime.language', arguments[0])", language);
            browser.driver.navigate().refresh();
            eventually(() -> browser.find("main h1"));
            for (String page : pages) {
                shop.clock.advance(Duration.ofMillis(500));
                open(page);
                for (int width : List.of(1280, 390)) {
                    browser.resize(width, 800);
                    browser.resize(
                            width,
                            ((Long) browser.driver.executeScript("return document.body.scrollHeight")).intValue());
                    Path file = folder.resolve(
                            "%s-%s-%s-%s.png".formatted(pages.indexOf(page), viewOf(page), language, width));
                    Files.write(file, browser.driver.getScreenshotAs(OutputType.BYTES));
                }
            }
            browser.prefer("dark");
        }
    }
}
