package io.duetime.jdbc;

import io.duetime.jdbc.internal.Inspection;
import java.time.Duration;
import java.util.Optional;

/** What an outbox's table holds for one namespace. All nodes see the same, except for the obstacle. */
public final class OutboxStats {
    private final Inspection.Counts counts;
    private final Optional<String> obstacle;

    OutboxStats(Inspection.Counts counts, Optional<String> obstacle) {
        this.counts = counts;
        this.obstacle = obstacle.filter(unused -> counts.waiting() > 0);
    }

    /** Returns how many committed rows are on their way to Redis, or there and not yet deleted. */
    public long waiting() {
        return counts.waiting();
    }

    /** Returns the time since the call that wrote the oldest of those, or zero. */
    public Duration oldestAge() {
        return counts.oldestAge();
    }

    /** Returns how many rows wait for an operator, since Redis will never take them as they are. */
    public long setAside() {
        return counts.setAside();
    }

    /** Says why this node has lately had to leave rows waiting. */
    public Optional<String> obstacle() {
        return obstacle;
    }

    @Override
    public String toString() {
        return "OutboxStats[waiting=" + waiting() + ", oldestAge=" + oldestAge() + ", setAside=" + setAside()
                + obstacle.map(reason -> ", obstacle=" + reason).orElse("") + "]";
    }
}
