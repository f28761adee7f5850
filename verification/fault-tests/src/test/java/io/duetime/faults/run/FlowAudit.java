package io.duetime.faults.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.duetime.BatchInfo;
import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.Page;
import io.duetime.RelayStats;
import io.duetime.RunRecord;
import io.duetime.StoreException;
import io.duetime.TaskEvent;
import io.duetime.TaskHistory;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.Worker;
import io.duetime.testsupport.TestClock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Waits for the flows' end, journals what Redis says of them, and lets their retention lapse. */
final class FlowAudit {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration BEYOND_ALL_RETENTION = Duration.ofDays(400);

    /** A worker removes 100 lapsed receipts a minute from each partition, and a storm's many JVMs leave more. */
    private static final int RECEIPT_ROUNDS = 10;

    private final Client client;
    private final Duetime duetime;

    FlowAudit(Client client, Duetime duetime) {
        this.client = client;
        this.duetime = duetime;
    }

    /** Uses no {@code find}, which would move a batch on in the workers' place. */
    void awaitDrained() {
        until(() -> duetime.batches().listUnfinished(null, 1).items().isEmpty());
        for (FlowType flow : FlowType.values()) {
            until(() -> {
                TypeStats stats = duetime.admin().stats(flow.type().name());
                long messages = stats.relay().map(RelayStats::waiting).orElse(0L);
                return stats.waiting() + stats.running() + messages == 0
                        && stats.nextOccurrenceAt().isEmpty();
            });
        }
    }

    /** Journals each batch's counts, and the history of each task that has begun. */
    void record(List<FlowEvent.Begin> begun) {
        String cursor = null;
        do {
            Page<BatchInfo> page = duetime.batches().list(cursor, 100);
            page.items().forEach(batch -> client.journal().add(countsOf(batch)));
            cursor = page.next().orElse(null);
        } while (cursor != null);

        begun.stream().map(FlowEvent.Begin::task).collect(Collectors.toSet()).parallelStream()
                .map(this::historyOf)
                .forEach(client.journal()::add);
    }

    /** Workers on a test clock, far ahead, remove what real ones would remove within minutes or days. */
    void letRetentionLapse(List<? extends TaskType<?>> otherTypes) {
        TestClock clock = new TestClock();
        clock.set(Instant.now().plus(BEYOND_ALL_RETENTION));
        try (Duetime later = client.duetime().testClock(clock).manualRuns().build()) {
            Worker.Builder worker = later.worker();
            Handler<Object> reportsLeftover = (payload, context) ->
                    client.journal().add(new Event.Leftover("task " + context.id() + " of " + context.type()));
            Stream.of(FlowType.values()).forEach(flow -> worker.handle(flow.type(), reportsLeftover));
            Stream.of(JobType.values()).forEach(job -> worker.handle(job.type(), reportsLeftover));
            otherTypes.forEach(type -> worker.handle(type, reportsLeftover));
            worker.start();
            for (int round = 0; round < RECEIPT_ROUNDS; round++) {
                later.runDue(PATIENCE.multipliedBy(10));
                clock.advance(Duration.ofMinutes(1));
            }
        }
    }

    private static FlowEvent.Counts countsOf(BatchInfo batch) {
        return new FlowEvent.Counts(
                batch.id(), batch.state(), batch.total(), batch.completed(), batch.dead(), batch.cancelled());
    }

    private FlowEvent.Recorded historyOf(FlowEvent.TaskKey task) {
        TaskHistory history = duetime.queue(task.type().type()).history(task.id());
        String countedRun = history.latest()
                .flatMap(TaskEvent::run)
                .flatMap(RunRecord::result)
                .map(result -> new String(result, UTF_8))
                .orElse("");
        return new FlowEvent.Recorded(
                task,
                history.events().stream().map(TaskEvent::kind).toList(),
                !history.gaps().isEmpty(),
                countedRun);
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .ignoreException(StoreException.class)
                .until(condition);
    }
}
