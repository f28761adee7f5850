package io.duetime.test;

import io.duetime.test.redis.RedisProcess;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;

/** What the JUnit and the Spring support share. */
final class TestSettings {
    static final String REDIS_URL = "duetime.test.redis-url";
    static final int RUN_TIMEOUT_SECONDS = 60;

    private TestSettings() {}

    /** With the cheapest append-only file, so that tests are not warned of lost tasks. */
    static RedisProcess startRedis() {
        return RedisProcess.start("--appendonly", "yes", "--appendfsync", "no");
    }

    static Instant realNow() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS);
    }

    static Instant start(String text) {
        try {
            return text.isBlank() ? realNow() : Instant.parse(text.strip());
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "startAt must be a time with an offset, such as 2030-01-31T09:00:00Z, but is \"" + text + "\"", e);
        }
    }

    static Duration runTimeout(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("the run time-out must be positive, but is " + timeout);
        }
        return timeout;
    }
}
