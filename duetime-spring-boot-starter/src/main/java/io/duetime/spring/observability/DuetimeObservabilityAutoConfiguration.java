package io.duetime.spring.observability;

import io.duetime.Duetime;
import io.duetime.TaskInterceptor;
import io.duetime.monitor.AlertCheck;
import io.duetime.monitor.Meters;
import io.duetime.monitor.Monitor;
import io.duetime.spring.DuetimeAutoConfiguration;
import io.duetime.spring.DuetimeRedis;
import io.duetime.spring.internal.monitoring.AlertProperties;
import io.duetime.spring.internal.monitoring.HealthProbe;
import io.duetime.spring.internal.monitoring.MonitorProperties;
import io.micrometer.observation.ObservationRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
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
@Import({MeterConfiguration.class, Boot3HealthConfiguration.class, Boot4HealthConfiguration.class})
public final class DuetimeObservabilityAutoConfiguration {
    DuetimeObservabilityAutoConfiguration() {}

    /** Not on the public class, for the same reason as in {@link DuetimeAutoConfiguration}: Javadoc would crash. */
    @Configuration(proxyBeanMethods = false)
    @EnableConfigurationProperties({MonitorProperties.class, AlertProperties.class})
    static class Properties {}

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
    MonitorLifecycle duetimeMonitor(
            Duetime duetime,
            DuetimeRedis redis,
            MonitorProperties settings,
            AlertProperties alerts,
            ObjectProvider<Meters> meters,
            ObjectProvider<AlertCheck> checks,
            ApplicationEventPublisher events) {
        Monitor.Builder monitor = Monitor.builder(duetime, redis.client())
                .interval(settings.interval())
                .logger(DuetimeAlert.class.getName());
        alerts.applyTo(monitor);
        meters.ifUnique(monitor::meters);
        checks.orderedStream().forEach(monitor::check);
        AlertEvents.publish(monitor, events);
        return new MonitorLifecycle(monitor);
    }
}
