package io.duetime.dashboard;

import io.duetime.Duetime;
import io.duetime.PayloadCodec;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.testsupport.SharedRedis;
import io.duetime.testsupport.TestClock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An application with one type of text tasks, which run only when a test says so. */
final class Shop implements AutoCloseable {
    static final String TYPE = "orders/订单 100%";
    static final TaskType<String> ORDERS =
            TaskType.of(TYPE, String.class).codec(PayloadCodec.text()).keepCompleted(Duration.ofDays(1));

    final TestClock clock = new TestClock();
    final Duetime duetime;
    final TaskQueue<String> orders;
    final List<String> handled = new CopyOnWriteArrayList<>();
    private volatile String failure;

    Shop() {
        this(Duetime.builder(SharedRedis.redisson()));
    }

    Shop(Duetime.Builder builder) {
        duetime = builder.namespace(SharedRedis.namespace())
                .testClock(clock)
                .manualRuns()
                .build();
        orders = duetime.queue(ORDERS);
        duetime.worker()
                .name("till")
                .handle(ORDERS, (payload, context) -> handle(payload))
                .start();
        runDue();
    }

    private void handle(String payload) {
        if (failure != null) {
            throw TaskSignal.giveUp("refused", new IllegalStateException(failure));
        }
        handled.add(payload);
    }

    void runDue() {
        duetime.runDue(Duration.ofSeconds(60));
    }

    void runDueAndFail(String error) {
        failure = error;
        runDue();
        failure = null;
    }

    void waiting(String id, String payload) {
        orders.schedule(Task.of(payload).id(id).after(Duration.ofHours(1)));
    }

    /** Lets a task die of this error, and returns its key. */
    String dead(String id, String payload, String error) {
        orders.schedule(Task.of(payload).id(id).header("tenant", payload));
        runDueAndFail(error);
        clock.advance(Duration.ofMillis(1));
        return task(id).deadKey().orElseThrow();
    }

    /** Makes another type, whose index of due times Redis refuses to read. */
    void damage(String type) {
        duetime.queue(TaskType.of(type, String.class)).schedule(Task.of("payload"));
        String pattern = "duetime:" + duetime.namespace() + ":" + type + ":*:due";
        String index = SharedRedis.server().call("KEYS", pattern).texts().get(0);
        SharedRedis.server().call("SET", index, "no sorted set");
    }

    TaskInfo task(String id) {
        return orders.find(id).orElseThrow();
    }

    TypeStats stats() {
        return duetime.admin().stats(TYPE);
    }

    @Override
    public void close() {
        duetime.close();
    }
}
