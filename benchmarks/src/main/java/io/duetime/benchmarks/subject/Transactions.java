package io.duetime.benchmarks.subject;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Map;

/** The steps of a {@link TransactionalSubject}. */
public final class Transactions {
    private static final long STRAGGLER_MILLIS = 60_000;

    private Transactions() {}

    public static Map<String, Step> steps() {
        return Map.of(
                "commit", (subject, request) -> commit((TransactionalSubject) subject, request),
                "paceCommits", (subject, request) -> pace((TransactionalSubject) subject, request));
    }

    private static Map<String, Object> commit(TransactionalSubject subject, JsonNode request) throws Exception {
        int count = request.path("count").asInt();
        Ledger ledger = begin(subject, count);
        long start = System.nanoTime();
        Producers.dueAtOnce(subject, ledger, count, TransactionalSubject.WRITERS);
        long end = System.nanoTime();
        long endMicros = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
        subject.awaitRelay();
        long relayNanos = System.nanoTime() - end;
        long lastStart =
                Arrays.stream(ledger.awaitStarts(STRAGGLER_MILLIS)).max().orElseThrow();
        checkOrders(subject, count);
        return Map.of("nanos", end - start, "relayNanos", relayNanos, "lastStartMicros", lastStart - endMicros);
    }

    private static Map<String, Object> pace(TransactionalSubject subject, JsonNode request) throws Exception {
        int count = request.path("count").asInt();
        int delayMillis = request.path("delayMillis").asInt();
        if (delayMillis == 0) {
            subject.executeImmediately();
        }
        Ledger ledger = begin(subject, count);
        Producers.paced(subject, ledger, count, request.path("perSecond").asInt(), () -> delayMillis);
        long[] micros = ledger.awaitLateness(STRAGGLER_MILLIS);
        checkOrders(subject, count);
        return Map.of("micros", micros);
    }

    /** Starts the workers, and rolls back a task that the ledger does not expect: if it runs, the step fails. */
    private static Ledger begin(TransactionalSubject subject, int count) throws Exception {
        Ledger ledger = new Ledger(count);
        subject.startWorkers(ledger);
        SampleTask rolledBack = SampleTask.tracked(count, System.currentTimeMillis());
        subject.orders().rollBack(transaction -> subject.scheduleIn(transaction, rolledBack));
        return ledger;
    }

    private static void checkOrders(TransactionalSubject subject, int count) throws SQLException {
        long rows = subject.orders().count();
        if (rows != count) {
            throw new IllegalStateException(count + " tasks ran, but " + rows + " orders were committed");
        }
    }
}
