package io.duetime.jdbc.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.monitor.Alert;
import io.duetime.spring.DuetimeCustomizer;
import io.duetime.spring.observability.DuetimeObservabilityAutoConfiguration;
import io.duetime.testsupport.TestClock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.actuate.health.Status;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.JdbcTemplate;

class ObservabilityTest {
    static class Alerts {
        final List<Alert> heard = new CopyOnWriteArrayList<>();

        @EventListener
        void on(Alert alert) {
            heard.add(alert);
        }
    }

    private final TestClock clock = new TestClock();
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final ApplicationContextRunner runner = Apps.withDatabase()
            .withClassLoader(new FilteredClassLoader("org.springframework.boot.health"))
            .withConfiguration(AutoConfigurations.of(DuetimeObservabilityAutoConfiguration.class))
            .withBean(MeterRegistry.class, () -> registry)
            .withBean(DuetimeCustomizer.class, () -> builder -> builder.testClock(clock));

    @Test
    void metersAndHealthShowTheSizeAndTheOldestRow() {
        runner.run(app -> {
            setOneAside(app);
            Apps.schedule(app, "a");
            clock.advance(Duration.ofSeconds(90));
            Apps.schedule(app, "b");

            assertThat(registry.get("duetime.outbox.waiting").gauge().value()).isEqualTo(2);
            assertThat(registry.get("duetime.outbox.age").timeGauge().value(TimeUnit.SECONDS))
                    .isEqualTo(90);
            assertThat(registry.get("duetime.outbox.set.aside").gauge().value()).isEqualTo(1);
            assertThat(health(app).getStatus()).isEqualTo(Status.UP);
            assertThat(health(app).getDetails().values())
                    .containsExactly(Map.of("waiting", 2L, "oldestAgeSeconds", 90L, "setAside", 1L));
            Apps.relayed(app);
            assertThat(registry.get("duetime.outbox.delivered")
                            .functionCounter()
                            .count())
                    .isEqualTo(2);
        });
    }

    @Test
    void aTableThatCannotBeReadIsDownAndHasNoFigures() {
        runner.run(app -> {
            new JdbcTemplate(app.getBean(DataSource.class)).execute("drop table duetime_outbox");

            assertThat(health(app).getStatus()).isEqualTo(Status.DOWN);
            assertThat(registry.get("duetime.outbox.waiting").gauge().value()).isNaN();
        });
    }

    @Test
    void anAlertNamesRowsThatAreLateOrSetAside() {
        runner.withBean(Alerts.class)
                .withPropertyValues("duetime.monitor.interval=100ms", "duetime.outbox.late-after=30s")
                .run(app -> {
                    List<Alert> heard = app.getBean(Alerts.class).heard;
                    Apps.schedule(app, "late");
                    clock.advance(Duration.ofSeconds(31));
                    await().atMost(Duration.ofSeconds(60)).until(() -> !heard.isEmpty());

                    assertThat(heard.get(0).kind()).isEqualTo("OUTBOX_STUCK");
                    assertThat(heard.get(0).message()).contains("1, the oldest for 31 s");
                });
        runner.withBean(Alerts.class)
                .withPropertyValues("duetime.monitor.interval=100ms")
                .run(app -> {
                    setOneAside(app);

                    await().atMost(Duration.ofSeconds(60))
                            .untilAsserted(() -> assertThat(app.getBean(Alerts.class).heard)
                                    .anyMatch(alert -> alert.message().contains("The row is damaged")));
                });
    }

    @Test
    void theManualAndTheMonitoringFilesNameTheMetersThatExist() {
        runner.run(app -> {
            List<String> scraped =
                    all("(?m)^(duetime_outbox\\w+)\\{duetime_namespace=\"\\w+\",outbox=", registry.scrape());
            for (String file : List.of("grafana-dashboard.json", "prometheus-rules.yml", "prometheus-rules-test.yml")) {
                assertThat(all("(duetime_outbox_\\w+)", Files.readString(Path.of("../monitoring", file))))
                        .isNotEmpty()
                        .isSubsetOf(scraped);
            }
            assertThat(all("\\| `(duetime\\.outbox[\\w.]+)` \\| [a-z]", Files.readString(Path.of("../docs/outbox.md"))))
                    .containsExactlyInAnyOrderElementsOf(registry.getMeters().stream()
                            .map(meter -> meter.getId().getName())
                            .filter(name -> name.startsWith("duetime.outbox"))
                            .toList());
        });
    }

    private static void setOneAside(ApplicationContext app) {
        Apps.schedule(app, "damaged");
        new JdbcTemplate(app.getBean(DataSource.class)).update("update duetime_outbox set content = X'01'");
        Apps.relayed(app);
    }

    private static Health health(ApplicationContext app) {
        return app.getBean("duetimeOutboxHealthIndicator", HealthIndicator.class)
                .health();
    }

    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
