package io.duetime.internal.store;

import io.duetime.StoreException;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Ticks;
import io.duetime.internal.support.Unique;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Sends a partition's writes in order, one call at a time. Writes that arrive meanwhile share the next call, so a lone
 * caller never waits and one receipt is enough to make a resend harmless.
 */
final class WriteLane implements Watchdog.Watched {
    /** Lets a call that times out report its own cause first. */
    private static final long SLACK_NANOS = Duration.ofMillis(100).toNanos();

    /** A shortcut declines a caller that has been quiet for a minute, and that costs a round trip. */
    private static final Duration SHORTCUT_WINDOW = Duration.ofSeconds(30);

    private final Partition partition;
    private final Redis redis;
    private final byte[] caller = Bytes.of(Unique.id());
    private final Deque<Write> queued = new ArrayDeque<>();
    private final List<Write> inFlight = new ArrayList<>();
    private long shortcutsUntil;

    WriteLane(Partition partition, Redis redis) {
        this.partition = partition;
        this.redis = redis;
    }

    /** Returns a verdict per item. */
    CompletableFuture<byte[]> submit(Script script, List<Item> items, long deadline) {
        Write write = new Write(script, items, deadline);
        Request request;
        synchronized (this) {
            queued.add(write);
            redis.watchdog().watch(this);
            request = inFlight.isEmpty() ? nextRequest() : null;
        }
        send(request);
        return write.result;
    }

    @Override
    public void check(long now) {
        List<Runnable> failures = new ArrayList<>();
        synchronized (this) {
            while (!queued.isEmpty() && queued.peek().deadline + SLACK_NANOS < now) {
                Write write = queued.remove();
                failures.add(() -> write.fail(timedOut(false)));
            }
            for (Write write : inFlight) {
                if (write.deadline + SLACK_NANOS < now && !write.result.isDone()) {
                    failures.add(() -> write.fail(timedOut(true)));
                }
            }
            if (inFlight.isEmpty()) {
                redis.watchdog().forget(this);
            }
        }
        failures.forEach(Runnable::run);
    }

    private @Nullable Request nextRequest() {
        if (queued.isEmpty()) {
            return null;
        }
        Script first = queued.peek().script;
        Script script = first.general();
        Batch batch = new Batch(script);
        long deadline = 0;
        while (!queued.isEmpty() && queued.peek().script.general() == script) {
            Write write = queued.peek();
            int end = write.answered;
            while (end < write.items.size() && batch.add(write.items.get(end))) {
                end++;
            }
            write.inFlight = end - write.answered;
            if (write.inFlight > 0) {
                inFlight.add(queued.remove());
                deadline = Math.max(deadline, write.deadline);
            }
            // A full Redis admits a put by its first item, so one caller's must not decide for another's.
            if (end < write.items.size() || script == Script.PUT_SCHEDULE) {
                break;
            }
        }
        boolean mayShortcut = inFlight.size() == 1 && redis.settings().replicas() == 0 && Ticks.now() < shortcutsUntil;
        return partition.request(
                mayShortcut ? first : script, caller, batch.arguments(), deadline, Request.USUAL_PATIENCE);
    }

    private void send(@Nullable Request request) {
        if (request != null) {
            Futures.onDone(partition.change(request), reply -> onVerdicts(reply.bytes(0)), this::onFailure);
        }
    }

    private void onVerdicts(byte[] verdicts) {
        List<Write> answered = new ArrayList<>();
        Request next;
        synchronized (this) {
            Deque<Write> unsent = new ArrayDeque<>();
            int at = 0;
            for (Write write : inFlight) {
                int count = Math.min(write.inFlight, verdicts.length - at);
                System.arraycopy(verdicts, at, write.verdicts, write.answered, count);
                write.answered += count;
                at += count;
                if (write.isAnswered()) {
                    answered.add(write);
                } else if (!write.result.isDone()) {
                    write.deadline = redis.deadline();
                    unsent.push(write);
                }
            }
            inFlight.clear();
            putBack(unsent);
            shortcutsUntil = Ticks.after(SHORTCUT_WINDOW);
            next = nextRequest();
        }
        send(next);
        answered.forEach(write -> write.result.complete(write.verdicts));
    }

    /** A bulk that filled the whole call takes turns with the callers behind it. */
    private void putBack(Deque<Write> unsent) {
        for (Write write : unsent) {
            if (write.items.size() > 1 && unsent.size() == 1) {
                queued.addLast(write);
            } else {
                queued.addFirst(write);
            }
        }
    }

    private void onFailure(Throwable failure) {
        List<Write> failed;
        Request next;
        synchronized (this) {
            failed = List.copyOf(inFlight);
            inFlight.clear();
            next = nextRequest();
        }
        failed.forEach(write -> write.fail(failure));
        // A call can fail at once, and a long queue must not become a deep stack.
        redis.background().execute(() -> send(next));
    }

    private StoreException timedOut(boolean wasSent) {
        return new StoreException(
                "Redis did not answer for " + partition + " within "
                        + redis.settings().callTimeout().toMillis() + " ms; "
                        + (wasSent ? "the outcome is unknown" : "nothing was written"),
                wasSent,
                null);
    }
}
