package io.duetime.spring.observability;

import static io.duetime.spring.observability.Apps.MAIL;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskSignal;
import io.duetime.monitor.Alert;
import io.duetime.monitor.AlertCheck;
import io.duetime.spring.DuetimeCustomizer;
import io.duetime.spring.Recurring;
import io.duetime.spring.TaskHandler;
import io.duetime.spring.internal.monitoring.HealthProbe;
import io.duetime.testsupport.LeastAcl;
import io.duetime.testsupport.TestClock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.springframework.context.event.EventListener;

class LeastAclTest {
    static class Mailer {
        final BlockingQueue<Alert> alerts = new LinkedBlockingQueue<>();

        @TaskHandler("mail")
        void send(String text) {
            throw TaskSignal.giveUp("no address");
        }

        @Recurring(name = "digest", cron = "0 0 * * * *")
        void digest() {}

        @EventListener
        void onAlert(Alert alert) {
            alerts.add(alert);
        }
    }

    @Test
    void anApplicationRunsAlertsAndMeasuresUnderIt() {
        TestClock clock = new TestClock();
        MeterRegistry registry = new SimpleMeterRegistry();
        Inbox inbox = new Inbox();
        Mailer mailer = new Mailer();
        try (LeastAcl redis = LeastAcl.start()) {
            Apps.on(redis.client(), "shop")
                    .withBean(DuetimeCustomizer.class, () -> builder -> builder.testClock(clock))
                    .withBean(MeterRegistry.class, () -> registry)
                    .withBean(Inbox.class, () -> inbox)
                    .withBean(Mailer.class, () -> mailer)
                    .withBean(AlertCheck.class, () -> AlertCheck.of("OWN", "billing", () -> Optional.of("wrong")))
                    .withPropertyValues("duetime.monitor.health-timeout=1m")
                    .run(app -> {
                        app.getBean(Duetime.class).queue(MAIL).schedule(Task.of("hello"));
                        Apps.runDue(app);
                        Apps.sample(app);

                        assertThat(inbox.next().kind()).isEqualTo(DuetimeAlert.Kind.DEAD_TASKS);
                        assertThat(List.of(mailer.alerts.take(), mailer.alerts.take()))
                                .map(Alert::kind)
                                .containsExactlyInAnyOrder("DEAD_TASKS", "OWN");
                        assertThat(registry.get("duetime.schedules")
                                        .tag("type", "digest")
                                        .gauge()
                                        .value())
                                .isEqualTo(1);
                        assertThat(app.getBean(HealthProbe.class).check().up()).isTrue();
                    });

            assertThat(inbox.all()).as("DuetimeAlert has no kind for the check").isEmpty();
            assertThat(redis.denied()).isEmpty();
        }
    }
}
