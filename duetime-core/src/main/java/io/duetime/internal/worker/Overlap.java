package io.duetime.internal.worker;

import io.duetime.internal.store.turns.Turns;
import io.duetime.internal.support.Ticks;
import java.time.Duration;

/**
 * Decides when a worker sends a turn to a partition although earlier ones are unanswered. Each turn costs Redis as much
 * as about ten tasks do, so it must gain something: either a slot would sit out much of a network's round trip, or
 * Redis would idle while the worker deals with an answer.
 */
final class Overlap {
    private static final int MAX_TURNS = 16;

    /** A slot waits for an answer that is expected sooner than this. On loopback most are. */
    private static final long WORTHWHILE_WAIT_NANOS = Duration.ofNanos(150_000).toNanos();

    /** A turn for this many slots is worth its cost at any distance. */
    private static final int FULL_TURN = 32;

    /** An answer this late means trouble, which more turns would add to. */
    private static final long OVERDUE_NANOS = Duration.ofMillis(100).toNanos();

    private static final long MEMORY_NANOS = Duration.ofSeconds(10).toNanos();

    private final int backlogShare;
    private long shortest = Ticks.NEVER;
    private long shortestBefore = Ticks.NEVER;
    private long forgetAt;

    Overlap(long slots) {
        backlogShare = slots >= 2 * FULL_TURN ? (int) Math.min(slots / 2, Turns.MAX_ITEMS) : Integer.MAX_VALUE;
    }

    /** Under a backlog a turn asks for half of many slots, so that Redis fills one half while the other half runs. */
    int backlogShare() {
        return backlogShare;
    }

    void noteRoundTrip(long sentAt, long now) {
        if (now >= forgetAt) {
            shortestBefore = shortest;
            shortest = Ticks.NEVER;
            forgetAt = now + MEMORY_NANOS;
        }
        shortest = Math.min(shortest, now - sentAt);
    }

    /**
     * Returns the tick from which another turn may go, or {@link Ticks#NEVER} if it must wait for an answer. The
     * shortest recent round trip stands for the network. So when Redis is busy, and answers later, turns stop overlapping.
     *
     * @param slotsForBacklog the free slots if tasks are known to be due, and else 0
     */
    long nextTurnAt(int turns, long oldestSentAt, long newestSentAt, int slotsForBacklog, long now) {
        long roundTrip = Math.min(shortest, shortestBefore);
        if (turns == MAX_TURNS || roundTrip == Ticks.NEVER || now - oldestSentAt > roundTrip + OVERDUE_NANOS) {
            return Ticks.NEVER;
        } else if (slotsForBacklog >= backlogShare && turns == 1) {
            return now;
        }
        long spaced = Math.max(now, newestSentAt + roundTrip / MAX_TURNS);
        return oldestSentAt + roundTrip - spaced >= WORTHWHILE_WAIT_NANOS ? spaced : Ticks.NEVER;
    }
}
