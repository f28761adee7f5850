package io.duetime.internal.store;

import io.duetime.StoreException;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends one request until it is answered or its time is up. The first answer to any attempt counts. */
final class Call implements Watchdog.Watched {
    private static final long PAUSE_NANOS = Duration.ofMillis(50).toNanos();
    private static final int MAX_PAUSES = 5;

    private final Redis redis;
    private final CompletableFuture<Reply> result = new CompletableFuture<>();
    private final List<CompletableFuture<?>> unanswered = new ArrayList<>(1);
    private volatile Request request;
    private volatile long nextAttemptAt = Ticks.NEVER;
    private boolean hasGivenUp;
    private int failures;
    private int attemptsThatMayHaveRun;
    private @Nullable Throwable lastFailure;

    Call(Redis redis, Request request) {
        this.redis = redis;
        this.request = request;
    }

    CompletableFuture<Reply> start() {
        redis.watchdog().watch(this);
        if (Ticks.now() < request.deadline()) {
            attempt(redis::send);
        }
        return result;
    }

    @Override
    public void check(long now) {
        if (now >= request.deadline()) {
            redis.watchdog().forget(this);
            redis.background().execute(this::timeOut);
        } else if (now >= nextAttemptAt) {
            nextAttemptAt = Ticks.NEVER;
            redis.background().execute(() -> attempt(redis::send));
        }
    }

    private void attempt(Function<Request, CompletableFuture<?>> send) {
        synchronized (this) {
            if (result.isDone() || hasGivenUp) {
                return;
            }
            attemptsThatMayHaveRun++;
        }
        long replicaWait =
                redis.needsReplicas(request) ? redis.settings().replicaTimeout().toNanos() : 0;
        nextAttemptAt = Ticks.after(request.patience()) + replicaWait;
        try {
            Request sent = request;
            CompletableFuture<?> attempt = send.apply(sent);
            synchronized (this) {
                unanswered.add(attempt);
            }
            Futures.onDone(attempt, reply -> onReply(sent, Reply.of(reply)), this::onFailure);
        } catch (RuntimeException e) {
            onFailure(e);
        }
    }

    private void onReply(Request sent, Reply reply) {
        if (reply.isEmpty() && sent.script() != sent.script().general()) {
            synchronized (this) {
                attemptsThatMayHaveRun--;
            }
            request = sent.withoutShortcut();
            attempt(redis::send);
            return;
        }
        result.complete(reply);
        redis.watchdog().forget(this);
        abandonAttempts();
    }

    private void onFailure(Throwable failure) {
        if (result.isDone()) {
            return;
        }
        Fault fault = Fault.of(failure);
        synchronized (this) {
            lastFailure = failure;
            failures++;
            if (fault != Fault.PASSING && fault != Fault.FATAL) {
                attemptsThatMayHaveRun--;
            }
            nextAttemptAt = Ticks.now() + PAUSE_NANOS * Math.min(failures, MAX_PAUSES);
        }
        switch (fault) {
            case NO_SCRIPT -> attempt(redis::sendWithText);
            case LAYOUT -> fail(new LayoutFault(giveUp(), failure));
            case REFUSED -> fail("Redis refused the call", failure);
            case FATAL -> fail("The call to Redis failed", failure);
            case PASSING -> {}
        }
    }

    private void timeOut() {
        Throwable cause;
        synchronized (this) {
            cause = lastFailure;
        }
        fail("Redis did not answer within " + redis.settings().callTimeout().toMillis() + " ms", cause);
    }

    private void fail(String what, @Nullable Throwable cause) {
        if (cause instanceof StoreException own) {
            fail(own);
            return;
        }
        boolean unknown = giveUp();
        String reason = cause == null ? "" : " (" + Fault.describe(cause) + ")";
        String outcome = unknown ? "; the outcome is unknown" : "; nothing was written";
        fail(new StoreException(what + reason + outcome, unknown, cause));
    }

    private void fail(StoreException failure) {
        redis.watchdog().forget(this);
        result.completeExceptionally(failure);
        abandonAttempts();
    }

    /** Allows no further attempt, and tells whether the outcome is unknown. */
    private synchronized boolean giveUp() {
        hasGivenUp = true;
        return request.script().isWrite() && attemptsThatMayHaveRun > 0;
    }

    /** Ends Redisson's own retries. */
    private void abandonAttempts() {
        List<CompletableFuture<?>> attempts;
        synchronized (this) {
            unanswered.removeIf(CompletableFuture::isDone);
            attempts = List.copyOf(unanswered);
        }
        attempts.forEach(attempt -> attempt.cancel(false));
    }
}
