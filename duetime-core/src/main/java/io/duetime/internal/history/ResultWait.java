package io.duetime.internal.history;

import io.duetime.DeadReason;
import io.duetime.NoResultException;
import io.duetime.NoResultException.Reason;
import io.duetime.RunRecord;
import io.duetime.TaskEvent;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.transport.Redis;
import io.duetime.internal.support.Futures;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Waits for the end of an id's latest task. It polls, since a message per task would flood the shared wake channels. */
final class ResultWait {
    private static final long FIRST_PAUSE_MILLIS = 5;
    private static final long LONGEST_PAUSE_MILLIS = 500;

    private final Store store;
    private final String task;
    private final Supplier<CompletableFuture<Timeline>> read;
    private final CompletableFuture<byte[]> result = new CompletableFuture<>();

    // Only one poll is under way at a time, and each starts the next.
    private long pauseMillis = FIRST_PAUSE_MILLIS;
    private boolean wasUnfinished;
    private @Nullable StoredEvent lastSeen;

    /** {@code task} names the task in messages. */
    ResultWait(Store store, String task, Supplier<CompletableFuture<Timeline>> read) {
        this.store = store;
        this.task = task;
        this.read = read;
    }

    /** Polls until the returned future is done, by whatever cause. */
    CompletableFuture<byte[]> start(Duration timeout) {
        poll();
        return result.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void poll() {
        if (!result.isDone()) {
            Futures.onDone(
                    Futures.<Timeline>attempt(read).thenAccept(this::look), done -> pollLater(), this::onFailure);
        }
    }

    private void pollLater() {
        if (!result.isDone()) {
            long pause = pauseMillis;
            pauseMillis = Math.min(pause * 3 / 2, LONGEST_PAUSE_MILLIS);
            CompletableFuture.delayedExecutor(pause, TimeUnit.MILLISECONDS, store.background())
                    .execute(this::poll);
        }
    }

    private void onFailure(Throwable failure) {
        if (store.redis().isClosed()) {
            result.completeExceptionally(none(Reason.CLOSED, "was awaited by an instance that has been closed"));
        } else if (Redis.isOutage(failure)) {
            pollLater();
        } else {
            result.completeExceptionally(failure);
        }
    }

    private void look(Timeline timeline) {
        StoredHistories.requireKept(timeline, task);
        Optional<StoredEvent> ending = wasUnfinished ? newEnding(timeline.recorded()) : timeline.ending();
        if (ending.isPresent()) {
            result.complete(resultOf(ending.get()));
        } else if (timeline.isUnfinished()) {
            wasUnfinished = true;
            lastSeen = timeline.recorded().stream()
                    .reduce((earlier, later) -> later)
                    .orElse(null);
        } else if (wasUnfinished || !timeline.recorded().isEmpty()) {
            throw none(Reason.NOT_RECORDED, "has ended, but its history does not say how");
        } else {
            throw none(
                    Reason.UNKNOWN_ID,
                    "is unknown"
                            + timeline.droppedUntil()
                                    .map(time -> "; history up to " + time + " has been dropped")
                                    .orElse(""));
        }
    }

    /** Returns the first ending since the last poll, other than that of a task which a successor has replaced. */
    private Optional<StoredEvent> newEnding(List<StoredEvent> events) {
        long seen = lastSeen != null && continues(events, lastSeen) ? lastSeen.number() : 0;
        return IntStream.range(0, events.size())
                .filter(at -> at + 1 == events.size() || !events.get(at + 1).isSuccessor())
                .mapToObj(events::get)
                .filter(event -> event.number() > seen && event.isEnding())
                .findFirst();
    }

    /** A timeline that was erased or dropped since begins again with number 1. */
    private static boolean continues(List<StoredEvent> events, StoredEvent seen) {
        return events.stream()
                .filter(event -> event.number() >= seen.number())
                .findFirst()
                .filter(event -> event.number() > seen.number()
                        || (event.kind() == seen.kind() && event.at().equals(seen.at())))
                .isPresent();
    }

    private byte[] resultOf(StoredEvent ending) {
        if (ending.kind() == TaskEvent.Kind.CANCELLED) {
            throw none(Reason.CANCELLED, "was cancelled");
        } else if (ending.deadReason().equals(Optional.of(DeadReason.EXPIRED))) {
            throw none(Reason.EXPIRED, "expired before it could start");
        } else if (ending.kind() == TaskEvent.Kind.DEAD) {
            throw none(
                    Reason.DEAD,
                    "is dead" + ending.error().map(error -> ": " + error).orElse(""));
        }
        RunRecord run = ending.run().orElseThrow(() -> none(Reason.NOT_RECORDED, "completed just as history began"));
        return run.result()
                .orElseThrow(() -> run.cuts().stream()
                        .filter(cut -> cut != RunRecord.Cut.LOG_SHORTENED)
                        .findFirst()
                        .map(cut -> none(Reason.RESULT_DROPPED, "completed, but its result was not kept: " + cut))
                        .orElseGet(() -> none(Reason.NONE_SET, "completed with no result")));
    }

    private NoResultException none(Reason reason, String what) {
        return new NoResultException(task + " " + what, reason);
    }
}
