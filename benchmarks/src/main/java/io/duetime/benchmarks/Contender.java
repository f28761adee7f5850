package io.duetime.benchmarks;

import io.duetime.benchmarks.systems.DelayedQueueSubject;
import io.duetime.benchmarks.systems.DuetimeSubject;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** The measured systems, and how their processes start. */
enum Contender {
    DUETIME("Duetime"),
    RDELAYEDQUEUE("RDelayedQueue"),
    BULLMQ("BullMQ"),
    DB_SCHEDULER("db-scheduler"),
    RQUEUE("Rqueue");

    private final String label;

    Contender(String label) {
        this.label = label;
    }

    static Contender named(String name) {
        return Arrays.stream(values())
                .filter(contender -> contender.label.equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "Unknown system '" + name + "': choose from " + Arrays.toString(values())));
    }

    List<String> command(int heapMegabytes) {
        return switch (this) {
            case DUETIME -> Programs.java(".", DuetimeSubject.class.getName(), heapMegabytes);
            case RDELAYEDQUEUE -> Programs.java(".", DelayedQueueSubject.class.getName(), heapMegabytes);
            case BULLMQ ->
                List.of(
                        "node",
                        "--expose-gc",
                        "--max-semi-space-size=64",
                        Programs.BENCHMARKS.resolve("bullmq/subject.js").toString());
            case DB_SCHEDULER ->
                Programs.java("db-scheduler", "io.duetime.benchmarks.dbscheduler.DbSchedulerSubject", heapMegabytes);
            case RQUEUE -> Programs.java("rqueue", "io.duetime.benchmarks.rqueue.RqueueSubject", heapMegabytes);
        };
    }

    Server startServer() throws IOException, InterruptedException {
        return this == DB_SCHEDULER ? PostgresServer.start() : new RedisServer();
    }

    @Override
    public String toString() {
        return label;
    }
}
