package io.duetime.testsupport;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The bandwidth and delay of one direction of a {@link FaultProxy}. Its connections take turns, a small slice each. */
final class Throttle {
    static final long UNLIMITED = Long.MAX_VALUE;

    private static final int SLICES_PER_SECOND = 100;
    private static final long NANOS_PER_SECOND = TimeUnit.SECONDS.toNanos(1);

    private volatile long bytesPerSecond = UNLIMITED;
    private volatile Duration delay = Duration.ZERO;
    private long busyUntil = System.nanoTime();

    void limit(long newBytesPerSecond) {
        bytesPerSecond = newBytesPerSecond;
    }

    void delay(Duration newDelay) {
        delay = newDelay;
    }

    void write(OutputStream to, byte[] bytes, int count) throws IOException, InterruptedException {
        TimeUnit.NANOSECONDS.sleep(delay.toNanos());
        int sent = 0;
        while (sent < count) {
            long rate = bytesPerSecond;
            int slice = (int) Math.min(count - sent, Math.max(1, rate / SLICES_PER_SECOND));
            if (rate != UNLIMITED) {
                TimeUnit.NANOSECONDS.sleep(reserve(slice * NANOS_PER_SECOND / rate));
            }
            to.write(bytes, sent, slice);
            sent += slice;
        }
    }

    /** Books the line for this long after all earlier bookings, and returns how long it is until that ends. */
    private synchronized long reserve(long nanos) {
        long now = System.nanoTime();
        // A sender that overslept may catch up by one slice; otherwise the rate would stay below the limit.
        long idle = now - busyUntil - NANOS_PER_SECOND / SLICES_PER_SECOND;
        busyUntil += Math.max(0, idle) + nanos;
        return busyUntil - now;
    }
}
