package io.duetime.routedelay.tasks;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RBucket;
import org.springframework.stereotype.Component;

/** The time of the recorded day, which passes fast and is the same in every JVM. */
@Component
public class ReplayClock {
    private final RBucket<Pace> stored;
    private volatile @Nullable Pace pace;

    ReplayClock(SharedState state) {
        stored = state.value("clock", Pace.class);
    }

    /** Lets the times from first to last pass within the duration, from now. */
    public void start(long first, long last, Duration duration) {
        stored.set(new Pace(System.currentTimeMillis(), first, (double) duration.toMillis() / (last - first)));
    }

    public long now() {
        Pace pace = pace();
        return pace.first() + (long) ((System.currentTimeMillis() - pace.startedAtMillis()) / pace.millisPerSecond());
    }

    long millisUntil(long time) {
        Pace pace = pace();
        long due = pace.startedAtMillis() + (long) Math.ceil((time - pace.first()) * pace.millisPerSecond());
        return Math.max(0, due - System.currentTimeMillis());
    }

    private Pace pace() {
        Pace known = pace;
        if (known == null) {
            known = Objects.requireNonNull(stored.get(), "the replay has not started");
            pace = known;
        }
        return known;
    }

    record Pace(long startedAtMillis, long first, double millisPerSecond) {}
}
