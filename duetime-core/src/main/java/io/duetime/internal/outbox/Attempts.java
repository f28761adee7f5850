package io.duetime.internal.outbox;

import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a target that is slow or failing from holding up the others. A target is a type that is being opened, or a
 * partition. Each has one attempt at a time, and a pause after one that failed. Thread-safe.
 */
final class Attempts {
    private static final Logger log = LoggerFactory.getLogger(Courier.class);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);
    private static final Duration OBSTACLE_SHOWN_FOR = Duration.ofMinutes(1);

    private record Failure(int count, long nextAttemptAt) {}

    private record Obstacle(Object target, String reason, long shownUntil) {}

    private final Runnable onUnblocked;
    private final Set<Object> underWay = new HashSet<>();
    private final Set<Object> leftBehind = new HashSet<>();
    private final Map<Object, Failure> failures = new HashMap<>();
    private @Nullable Obstacle obstacle;

    Attempts(Runnable onUnblocked) {
        this.onUnblocked = onUnblocked;
    }

    /**
     * Starts an attempt if the target is ready for one, or if the caller insists.
     *
     * @return its result if that is worth waiting for, which it is not while the target is failing
     */
    <T> Optional<CompletableFuture<T>> start(Object target, boolean insist, Supplier<CompletableFuture<T>> attempt) {
        Failure failure;
        synchronized (this) {
            failure = failures.get(target);
            if (!insist && (underWay.contains(target) || (failure != null && Ticks.now() < failure.nextAttemptAt()))) {
                return Optional.empty();
            }
            underWay.add(target);
        }
        CompletableFuture<T> result = Futures.attempt(attempt).whenComplete((value, cause) -> end(target, cause));
        return insist || failure == null ? Optional.of(result) : Optional.empty();
    }

    /** Call when a pass goes on without the target's rows. The listener hears of it once the target has answered. */
    void leaveBehind(Object target) {
        synchronized (this) {
            if (underWay.contains(target) || failures.containsKey(target)) {
                leftBehind.add(target);
                return;
            }
        }
        onUnblocked.run();
    }

    /** Notes why rows of this target cannot go, and logs it unless that was done lately. */
    synchronized void report(Object target, String reason) {
        if (obstacle().isEmpty()) {
            log.warn("Outbox rows stay in their table for now: {}", reason);
        }
        obstacle = new Obstacle(target, reason, Ticks.after(OBSTACLE_SHOWN_FOR));
    }

    synchronized Optional<String> obstacle() {
        return Optional.ofNullable(obstacle)
                .filter(last -> Ticks.now() < last.shownUntil())
                .map(Obstacle::reason);
    }

    private void end(Object target, @Nullable Throwable cause) {
        if (cause != null) {
            noteFailure(target, cause);
        } else if (noteSuccess(target)) {
            onUnblocked.run();
        }
    }

    private synchronized void noteFailure(Object target, Throwable cause) {
        underWay.remove(target);
        Failure last = failures.get(target);
        int count = last == null ? 1 : last.count() + 1;
        long pause = Math.min(FIRST_PAUSE.toNanos() << Math.min(count - 1, 10), LONGEST_PAUSE.toNanos());
        failures.put(target, new Failure(count, Ticks.now() + pause));
        report(target, target + ": " + Futures.unwrap(cause).getMessage());
    }

    /** Tells whether a pass has left rows of this target behind. */
    private synchronized boolean noteSuccess(Object target) {
        underWay.remove(target);
        if (failures.remove(target) != null) {
            log.info("Outbox rows reach {} again", target);
        }
        if (obstacle != null && obstacle.target().equals(target)) {
            obstacle = null;
        }
        return leftBehind.remove(target);
    }
}
