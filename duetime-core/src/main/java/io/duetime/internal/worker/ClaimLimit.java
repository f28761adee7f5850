package io.duetime.internal.worker;

import io.duetime.internal.store.turns.Turns;
import io.duetime.internal.support.Ticks;
import java.time.Duration;

/**
 * How many tasks one turn may claim, so that its reply gets through a slow link or a small output buffer. A reply that
 * does not arrive in time halves the limit, and prompt ones double it again.
 */
final class ClaimLimit {
    /** When not even one task gets through, we leave the partition's tasks to other workers for this long. */
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private final long leaseNanos;
    private final long promptNanos;
    private int limit = Turns.MAX_ITEMS;
    private boolean waitsLonger;
    private boolean isRecovering;
    private long growsFrom;
    private long pausedUntil;
    private volatile long isTooSlowUntil;

    ClaimLimit(Duration lease, Duration resendAfter) {
        this.leaseNanos = lease.toNanos();
        this.promptNanos = resendAfter.toNanos() / 3;
    }

    Turns.Ask ask(int slots, boolean takesSuspect, long now) {
        int allowed = now < pausedUntil ? 0 : Math.min(slots, limit);
        return new Turns.Ask(allowed, takesSuspect, waitsLonger && allowed > 0);
    }

    /** Tells whether a reply has failed to get through, and no prompt one has come a lease or more after that. */
    boolean isRecovering() {
        return isRecovering;
    }

    /** Returns the tick before which turns claim nothing. */
    long pausedUntil() {
        return pausedUntil;
    }

    /** Tells whether a single task has lately failed to get through. May be called from any thread. */
    boolean isLinkTooSlow() {
        return Ticks.now() < isTooSlowUntil;
    }

    void learnFrom(Turns.Ask ask, Turns.Answer answer, long sentAt, long now) {
        int claims = answer.claims().size();
        if (claims > 0 && answer.claims().get(0).isWithheld()) {
            if (ask.waitsLonger()) {
                pausedUntil = now + PAUSE.toNanos();
                isTooSlowUntil = pausedUntil + leaseNanos;
            }
            waitsLonger = claims == 1;
            isRecovering = true;
            limit = Math.min(limit, Math.max(1, claims / 2));
            growsFrom = now + leaseNanos;
        } else if (claims > 0 && now >= growsFrom && now - sentAt < promptNanos) {
            waitsLonger = false;
            isRecovering = false;
            limit = Math.min(Math.max(limit, 2 * claims), Turns.MAX_ITEMS);
        }
    }
}
