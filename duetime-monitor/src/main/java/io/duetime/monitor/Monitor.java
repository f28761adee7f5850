package io.duetime.monitor;

import io.duetime.Duetime;
import io.duetime.monitor.internal.alerts.AlertLedger;
import io.duetime.monitor.internal.alerts.AlertSink;
import io.duetime.monitor.internal.alerts.AlertWatch;
import io.duetime.monitor.internal.alerts.CalendarQuestions;
import io.duetime.monitor.internal.alerts.Courier;
import io.duetime.monitor.internal.alerts.Questions;
import io.duetime.monitor.internal.rules.CalendarRules;
import io.duetime.monitor.internal.rules.Patience;
import io.duetime.monitor.internal.rules.TypeRule;
import io.duetime.monitor.internal.rules.TypeRules;
import io.duetime.monitor.internal.sample.SampleListener;
import io.duetime.monitor.internal.sample.Sampler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RedissonClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the state of a namespace at an interval, raises alerts and feeds meters. Run one in each instance: they agree
 * through Redis on which of them announces an alert.
 */
public final class Monitor implements AutoCloseable {
    private final Sampler sampler;
    private final List<AlertSink> sinks;

    private Monitor(Sampler sampler, List<AlertSink> sinks) {
        this.sampler = sampler;
        this.sinks = sinks;
    }

    /** Begins a monitor. The client is the one that {@code duetime} was built on; both stay the caller's to close. */
    public static Builder builder(Duetime duetime, RedissonClient redisson) {
        return new Builder(duetime, redisson);
    }

    /** Takes a sample on this thread, as a test may want to. Listeners and webhooks hear of it on their own threads. */
    public void sampleNow() {
        sampler.sample();
    }

    /** Stops sampling, and gives each listener and webhook up to 2 s for the alerts that it has not yet taken. */
    @Override
    public void close() {
        sampler.close();
        sinks.forEach(AlertSink::close);
    }

    /** Settings of a {@link Monitor}. Give all instances of a namespace the same ones, since any of them may announce. */
    public static final class Builder {
        private final Duetime duetime;
        private final RedissonClient redisson;
        private final Map<String, Duration> lateAfterByType = new HashMap<>();
        private final List<Consumer<Alert>> listeners = new ArrayList<>();
        private final List<Webhook> webhooks = new ArrayList<>();
        private final List<AlertCheck> checks = new ArrayList<>();
        private Duration interval = Duration.ofSeconds(10);
        private Duration lateAfter = Duration.ofMinutes(1);
        private Duration coolDown = Duration.ofMinutes(15);
        private Duration calendarNotice = Duration.ofDays(30);
        private Logger log = LoggerFactory.getLogger(Alert.class);
        private boolean alerts = true;
        private @Nullable Meters meters;

        private Builder(Duetime duetime, RedissonClient redisson) {
            this.duetime = Objects.requireNonNull(duetime, "duetime");
            this.redisson = Objects.requireNonNull(redisson, "redisson");
        }

        /** Sets the time between two samples. Default: 10 s. */
        public Builder interval(Duration interval) {
            this.interval = Durations.check("interval", interval);
            return this;
        }

        /** Sets how long a task or schedule may be overdue before an alert. Default: 1 min. */
        public Builder lateAfter(Duration limit) {
            lateAfter = Durations.check("lateAfter", limit);
            return this;
        }

        /** Like {@link #lateAfter(Duration)}, for one type. */
        public Builder lateAfter(String type, Duration limit) {
            lateAfterByType.put(type, Durations.check("lateAfter of " + type, limit));
            return this;
        }

        /** Sets the least time between two alerts of one kind and subject. Default: 15 min. */
        public Builder coolDown(Duration coolDown) {
            this.coolDown = Durations.check("coolDown", coolDown);
            return this;
        }

        /** Sets how long before a work calendar runs out of dates its alert begins. Default: 30 days. */
        public Builder calendarNotice(Duration notice) {
            calendarNotice = Durations.check("calendarNotice", notice);
            return this;
        }

        /** Adds a listener. It gets the alerts that this instance announces, in order, on a thread of its own. */
        public Builder listener(Consumer<Alert> listener) {
            listeners.add(Objects.requireNonNull(listener, "listener"));
            return this;
        }

        /** Adds a webhook. */
        public Builder webhook(Webhook webhook) {
            webhooks.add(Objects.requireNonNull(webhook, "webhook"));
            return this;
        }

        /** Adds an alert to the built-in ones. */
        public Builder check(AlertCheck check) {
            // Two that share a state in Redis would resolve each other's alerts.
            if (typeRules().stream().anyMatch(rule -> rule.kind().equals(check.kind()))
                    || List.of(CalendarRules.MISSING, CalendarRules.ENDING).contains(check.kind())
                    || checks.stream()
                            .anyMatch(other -> other.kind().equals(check.kind())
                                    && other.subject().equals(check.subject()))) {
                throw new IllegalArgumentException(
                        "there already is an alert " + check.kind() + " for " + check.subject());
            }
            checks.add(check);
            return this;
        }

        /** Sets the logger to which alerts are written. Default: {@code io.duetime.monitor.Alert}. */
        public Builder logger(String name) {
            log = LoggerFactory.getLogger(name);
            return this;
        }

        /** Sets whether this instance looks for alerts. Default: true. */
        public Builder alerts(boolean enabled) {
            alerts = enabled;
            return this;
        }

        /** Feeds these meters from each sample. */
        public Builder meters(Meters meters) {
            this.meters = Objects.requireNonNull(meters, "meters");
            return this;
        }

        /** Starts a monitor, whose threads do not keep the JVM alive. It does not wait for Redis. */
        public Monitor start() {
            List<SampleListener> readers = new ArrayList<>();
            List<AlertSink> sinks = new ArrayList<>();
            if (meters != null) {
                readers.add(meters.cluster(duetime.namespace()));
            }
            if (alerts) {
                listeners.forEach(listener -> sinks.add(new Courier("listener", new AlertListener(listener))));
                webhooks.forEach(webhook -> sinks.add(webhook.open(interval)));
                readers.add(new AlertWatch(
                        new AlertLedger(redisson, duetime.namespace()), coolDown, log, questions(), sinks));
            }
            Sampler sampler = new Sampler(duetime, readers);
            sampler.start(interval);
            return new Monitor(sampler, sinks);
        }

        private List<TypeRule> typeRules() {
            return TypeRules.all(new Patience(lateAfter, Map.copyOf(lateAfterByType)), duetime.admin());
        }

        private List<Questions> questions() {
            List<AlertCheck> own = List.copyOf(checks);
            Questions calendars = new CalendarQuestions(new CalendarRules(calendarNotice));
            return List.of(Questions.ofEachType(typeRules()), calendars, sample -> {
                // If nothing could be read, Redis is away and could not store an answer either.
                if (own.isEmpty() || (sample.types().isEmpty() && !sample.isComplete())) {
                    return List.of();
                }
                Instant now = duetime.admin().now();
                return own.stream().map(check -> check.askAt(now)).toList();
            });
        }
    }
}
