package io.duetime.spring.observability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.testsupport.Clients;
import io.duetime.testsupport.FaultProxy;
import io.duetime.testsupport.SharedRedis;
import io.duetime.testsupport.TestClock;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.redisson.api.RedissonClient;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.actuate.health.Status;
import org.springframework.context.ApplicationContext;

/** On Boot 3. scripts/install-check.sh asks the endpoint of a running application on both Boot lines. */
class HealthTest {
    @Test
    void followsRedis() {
        try (FaultProxy proxy = FaultProxy.to(SharedRedis.server().port())) {
            RedissonClient redisson = Clients.connect(proxy.address());
            Apps.on(redisson, SharedRedis.namespace())
                    .withPropertyValues("duetime.monitor.health-timeout=300ms")
                    .run(app -> {
                        awaitStatus(app, Status.UP);

                        proxy.freeze();
                        Health health = health(app);
                        proxy.thaw();

                        assertThat(health.getStatus()).isEqualTo(Status.DOWN);
                        assertThat(health.getDetails()).containsEntry("redis", "no answer within 300 ms");
                        awaitStatus(app, Status.UP);
                    });
            redisson.shutdown();
        }
    }

    @Test
    void followsAStalledWorker() {
        Apps.on(SharedRedis.redisson(), SharedRedis.namespace())
                .withPropertyValues("duetime.worker.manual-runs=false")
                .run(app -> {
                    try (var stuck = new StuckHandler(app.getBean(Duetime.class))) {
                        await().until(() -> health(app).getDetails().containsKey("stalled"));
                        assertThat(health(app).getStatus()).isEqualTo(Status.DOWN);
                    }
                    awaitStatus(app, Status.UP);
                });
    }

    @Test
    void canBeTurnedOff() {
        Apps.at(new TestClock())
                .withPropertyValues("management.health.duetime.enabled=false")
                .run(app -> assertThat(app).doesNotHaveBean(HealthIndicator.class));
    }

    private static void awaitStatus(ApplicationContext app, Status status) {
        await().atMost(Duration.ofSeconds(30))
                .until(() -> health(app).getStatus().equals(status));
    }

    private static Health health(ApplicationContext app) {
        return app.getBean("duetimeHealthIndicator", HealthIndicator.class).health();
    }
}
