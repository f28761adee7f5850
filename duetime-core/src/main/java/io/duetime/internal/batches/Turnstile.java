package io.duetime.internal.batches;

import io.duetime.StoreException;
import io.duetime.internal.store.transport.Redis;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Ticks;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets the reviews' calls to one place in Redis through a few at a time, in order. Each call holds a connection, and
 * hundreds of batches can be due at once, so otherwise they would leave none for turns or the application. Thread-safe.
 */
final class Turnstile {
    private static final int CALLS_AT_ONCE = 2;

    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private int underWay;
    private boolean isAdmitting;
    private volatile boolean isRedisAway;

    /**
     * While Redis does not answer, a call whose turn comes after its deadline, which is a tick, fails without being made.
     * While it does, the call is made however late: failing it would throw away the earlier calls of its review.
     */
    <T> CompletableFuture<T> pass(long deadline, Supplier<CompletableFuture<T>> call) {
        CompletableFuture<T> result = new CompletableFuture<>();
        synchronized (this) {
            waiting.add(() -> make(isRedisAway && Ticks.now() >= deadline ? Turnstile::tooLate : call, result));
        }
        admit();
        return result;
    }

    private <T> void make(Supplier<CompletableFuture<T>> call, CompletableFuture<T> result) {
        Futures.onDone(
                Futures.<T>attempt(call).whenComplete((value, failure) -> leave(failure)),
                result::complete,
                result::completeExceptionally);
    }

    private void leave(@Nullable Throwable failure) {
        isRedisAway = failure != null && Redis.isOutage(Futures.unwrap(failure));
        synchronized (this) {
            underWay--;
        }
        admit();
    }

    /** One thread admits at a time, in a loop, so that calls which fail at once do not nest. */
    private void admit() {
        for (Runnable call = next(false); call != null; call = next(true)) {
            call.run();
        }
    }

    private synchronized @Nullable Runnable next(boolean isTheAdmitter) {
        if (isAdmitting && !isTheAdmitter) {
            return null;
        }
        Runnable call = underWay < CALLS_AT_ONCE ? waiting.poll() : null;
        isAdmitting = call != null;
        underWay += isAdmitting ? 1 : 0;
        return call;
    }

    private static <T> CompletableFuture<T> tooLate() {
        return CompletableFuture.failedFuture(new StoreException(
                "Redis did not answer the reviews before this one; nothing was written", false, null));
    }
}
