package io.duetime.internal.worker;

import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Work in Java that a partition needs now and then, such as firing its schedules. Each turn's answer says when it is
 * next due. Any worker of the type may do it, so the work must be safe when several do it at once.
 */
final class Chore {
    private static final Logger log = LoggerFactory.getLogger(Chore.class);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(250);

    /** Work that has not ended by then was lost to an Error, and may start again. */
    private static final Duration LONGEST_RUN = Duration.ofMinutes(1);

    private final char waitKind;
    private final String description;
    private final Supplier<CompletableFuture<?>> work;
    private final int mostAtOnce;

    /** Per start that has not ended, the tick at which we give it up. */
    private final IdentityHashMap<CompletableFuture<?>, Long> running = new IdentityHashMap<>(1);

    private long notBefore;

    /**
     * Describes a chore.
     *
     * @param waitKind the letter under which a turn's answer has its wait
     * @param description completes "Worker w cannot ..."
     */
    Chore(char waitKind, String description, Supplier<CompletableFuture<?>> work) {
        this(waitKind, description, 1, work);
    }

    /** For work that may wait for another master, and so must be able to start again meanwhile. */
    Chore(char waitKind, String description, int mostAtOnce, Supplier<CompletableFuture<?>> work) {
        this.mostAtOnce = mostAtOnce;
        this.waitKind = waitKind;
        this.description = description;
        this.work = work;
    }

    char waitKind() {
        return waitKind;
    }

    boolean isRunning() {
        return countRunning() > 0;
    }

    boolean mayStart() {
        return countRunning() < mostAtOnce;
    }

    /** Returns the tick before which it must not start, since it has just failed. */
    long notBefore() {
        return notBefore;
    }

    /** An Error may have lost the message that the work has ended, so we allow it to start again. */
    void repair() {
        running.clear();
    }

    /** Calls back on the loop when the work has ended, however it did. */
    void start(Loop loop, String worker, Runnable afterwards) {
        CompletableFuture<?> done = Futures.attempt(work);
        running.put(done, Ticks.after(LONGEST_RUN));
        loop.after(done, () -> {
            Throwable failure = Futures.failureOf(done);
            boolean isNews = failure != null && notBefore == 0;
            running.remove(done);
            notBefore = failure == null ? 0 : Ticks.after(PAUSE_AFTER_FAILURE);
            afterwards.run();
            if (isNews) {
                log.warn("Worker {} cannot {}, and keeps trying", worker, description, failure);
            }
        });
    }

    private int countRunning() {
        if (!running.isEmpty()) {
            running.values().removeIf(until -> until <= Ticks.now());
        }
        return running.size();
    }
}
