package io.duetime.benchmarks.subject;

import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The handler of every measurement: it notes when each tracked task first ran, and does nothing else. */
public final class Ledger implements Consumer<String> {
    private final long[] dueMillis;
    private final AtomicLongArray ranMicros;
    private final AtomicInteger ran = new AtomicInteger();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile @Nullable String stray;

    public Ledger(int count) {
        dueMillis = new long[count];
        ranMicros = new AtomicLongArray(count);
    }

    /** Makes the task with this index. */
    public SampleTask expect(int index, long due) {
        dueMillis[index] = due;
        return SampleTask.tracked(index, due);
    }

    @Override
    public void accept(String payload) {
        Instant now = Instant.now();
        int index = SampleTask.indexOf(payload);
        if (index < 0 || index >= dueMillis.length) {
            stray = payload;
            ended.countDown();
        } else if (ranMicros.compareAndSet(index, 0, now.getEpochSecond() * 1_000_000 + now.getNano() / 1000)
                && ran.incrementAndGet() == dueMillis.length) {
            ended.countDown();
        }
    }

    /** Waits until all tasks have run or the time is up, and returns how many have. A repeat counts once. */
    public long awaitRuns(long millis) throws InterruptedException {
        ended.await(millis, TimeUnit.MILLISECONDS);
        if (stray != null) {
            throw new IllegalStateException("a task ran that was not due or has a damaged payload: " + stray);
        }
        return ran.get();
    }

    /** Waits for all tasks, and returns how many microseconds after its due time each one started. */
    public long[] awaitLateness(long millis) throws InterruptedException {
        long[] micros = awaitStarts(millis);
        Arrays.setAll(micros, index -> micros[index] - dueMillis[index] * 1000);
        return micros;
    }

    /** Waits for all tasks, and returns when each one started, in microseconds. */
    long[] awaitStarts(long millis) throws InterruptedException {
        long count = awaitRuns(millis);
        if (count < dueMillis.length) {
            throw new IllegalStateException("only " + count + " of " + dueMillis.length + " tasks ran in time");
        }
        return IntStream.range(0, dueMillis.length).mapToLong(ranMicros::get).toArray();
    }

    long lastDueMillis() {
        return Arrays.stream(dueMillis).max().orElse(0);
    }
}
