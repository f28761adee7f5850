package io.duetime.internal.worker;

import io.duetime.internal.support.Ticks;

/**
 * Knows since when a partition's turns have been fetching due tasks without getting the last of them. Answers may pass
 * each other, so one that left nothing due counts only once the turns that were in flight beside it are answered too.
 */
final class Fetching {
    private long since = Ticks.NEVER;

    /** When a turn that left nothing due was sent, and when it was answered. The latter is NEVER if none is pending. */
    private long drainSentAt;

    private long drainAnsweredAt = Ticks.NEVER;

    long since() {
        return since;
    }

    void noteTurn(long tasksDueAt) {
        since = Math.min(since, tasksDueAt);
    }

    /** Takes when the oldest turn that is still in flight was sent, or {@link Ticks#NEVER}. */
    void noteAnswer(boolean leftNothing, long sentAt, long now, long oldestInFlight) {
        if (leftNothing && drainAnsweredAt == Ticks.NEVER) {
            drainSentAt = sentAt;
            drainAnsweredAt = now;
        }
        if (drainAnsweredAt < oldestInFlight) {
            since = leftNothing && oldestInFlight == Ticks.NEVER ? Ticks.NEVER : Math.max(since, drainSentAt);
            drainAnsweredAt = Ticks.NEVER;
        }
    }
}
