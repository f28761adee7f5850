package io.duetime.dashboard;

import static io.duetime.dashboard.Browser.eventually;
import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Worker;
import io.duetime.testsupport.RedisServer;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.redisson.api.RedissonClient;

class ShellPageTest extends PageTest {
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
                browser.sees(".banner", "Redis is unavailable", "out of date", "did not answer within 2000 ms");
                assertThat(browser.find(".banner").getText()).doesNotContain("written");
                redis.thaw();
                eventually(() -> assertThat(browser.findAll(".banner")).isEmpty());
            } finally {
                redisson.shutdown();
            }
        }
    }
}
