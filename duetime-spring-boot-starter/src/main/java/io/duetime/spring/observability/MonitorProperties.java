package io.duetime.spring.observability;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Settings of metrics, alerts and health.
 *
 * @param interval how often this instance reads the counts for metrics and alerts
 * @param healthTimeout how long a health check waits for Redis
 */
@ConfigurationProperties(value = "duetime.monitor", ignoreUnknownFields = false)
record MonitorProperties(
        @DefaultValue("10s") Duration interval,
        @DefaultValue("2s") Duration healthTimeout) {
    MonitorProperties {
        Durations.check("duetime.monitor.interval", interval);
        Durations.check("duetime.monitor.health-timeout", healthTimeout);
    }
}
