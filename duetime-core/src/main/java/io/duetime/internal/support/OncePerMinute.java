package io.duetime.internal.support;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps a warning that may come a thousand times in one outage from flooding the log. Thread-safe. */
public final class OncePerMinute {
    private final AtomicLong nextAt = new AtomicLong();

    /** Returns true at the first call, and then again once a minute has passed. */
    public boolean mayWarn() {
        long due = nextAt.get();
        return Ticks.now() >= due && nextAt.compareAndSet(due, Ticks.after(Duration.ofMinutes(1)));
    }
}
