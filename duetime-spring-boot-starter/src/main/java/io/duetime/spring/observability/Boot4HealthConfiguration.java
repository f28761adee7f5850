package io.duetime.spring.observability;

import io.duetime.spring.internal.monitoring.HealthProbe;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The twin of {@link Boot3HealthConfiguration}: Boot 4 moved every health class to another package. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(HealthIndicator.class)
class Boot4HealthConfiguration {
    @Bean
    @ConditionalOnEnabledHealthIndicator("duetime")
    @ConditionalOnMissingBean(name = "duetimeHealthIndicator")
    HealthIndicator duetimeHealthIndicator(HealthProbe probe) {
        return () -> {
            HealthProbe.Result result = probe.check();
            return (result.up() ? Health.up() : Health.down())
                    .withDetails(result.details())
                    .build();
        };
    }
}
