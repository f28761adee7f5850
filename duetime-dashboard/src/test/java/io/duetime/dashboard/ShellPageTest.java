package io.duetime.dashboard;

import static io.duetime.dashboard.Browser.eventually;
import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Recurrence;
import io.duetime.Worker;
import io.duetime.testsupport.RedisServer;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.redisson.api.RedissonClient;

class ShellPageTest extends PageTest {
    @Test
    void everyViewFitsAPhoneInChinese() {
        String longId = "订单-" + "9".repeat(200);
        shop.dead(longId, "x".repeat(5000), "y".repeat(500));
        shop.waiting("w", "x".repeat(5000));
        shop.orders.schedules().put("nightly", Recurrence.cron("0 30 2 * * *", ZoneOffset.UTC), "report");
        browser.signIn(served.root);
        eventually(() -> {
            shop.clock.advance(Duration.ofMillis(1));
            assertThat(browser.findAll("duetime-chart canvas")).hasSizeGreaterThanOrEqualTo(3);
        });
        browser.press("aside", "中文");
        browser.sees("h1", "概览");
        browser.driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", 740, "deviceScaleFactor", 1, "mobile", true));
        try {
            Map.of(
                            "/overview",
                            "任务类型",
                            "/type" + OF_TYPE,
                            "速率限制",
                            "/tasks",
                            "载荷",
                            "/dead",
                            longId,
                            "/runs",
                            longId,
                            "/schedules",
                            "nightly",
                            "/schedule" + OF_TYPE + "&name=nightly",
                            "错过时",
                            "/workers",
                            "till",
                            "/task" + OF_TYPE + "&id=" + longId,
                            "最近一次错误",
                            "/search?id=w",
                            "按 ID 查找")
                    .forEach((view, text) -> {
                        browser.open(view);
                        eventually(() -> assertThat(browser.find("main").getDomProperty("textContent"))
                                .contains(text));
                        assertThat(browser.driver.executeScript("return document.documentElement.scrollWidth"))
                                .as(view)
                                .isEqualTo(360L);
                    });
        } finally {
            browser.driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
            browser.driver.executeScript("localStorage.clear()");
        }
    }

    @Test
    void aReadOnlyPageOffersNoAction() {
        try (Served readOnly = new Served(Served.READ_ONLY)) {
            readOnly.shop.dead("a", "payload", "error");
            browser.signIn(readOnly.root + "/#/dead");
            browser.sees("tbody", "Gave up");
            browser.sees("header", "Read-only");
            assertThat(browser.findAll("main button, main input")).isEmpty();
        }
    }

    @Test
    void saysThatRedisIsDownAndRecoversWithIt() {
        try (RedisServer redis = RedisServer.start()) {
            RedissonClient redisson = redis.newClient();
            try (Served own =
                    new Served(new Shop(Duetime.builder(redisson).callTimeout(Duration.ofSeconds(2))), Served.OPEN)) {
                own.shop.duetime.workers().forEach(Worker::close);
                browser.signIn(own.root);
                browser.sees("tbody", TYPE);
                redis.freeze();
                browser.sees(".banner", "Redis is unavailable", "out of date");
                redis.thaw();
                eventually(() -> assertThat(browser.findAll(".banner")).isEmpty());
            } finally {
                redisson.shutdown();
            }
        }
    }
}
