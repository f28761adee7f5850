package io.duetime.dashboard;

import static io.duetime.dashboard.Browser.eventually;
import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.Worker;
import io.duetime.testsupport.ClusterTopology;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.SentinelTopology;
import io.duetime.testsupport.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.redisson.api.RedissonClient;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

/** A short tour of the page where Redis is not one server, and behind a host's sign-in. */
class DeploymentPageTest extends PageTest {
    private static Duetime.Builder impatient(RedissonClient redisson) {
        return Duetime.builder(redisson).callTimeout(Duration.ofSeconds(3));
    }

    /** Finds a dead task, replays it, and sees its run and its worker. */
    private void tour(Shop own) {
        own.dead("order-42", "payload", "declined");
        browser.open("#/dead" + OF_TYPE);
        browser.press("tbody", "order-42");
        browser.sees("main", "declined");
        browser.press("main", "Replay");
        browser.sees(".title", "Waiting");
        own.runDue();
        browser.open("#/runs");
        browser.sees("tbody", "order-42", "Completed");
        browser.click("tbody a[href^='#/worker?']");
        browser.sees("main", "Alive", "It holds no task");
    }

    @Test
    void underSentinelItFollowsAFailover() {
        try (SentinelTopology redis = Topology.sentinel()) {
            RedissonClient redisson = redis.newClient();
            try (Served own = new Served(new Shop(Duetime.builder(redisson)), Served.OPEN)) {
                browser.signIn(own.root);
                browser.sees("tbody", TYPE);
                redis.awaitHealthy();
                redis.killMaster(redis.masters().get(0));
                tour(own.shop);
            } finally {
                redisson.shutdown();
            }
        }
    }

    @Test
    void onAClusterWithAMasterAwayItSaysWhatItDoesNotKnow() {
        try (ClusterTopology redis = Topology.cluster()) {
            RedissonClient redisson = redis.newClient();
            try (Served own = new Served(new Shop(impatient(redisson)), Served.OPEN)) {
                browser.signIn(own.root);
                tour(own.shop);

                RedisServer ofRegistry = masterOf(redis, "+registry");
                String near = typeOn(redis, own.shop, "near", ofRegistry::equals);
                String far = typeOn(redis, own.shop, "far", master -> !master.equals(ofRegistry));
                RedisServer away = masterOf(redis, far);
                own.shop.duetime.workers().forEach(Worker::close);
                // No replica may take over, so that the master stays away.
                redis.replicaOf(away).kill();
                away.freeze();
                try {
                    browser.open("#/overview");
                    browser.sees(".notices", "cannot be read", far);
                    browser.sees(".tiles", "≥ ", "without the unreadable types");
                    browser.sees("tbody", near);
                    assertThat(browser.find("tbody").getText()).doesNotContain(far);
                } finally {
                    away.thaw();
                }
                browser.sees("tbody", far);
                eventually(() -> assertThat(browser.findAll(".banner")).isEmpty());
            } finally {
                redisson.shutdown();
            }
        }
    }

    /** Makes types of one partition until one lies on such a master, and returns its name. */
    private static String typeOn(ClusterTopology redis, Shop own, String prefix, Predicate<RedisServer> wanted) {
        for (int i = 100; ; i++) {
            String name = prefix + i;
            own.duetime.queue(TaskType.of(name, String.class).partitions(1)).schedule(Task.of("payload"));
            if (wanted.test(masterOf(redis, name))) {
                return name;
            }
        }
    }

    private static RedisServer masterOf(ClusterTopology redis, String nameInKey) {
        return redis.masters().stream()
                .filter(master -> !master.call("KEYS", "duetime:*:" + nameInKey + ":*")
                        .texts()
                        .isEmpty())
                .findFirst()
                .orElseThrow();
    }

    @Test
    void behindSpringSecurityWithAContextPath() {
        try (Host host = new Host(
                shop,
                List.of(SpringSecurityTest.Users.class, FormLogin.class),
                "server.servlet.context-path=/shop",
                "duetime.dashboard.enabled=true",
                "duetime.dashboard.auth=spring-security")) {
            browser.driver.get(host.origin + "/shop/duetime/");
            browser.type("#username", "operator");
            browser.type("#password", "password" + Keys.ENTER);
            browser.sees("h1", "Overview");
            tour(shop);

            browser.driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
            browser.sees("main", "You are signed out");
        }
    }

    static class FormLogin {
        @Bean
        SecurityFilterChain security(HttpSecurity http) throws Exception {
            return http.authorizeHttpRequests(requests -> requests.anyRequest().hasRole("OPS"))
                    .formLogin(Customizer.withDefaults())
                    .build();
        }
    }
}
