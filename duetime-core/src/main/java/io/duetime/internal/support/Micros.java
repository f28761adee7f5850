package io.duetime.internal.support;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** The store's unit of time. Rounding is upward, so that nothing runs early. */
public final class Micros {
    /** Stands for a time that does not exist or is unknown. */
    public static final long NONE = -1;

    private Micros() {}

    public static long of(Instant time) {
        return time.getEpochSecond() * 1_000_000 + (time.getNano() + 999) / 1000;
    }

    public static long of(Duration duration) {
        return (duration.toNanos() + 999) / 1000;
    }

    public static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    public static Optional<Instant> optionalInstant(long micros) {
        return micros < 0 ? Optional.empty() : Optional.of(instant(micros));
    }

    public static Duration duration(long micros) {
        return Duration.of(micros, ChronoUnit.MICROS);
    }
}
