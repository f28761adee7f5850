package io.duetime.spring.observability;

import io.duetime.Duetime;
import io.duetime.TaskInterceptor;
import io.duetime.spring.DuetimeAutoConfiguration;
import io.duetime.spring.DuetimeRedis;
import io.micrometer.observation.ObservationRegistry;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Adds log context, observations and alerts; with Actuator also metrics and a health indicator. */
@AutoConfiguration(
        after = DuetimeAutoConfiguration.class,
        afterName = {
            "org.springframework.boot.actuate.autoconfigure.metrics.CompositeMeterRegistryAutoConfiguration",
            "org.springframework.boot.micrometer.metrics.autoconfigure.CompositeMeterRegistryAutoConfiguration"
        })
@ConditionalOnBean(Duetime.class)
@EnableConfigurationProperties({MonitorProperties.class, AlertProperties.class})
@Import({MeterConfiguration.class, Boot3HealthConfiguration.class, Boot4HealthConfiguration.class})
public final class DuetimeObservabilityAutoConfiguration {
    DuetimeObservabilityAutoConfiguration() {}

    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE + 100)
    TaskInterceptor duetimeMdcInterceptor() {
        return new MdcInterceptor();
    }

    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE + 200)
    TaskInterceptor duetimeObservationInterceptor(ObjectProvider<ObservationRegistry> registry) {
        return new ObservationInterceptor(registry.getIfUnique(() -> ObservationRegistry.NOOP));
    }

    @Bean
    HealthProbe duetimeHealthProbe(Duetime duetime, MonitorProperties settings) {
        return new HealthProbe(duetime, settings.healthTimeout());
    }

    @Bean
    Sampler duetimeSampler(Duetime duetime, MonitorProperties settings, ObjectProvider<SampleListener> listeners) {
        return new Sampler(
                duetime.admin(), settings.interval(), listeners.stream().toList());
    }

    @Bean
    @ConditionalOnProperty(name = "duetime.alerts.enabled", matchIfMissing = true)
    AlertWatch duetimeAlertWatch(
            Duetime duetime, DuetimeRedis redis, AlertProperties settings, ApplicationEventPublisher events) {
        List<Outbox> outboxes = new ArrayList<>(List.of(new Outbox("listener", events::publishEvent)));
        if (!settings.webhook().url().isBlank()) {
            outboxes.add(new Outbox("webhook", new Webhook(settings.webhook(), Webhook.RETRY_DELAYS)));
        }
        String namespace = duetime.namespace();
        return new AlertWatch(
                namespace, new AlertRules(settings), new AlertLedger(redis.client(), namespace), outboxes);
    }
}
