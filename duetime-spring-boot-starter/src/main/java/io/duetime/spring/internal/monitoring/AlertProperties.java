package io.duetime.spring.internal.monitoring;

import io.duetime.monitor.Monitor;
import java.time.Duration;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Settings of alerts. Give all instances of a namespace the same ones.
 *
 * @param enabled whether this instance looks for alerts
 * @param lateAfter how long a task or schedule may be overdue before an alert
 * @param lateAfterByType the same for single types, by name
 * @param coolDown the least time between two alerts of one kind and type
 * @param calendarNotice how long before a work calendar runs out of dates its alert begins
 */
@ConfigurationProperties(value = "duetime.alerts", ignoreUnknownFields = false)
public record AlertProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("1m") Duration lateAfter,
        @DefaultValue Map<String, Duration> lateAfterByType,
        @DefaultValue("15m") Duration coolDown,
        @DefaultValue("30d") Duration calendarNotice,
        @DefaultValue Webhook webhook) {

    public AlertProperties {
        Durations.check("duetime.alerts.late-after", lateAfter);
        lateAfterByType.forEach((type, limit) -> Durations.check("duetime.alerts.late-after-by-type." + type, limit));
        Durations.check("duetime.alerts.cool-down", coolDown);
        Durations.check("duetime.alerts.calendar-notice", calendarNotice);
    }

    public void applyTo(Monitor.Builder monitor) {
        monitor.alerts(enabled).lateAfter(lateAfter).coolDown(coolDown).calendarNotice(calendarNotice);
        lateAfterByType.forEach(monitor::lateAfter);
        if (enabled && !webhook.url().isBlank()) {
            monitor.webhook(webhook.toWebhook());
        }
    }

    /**
     * Where alerts are posted.
     *
     * @param url the http or https address to which alerts are posted
     * @param format the body that the receiver expects: json, slack, dingtalk, wecom, feishu or alertmanager
     * @param secret the secret with which messages to DingTalk or Feishu are signed
     * @param headers further request headers, such as Authorization
     * @param timeout how long one try may take
     */
    public record Webhook(
            @DefaultValue("") String url,
            @DefaultValue("json") String format,
            @DefaultValue("") String secret,
            @DefaultValue Map<String, String> headers,
            @DefaultValue("5s") Duration timeout) {
        public Webhook {
            Durations.check("duetime.alerts.webhook.timeout", timeout);
        }

        @SuppressWarnings(
                "UnusedException") // Boot reports the innermost cause, which would lack the property's prefix.
        public io.duetime.monitor.Webhook toWebhook() {
            try {
                var webhook = io.duetime.monitor.Webhook.of(format, url).timeout(timeout);
                for (Map.Entry<String, String> header : headers.entrySet()) {
                    webhook = webhook.header(header.getKey(), header.getValue());
                }
                return secret.isBlank() ? webhook : webhook.secret(secret);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("duetime.alerts." + e.getMessage());
            }
        }
    }
}
