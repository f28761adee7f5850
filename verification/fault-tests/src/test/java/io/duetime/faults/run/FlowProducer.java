package io.duetime.faults.run;

import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.StoreException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;

/** Submits and cancels batches, and puts sharded schedules. It repeats a batch's calls until they are answered. */
final class FlowProducer {
    static final String CALENDAR = "every-day";
    static final String SCHEDULE = "-sharded-";
    static final int MEMBERS_PER_ROUND = 16;

    private static final int ROUNDS_PER_SCHEDULE = 3;
    private static final int OCCURRENCES = 2;
    private static final int SHARDS = 4;

    private final Duetime duetime;
    private final Journal journal;
    private int rounds;

    FlowProducer(Duetime duetime, Journal journal) {
        this.duetime = duetime;
        this.journal = journal;
    }

    /** The name must be this producer's own. */
    void round(String name, Random random) {
        BatchDraft batch = new BatchDraft(
                name + "-batch-" + rounds + "-" + random.nextInt(1_000), 1 + random.nextInt(2 * MEMBERS_PER_ROUND));
        submit(batch);
        if (batch.isToBeCancelled()) {
            journal.add(new FlowEvent.CancelBatch(batch.id()));
            untilAnswered(() -> duetime.batches().cancel(batch.id()));
        }
        if (random.nextInt(4) == 0) {
            submit(batch);
        }
        if (rounds++ % ROUNDS_PER_SCHEDULE == 0) {
            putShardedSchedule(name + SCHEDULE + rounds, random.nextBoolean());
        }
    }

    void submit(BatchDraft batch) {
        submit(batch, () -> {});
    }

    void submit(BatchDraft batch, Runnable beforeLastMember) {
        untilAnswered(() -> {
            journal.add(new FlowEvent.Submit(batch.id(), batch.membersInTheEnd()));
            batch.on(duetime, beforeLastMember).submit();
        });
    }

    private void putShardedSchedule(String name, boolean isOnCalendar) {
        // Far enough ahead that it is in the future by a stepped clock too.
        Instant first = Instant.now().plus(ClockStep.SIZE).plusMillis(1_300).truncatedTo(ChronoUnit.SECONDS);
        Recurrence everySecond = Recurrence.cron("* * * * * *", ZoneOffset.UTC)
                .startingAt(first)
                .endingAt(first.plusSeconds(OCCURRENCES - 1))
                .catchUp(OCCURRENCES)
                .overlap(Recurrence.Overlap.ALLOW);
        Schedule<Piece> schedule = Schedule.of(
                        name,
                        isOnCalendar ? everySecond.onWorkdays(CALENDAR) : everySecond,
                        new Piece(name, "shard", 150, Piece.Act.FOLLOW))
                .shards(SHARDS)
                .then(FlowType.FINAL_STEP.type(), Piece.plain(name, Piece.THEN));
        boolean isConfirmed = true;
        try {
            duetime.queue(FlowType.SHARD.type()).schedules().putAll(List.of(schedule));
        } catch (StoreException e) {
            isConfirmed = false;
        }
        for (int i = 0; i < OCCURRENCES; i++) {
            Instant instant = first.plusSeconds(i);
            boolean isOwed = isConfirmed && Instant.now().plus(ClockStep.SIZE).isBefore(instant);
            journal.add(new FlowEvent.Occurrence(Job.occurrenceId(name, instant), SHARDS, isOwed));
        }
    }

    private static void untilAnswered(Runnable call) {
        await().atMost(Duration.ofMinutes(2))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .ignoreExceptionsInstanceOf(StoreException.class)
                .until(() -> {
                    call.run();
                    return true;
                });
    }
}
