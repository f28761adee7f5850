package io.duetime.dashboard;

import io.duetime.HandlerOptions;
import io.duetime.RetryPolicy;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.dashboard.internal.api.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/** A shop's type with groups and history. Each of its tasks fails once, and then completes with a result. */
final class Chronicled {
    static final String TYPE = "refunds";

    final TaskQueue<String> queue;
    private final Shop shop;

    Chronicled(Shop shop) {
        this(shop, TaskType.of(TYPE, String.class).fairGroups());
    }

    private Chronicled(Shop shop, TaskType<String> base) {
        this.shop = shop;
        TaskType<String> type = base.keepHistory(Duration.ofDays(7));
        queue = shop.duetime.queue(type);
        HandlerOptions once = HandlerOptions.defaults().retry(RetryPolicy.delays(Duration.ofMinutes(1)));
        shop.duetime
                .worker()
                .handle(type, once, (payload, context) -> {
                    context.log("asking the bank for {}", payload);
                    context.progress(context.attempt(), 2);
                    if (context.attempt() == 1) {
                        throw new IOException("no answer about " + payload);
                    }
                    context.result("refunded " + payload);
                })
                .start();
        shop.runDue();
    }

    void complete(Task<String> task) {
        queue.schedule(task);
        runTwice();
    }

    /** Completes a task in such a type without groups, and returns the fields that name it. */
    static Map<String, Object> completed(Shop shop, String payload) {
        new Chronicled(shop, TaskType.of(TYPE, String.class))
                .complete(Task.of(payload).id("refund"));
        return Map.of("type", TYPE, "id", "refund");
    }

    /** Tells whether a route reads or erases an id's history. */
    static boolean concerns(Route route) {
        return route.path().matches("/api/tasks/(history|result|erase-history)");
    }

    void runTwice() {
        shop.runDue();
        shop.clock.advance(Duration.ofMinutes(2));
        shop.runDue();
    }
}
