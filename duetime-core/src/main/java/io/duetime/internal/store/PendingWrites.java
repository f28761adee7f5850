package io.duetime.internal.store;

import io.duetime.StoreException;
import io.duetime.internal.store.transport.Redis;
import io.duetime.internal.support.EventLoops;
import io.duetime.internal.support.Futures;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Bounds the memory of a type's asynchronous writes, by making their callers wait for room. */
public final class PendingWrites {
    private static final int MAX_BYTES = 32 << 20;
    private static final int OVERHEAD_BYTES = 600;

    private final Semaphore room = new Semaphore(MAX_BYTES, true);
    private final Duration timeout;
    private final Callbacks callbacks;

    PendingWrites(Redis redis) {
        this.timeout = redis.settings().callTimeout();
        this.callbacks = new Callbacks(redis.callbackThreads(), redis.watchdog());
    }

    /** Starts the write once there is room for it. The application may attach any callback to the result. */
    public <T> CompletableFuture<T> admit(int bytes, Supplier<CompletableFuture<T>> write) {
        int cost = bytes + OVERHEAD_BYTES;
        if (callbacks.isOverrun()) {
            return refuse("The callbacks of earlier asynchronous writes of this type are blocked");
        } else if (!room.tryAcquire(cost)) {
            // Waiting on an I/O thread would hold up the replies that make room.
            if (EventLoops.isCurrentThread()) {
                return refuse(
                        "Too many writes are waiting for Redis, and Redisson's I/O thread must not wait for them");
            } else if (!reserve(cost, timeout)) {
                return refuse("Too many writes are waiting for Redis");
            }
        }
        return handOver(Futures.attempt(write), cost);
    }

    /** Returns a future that completes as this one does, but on a thread where the application's callbacks may block. */
    public <T> CompletableFuture<T> handOver(CompletableFuture<T> own) {
        return handOver(own, 0);
    }

    private <T> CompletableFuture<T> handOver(CompletableFuture<T> written, int cost) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Runnable completion = () -> passOn(written, result);
        // If an Error keeps the completion from a callback thread, it runs on this one rather than never.
        var unused = written.handle((value, failure) -> {
                    room.release(cost);
                    callbacks.add(completion);
                    return true;
                })
                .exceptionally(error -> {
                    completion.run();
                    return false;
                });
        return result;
    }

    void awaitEmpty() {
        if (reserve(MAX_BYTES, timeout.plusSeconds(1))) {
            room.release(MAX_BYTES);
        }
    }

    /** Unlike a chained stage, this gives the application the failure itself, with no wrapper around it. */
    private static <T> void passOn(CompletableFuture<T> written, CompletableFuture<T> result) {
        Throwable failure = Futures.failureOf(written);
        if (failure == null) {
            result.complete(written.join());
        } else {
            result.completeExceptionally(failure);
        }
    }

    private static <T> CompletableFuture<T> refuse(String reason) {
        return CompletableFuture.failedFuture(new StoreException(reason + "; nothing was written", false, null));
    }

    private boolean reserve(int bytes, Duration limit) {
        try {
            return room.tryAcquire(bytes) || room.tryAcquire(bytes, limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
