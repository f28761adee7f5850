package io.duetime.internal.worker;

import io.duetime.internal.store.turns.Turns;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One turn, from its first send until its answer is dealt with. It is sent again until there is one. */
final class TurnInFlight {
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(250);

    /** An Error may lose the news that the answer has come, so we also look for it this often. */
    private static final Duration LOOK_INTERVAL = Duration.ofSeconds(1);

    /** A turn reserves the slots that it asked for. If it takes this long, they go to other partitions. */
    private static final long RESERVATION_NANOS = Duration.ofMillis(500).toNanos();

    private final int track;
    private final int slots;
    private final Turns.Ask ask;
    private final Supplier<CompletableFuture<Turns.Answer>> send;
    private final Leases.Reported reported;
    private final long sentAt;
    private final Duration giveUpAfter;
    private @Nullable CompletableFuture<Turns.Answer> answer;
    private long nextSendAt;
    private int claimsTaken;

    /** A send that has neither succeeded nor failed within {@code giveUpAfter} was lost to an Error. */
    TurnInFlight(
            int track,
            int slots,
            Turns.Ask ask,
            Supplier<CompletableFuture<Turns.Answer>> send,
            Leases.Reported reported,
            long sentAt,
            Duration giveUpAfter) {
        this.track = track;
        this.slots = slots;
        this.ask = ask;
        this.send = send;
        this.reported = reported;
        this.sentAt = sentAt;
        this.giveUpAfter = giveUpAfter;
    }

    int track() {
        return track;
    }

    Turns.Ask ask() {
        return ask;
    }

    int reservedSlots(long now) {
        return now - sentAt < RESERVATION_NANOS ? slots : 0;
    }

    Leases.Reported reported() {
        return reported;
    }

    long sentAt() {
        return sentAt;
    }

    long lookAt(long now) {
        long time = Math.min(nextSendAt, now + LOOK_INTERVAL.toNanos());
        return reservedSlots(now) > 0 ? Math.min(time, sentAt + RESERVATION_NANOS) : time;
    }

    /** Sends the turn if that is due, and returns the future of that send. */
    @Nullable
    CompletableFuture<?> sendIfDue(long now) {
        if (now < nextSendAt || (answer != null && answer.isDone())) {
            return null;
        }
        answer = null;
        nextSendAt = now + PAUSE_AFTER_FAILURE.toNanos();
        answer = send.get();
        nextSendAt = now + giveUpAfter.toNanos();
        return answer;
    }

    /** Returns the answer if it has come. If the send has failed, passes on why and plans the next one. */
    Turns.@Nullable Answer answer(Consumer<Throwable> onFailure) {
        if (answer == null || !answer.isDone()) {
            return null;
        }
        Throwable failure = Futures.failureOf(answer);
        if (failure == null) {
            return answer.join();
        }
        nextSendAt = Ticks.after(PAUSE_AFTER_FAILURE);
        answer = null;
        onFailure.accept(failure);
        return null;
    }

    /** Passes on each claim at most once. If an Error hits while one is being started, its lease is left to run out. */
    void forEachNewClaim(Turns.Answer of, Consumer<Turns.Claim> start) {
        while (claimsTaken < of.claims().size()) {
            start.accept(of.claims().get(claimsTaken++));
        }
    }
}
