package io.duetime.internal.store.transport;

import io.duetime.internal.store.records.Layout;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Ticks;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One call of a script, which is safe to send any number of times. The copies that its methods return keep the
 * sequence number, so Redis takes them for the same call.
 *
 * @param time the test clock's, or {@link Micros#NONE} for Redis's own
 * @param deadline the tick at which to give up
 * @param resendAfter how long to wait for a reply before sending it again
 * @param sendsThatMayHaveRun counts the sends of all its copies, except those that are known to have changed nothing
 */
public record Request(
        Script script,
        List<byte[]> arguments,
        byte[] caller,
        long time,
        long sequence,
        long deadline,
        Duration resendAfter,
        AtomicInteger sendsThatMayHaveRun) {
    public static final Duration USUAL_RESEND_AFTER = Duration.ofSeconds(2);

    /** Release 0.1.0 has an {@code @} here, which is how {@code raise.lua} tells its callers from ours. */
    private static final byte CALLER_PREFIX = '#';

    /**
     * Redisson resends a command by itself after its time-out and retry delay, and shows only the last reply. We assume
     * that those two add up to more than this.
     */
    private static final long SOONEST_HIDDEN_RESEND_NANOS =
            Duration.ofMillis(300).toNanos();

    public Request until(long tick) {
        return new Request(script, arguments, caller, time, sequence, tick, resendAfter, sendsThatMayHaveRun);
    }

    public Request resendAfter(Duration wait) {
        return new Request(script, arguments, caller, time, sequence, deadline, wait, sendsThatMayHaveRun);
    }

    public Request to(Script other) {
        return new Request(other, arguments, caller, time, sequence, deadline, resendAfter, sendsThatMayHaveRun);
    }

    public Request onRedisClock() {
        return new Request(
                script, arguments, caller, Micros.NONE, sequence, deadline, resendAfter, sendsThatMayHaveRun);
    }

    /** Call when a reply says that nothing changed. A slow one may answer Redisson's resend, and so proves nothing. */
    public void noteThatSendDidNothing(long sentAt) {
        if (Ticks.now() - sentAt < SOONEST_HIDDEN_RESEND_NANOS) {
            sendsThatMayHaveRun.decrementAndGet();
        }
    }

    /** Tells whether, if the request fails now, its write may have happened all the same. */
    public boolean isOutcomeUnknown() {
        return script.effect() == Script.Effect.WRITE && sendsThatMayHaveRun.get() > 0;
    }

    /** Returns the arguments, after the envelope that {@code call.lua} reads. */
    Object[] encode(Layout layout) {
        byte[] envelope = ByteBuffer.allocate(
                        2 * Double.BYTES + layout.encoded().length + 2 + caller.length + script.actor().length)
                .putDouble((double) time)
                .putDouble((double) sequence)
                .put(layout.encoded())
                .put((byte) (1 + caller.length))
                .put(CALLER_PREFIX)
                .put(caller)
                .put(script.actor())
                .array();
        return Arguments.of(envelope, arguments);
    }
}
