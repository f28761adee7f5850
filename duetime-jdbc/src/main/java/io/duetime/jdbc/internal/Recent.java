package io.duetime.jdbc.internal;

import io.duetime.DuetimeException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The latest answer of a query that may be slow or hang, for gauges and health checks. Callers share one query at a
 * time, and wait only briefly for it.
 */
public final class Recent<T> {
    private static final Duration FRESH_FOR = Duration.ofSeconds(1);
    private static final Duration WAIT = Duration.ofSeconds(2);

    private final Supplier<T> query;
    private @Nullable CompletableFuture<T> latest;
    private long askedAt;

    public Recent(Supplier<T> query) {
        this.query = query;
    }

    /** Throws {@link DuetimeException} if the query failed, or has taken too long. */
    public T get() {
        CompletableFuture<T> answer;
        long waitNanos;
        synchronized (this) {
            if (latest == null || (latest.isDone() && System.nanoTime() - askedAt > FRESH_FOR.toNanos())) {
                askedAt = System.nanoTime();
                latest = CompletableFuture.supplyAsync(query, Recent::onNewThread);
            }
            answer = latest;
            waitNanos = askedAt + WAIT.toNanos() - System.nanoTime();
        }
        try {
            return answer.get(waitNanos, TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw new DuetimeException(String.valueOf(e.getCause()), e.getCause());
        } catch (TimeoutException e) {
            throw new DuetimeException("The database did not answer within " + WAIT.toMillis() + " ms", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DuetimeException("Interrupted while waiting for the database", e);
        }
    }

    private static void onNewThread(Runnable work) {
        Thread thread = new Thread(work, "duetime-outbox-stats");
        thread.setDaemon(true);
        thread.start();
    }
}
