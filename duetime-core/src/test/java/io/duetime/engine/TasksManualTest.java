package io.duetime.engine;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.RetryPolicy;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.Worker;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.SharedRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.redisson.api.RedissonClient;

/** Runs the samples of docs/tasks.md, and holds its table of defaults against the real ones. */
class TasksManualTest {
    // sample: tasks-type
    record CloseOrder(long orderId) {}

    static final TaskType<CloseOrder> CLOSE = TaskType.of("close-order", CloseOrder.class);
    // end sample

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final List<String> done = new CopyOnWriteArrayList<>();

    @Test
    void scheduleAndWork() {
        RedissonClient redisson = SharedRedis.redisson();
        // sample: tasks-start
        Duetime duetime = Duetime.builder(redisson).namespace("shop").build();
        TaskQueue<CloseOrder> orders = duetime.queue(CLOSE);

        orders.schedule(Task.of(new CloseOrder(42)).id("order-42").after(Duration.ofMinutes(30)));
        orders.reschedule("order-42", Duration.ZERO);

        Worker worker = duetime.worker()
                .handle(CLOSE, HandlerOptions.defaults().concurrency(32), (order, context) -> close(order))
                .start();
        // end sample
        fixture.closing(duetime).runDue(PATIENCE);

        assertThat(done).containsExactly("closed 42");
        assertThat(worker.stallReason()).isEmpty();
    }

    @Test
    void stepsAndLimits() {
        // sample: tasks-options
        HandlerOptions options = HandlerOptions.defaults()
                .retry(RetryPolicy.delays(Duration.ofSeconds(10), Duration.ofMinutes(5)))
                .limits(Limits.none().rate(100, Duration.ofSeconds(1)).concurrency(5));
        // end sample
        // sample: tasks-steps
        Handler<CloseOrder> handler = (order, context) -> {
            String refund = context.once("refund", String.class, () -> refund(order, context.idempotencyKey()));
            context.once("mail", () -> mail(refund));
        };
        // end sample
        Duetime duetime = fixture.manual();
        duetime.worker().handle(CLOSE, options, handler).start();
        duetime.queue(CLOSE).schedule(Task.of(new CloseOrder(7)));

        duetime.runDue(PATIENCE);
        fixture.advanceAndRun(duetime, Duration.ofSeconds(10));

        assertThat(done).containsExactly("refund 7", "mail is down", "mailed receipt 36");
    }

    @Test
    void theTableGivesTheRealDefaults() throws IOException {
        HandlerOptions options = HandlerOptions.defaults();
        assertThat(Files.readString(Path.of("../docs/tasks.md")))
                .contains(
                        "| `concurrency` | " + options.concurrency() + " |",
                        "| `retry` | " + options.retry().maxAttempts() + " attempts",
                        "| `timeout` | " + options.timeout().toMinutes() + " min |",
                        "| `stuckGrace` | " + options.stuckGrace().toSeconds() + " s |",
                        "| `lease` | " + options.lease().toSeconds() + " s |",
                        "| `maxLostWorkers` | " + options.maxLostWorkers() + " |");
    }

    private void close(CloseOrder order) {
        done.add("closed " + order.orderId());
    }

    private String refund(CloseOrder order, String idempotencyKey) {
        done.add("refund " + order.orderId());
        return "receipt " + idempotencyKey.length();
    }

    private void mail(String receipt) throws IOException {
        if (!done.contains("mail is down")) {
            done.add("mail is down");
            throw new IOException("mail is down");
        }
        done.add("mailed " + receipt);
    }
}
