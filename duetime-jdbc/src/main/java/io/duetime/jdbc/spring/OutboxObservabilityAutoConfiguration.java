package io.duetime.jdbc.spring;

import io.duetime.jdbc.Outbox;
import io.duetime.jdbc.OutboxAlert;
import io.duetime.jdbc.OutboxMeters;
import io.duetime.monitor.AlertCheck;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Adds the alert for all {@link Outbox} beans; with Actuator also their meters and a health indicator. */
@AutoConfiguration(after = OutboxAutoConfiguration.class)
@ConditionalOnBean(Outbox.class)
@EnableConfigurationProperties(OutboxProperties.class)
@Import({Boot3OutboxHealth.class, Boot4OutboxHealth.class})
public final class OutboxObservabilityAutoConfiguration {
    OutboxObservabilityAutoConfiguration() {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(AlertCheck.class)
    static class Alert {
        @Bean
        AlertCheck duetimeOutboxAlert(List<Outbox> outboxes, OutboxProperties properties) {
            return OutboxAlert.of(outboxes, properties.lateAfter());
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterRegistry.class)
    static class Meters {
        /** Not a MeterBinder: the registry would need the outboxes, whose Duetime needs the registry. */
        @Bean
        SmartInitializingSingleton duetimeOutboxMeters(List<Outbox> outboxes, ObjectProvider<MeterRegistry> registry) {
            return () -> registry.ifUnique(
                    found -> outboxes.forEach(outbox -> OutboxMeters.of(outbox).bindTo(found)));
        }
    }
}
