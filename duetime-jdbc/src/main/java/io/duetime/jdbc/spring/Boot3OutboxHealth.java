package io.duetime.jdbc.spring;

import io.duetime.jdbc.Outbox;
import java.util.List;
import org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
@ConditionalOnClass({HealthIndicator.class, ConditionalOnEnabledHealthIndicator.class})
class Boot3OutboxHealth {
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
