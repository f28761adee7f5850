package io.duetime.jdbc.spring;

import io.duetime.jdbc.Outbox;
import java.util.List;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The twin of {@link Boot3OutboxHealth}: Boot 4 moved every health class to another package. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(HealthIndicator.class)
class Boot4OutboxHealth {
    @Bean
    @ConditionalOnEnabledHealthIndicator("duetime-outbox")
    @ConditionalOnMissingBean(name = "duetimeOutboxHealthIndicator")
    HealthIndicator duetimeOutboxHealthIndicator(List<Outbox> outboxes) {
        OutboxProbe probe = new OutboxProbe(outboxes);
        return () -> {
            OutboxProbe.Result result = probe.check();
            return (result.up() ? Health.up() : Health.down())
                    .withDetails(result.details())
                    .build();
        };
    }
}
