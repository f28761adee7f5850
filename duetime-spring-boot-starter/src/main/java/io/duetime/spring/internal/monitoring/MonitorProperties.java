package io.duetime.spring.internal.monitoring;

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
public record MonitorProperties(
        @DefaultValue("10s") Duration interval,
        @DefaultValue("2s") Duration healthTimeout) {
    public MonitorProperties {
        Durations.check("duetime.monitor.interval", interval);
        Durations.check("duetime.monitor.health-timeout", healthTimeout);
    }
}
