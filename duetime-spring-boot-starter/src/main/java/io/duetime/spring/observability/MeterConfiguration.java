package io.duetime.spring.observability;

import io.duetime.Duetime;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(MeterRegistry.class)
class MeterConfiguration {
    @Bean
    @ConditionalOnBean(MeterRegistry.class)
    RunMeters duetimeRunMeters(MeterRegistry registry, ObjectProvider<Duetime> duetime) {
        return new RunMeters(registry, () -> duetime.getObject().namespace());
    }

    @Bean
    @ConditionalOnBean(MeterRegistry.class)
    ClusterMeters duetimeClusterMeters(MeterRegistry registry, Duetime duetime) {
        return new ClusterMeters(registry, duetime.namespace());
    }
}
