package io.duetime.internal.worker;

import io.duetime.internal.support.Ticks;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Calls back no later than the earliest time that it was set to, and maybe earlier than needed. */
final class Alarm {
    private final Loop loop;
    private final Runnable action;
    private @Nullable Future<?> pending;
    private long setTo = Ticks.NEVER;

    Alarm(Loop loop, Runnable action) {
        this.loop = loop;
        this.action = action;
    }

    void noLaterThan(long tick) {
        if (tick < setTo) {
            clear();
            setTo = tick;
            pending = loop.at(tick, () -> {
                setTo = Ticks.NEVER;
                action.run();
            });
        }
    }

    void clear() {
        if (pending != null) {
            pending.cancel(false);
        }
        setTo = Ticks.NEVER;
    }
}
