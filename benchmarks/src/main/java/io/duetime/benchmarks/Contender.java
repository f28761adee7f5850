package io.duetime.benchmarks;

import io.duetime.benchmarks.systems.BarePool;
import io.duetime.benchmarks.systems.DelayedQueueSubject;
import io.duetime.benchmarks.systems.DuetimeSubject;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The measured systems, and how their processes start. */
enum Contender {
    DUETIME("Duetime"),
    EARLIER("earlier Duetime"),
    RDELAYEDQUEUE("RDelayedQueue"),
    BULLMQ("BullMQ"),
    DB_SCHEDULER("db-scheduler"),
    RQUEUE("Rqueue"),
    BARE_POOL("bare pool");

    private final String label;

    Contender(String label) {
        this.label = label;
    }

    /** Returns those that {@code --systems} chooses from. */
    static List<Contender> usual() {
        return Arrays.stream(values())
                .filter(contender -> contender != EARLIER && contender != BARE_POOL)
                .toList();
    }

    static Contender named(String name) {
        return usual().stream()
                .filter(contender -> contender.label.equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("Unknown system '" + name + "': choose from " + usual()));
    }

    List<String> command(int heapMegabytes, @Nullable EarlierBuild earlier) {
        return switch (this) {
            case DUETIME -> Programs.java(".", DuetimeSubject.class.getName(), heapMegabytes);
            case EARLIER ->
                Programs.javaOn(
                        Objects.requireNonNull(earlier).replaceCoreIn(Programs.classesAndLibraries(".")),
                        DuetimeSubject.class.getName(),
                        heapMegabytes);
            case RDELAYEDQUEUE -> Programs.java(".", DelayedQueueSubject.class.getName(), heapMegabytes);
            case BARE_POOL -> Programs.java(".", BarePool.class.getName(), heapMegabytes);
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
