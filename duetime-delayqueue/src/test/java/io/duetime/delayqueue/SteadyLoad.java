package io.duetime.delayqueue;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Sends numbered messages without a break, through producers that can be exchanged. */
final class SteadyLoad implements AutoCloseable {
    private static final int PER_PHASE = 60;

    interface Producer {
        void send(int id, long delayMillis);
    }

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final ScheduledFuture<?> sending;
    private final AtomicInteger sent = new AtomicInteger();
    private volatile List<Producer> producers;

    SteadyLoad(Producer first) {
        producers = List.of(first);
        sending = timer.scheduleWithFixedDelay(this::sendOne, 0, 3, TimeUnit.MILLISECONDS);
    }

    private void sendOne() {
        int id = sent.get();
        List<Producer> now = producers;
        now.get(id % now.size()).send(id, isLate(id) ? Duration.ofDays(1).toMillis() : id * 37L % 400);
        sent.incrementAndGet();
    }

    /** Switches to these producers, and returns once they have sent a while. */
    void runWith(Producer... next) throws ExecutionException, InterruptedException {
        producers = List.of(next);
        int target = sent.get() + PER_PHASE;
        Fixtures.soon().until(() -> sent.get() >= target || sending.isDone());
        if (sending.isDone()) {
            sending.get();
        }
    }

    List<String> dueSoon() {
        return IntStream.range(0, sent.get())
                .filter(id -> !isLate(id))
                .mapToObj(Integer::toString)
                .toList();
    }

    List<String> dueTomorrow() {
        return IntStream.range(0, sent.get())
                .filter(SteadyLoad::isLate)
                .mapToObj(Integer::toString)
                .toList();
    }

    private static boolean isLate(int id) {
        return id % 5 == 0;
    }

    @Override
    public void close() {
        timer.shutdown();
        Fixtures.soon().until(timer::isTerminated);
    }
}
