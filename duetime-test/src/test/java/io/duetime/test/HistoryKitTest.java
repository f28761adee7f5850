package io.duetime.test;

import static io.duetime.TaskEvent.Kind.COMPLETED;
import static io.duetime.TaskEvent.Kind.SCHEDULED;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Duetime;
import io.duetime.RunRecord;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskEvent;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HistoryKitTest {
    // sample: history-type
    static final TaskType<CloseOrder> CLOSE =
            TaskType.of("close-order", CloseOrder.class).keepHistory(ofDays(7));
    // end sample

    @RegisterExtension
    static final DuetimeExtension EXTENSION = new DuetimeExtension();

    record CloseOrder(long orderId) {}

    // sample: history-handler
    void close(CloseOrder order, TaskContext context) {
        context.progress(1, 2);
        context.log("refund for order {} sent", order.orderId());
        context.result("closed");
    }
    // end sample

    @Test
    void theManualsSamplesRun(TestKit kit, Duetime duetime) {
        TaskQueue<CloseOrder> queue = duetime.queue(CLOSE);
        List<String> out = new ArrayList<>();
        duetime.worker().handle(CLOSE, this::close).start();
        queue.actingAs("checkout")
                .schedule(Task.of(new CloseOrder(42)).id("order-42").after(ofMinutes(30)));
        kit.advance(ofMinutes(30));

        // sample: history-events
        for (TaskEvent event : queue.history("order-42")) {
            out.add(event.at() + " " + event.kind() + " " + event.error().orElse(""));
        }
        // end sample
        // sample: history-results
        Optional<String> now = queue.result("order-42", String.class);
        CompletableFuture<String> later = queue.awaitResult("order-42", String.class, ofSeconds(30));
        // end sample
        // sample: history-assertions
        kit.assertTask(CLOSE, "order-42")
                .hasHistory(SCHEDULED, COMPLETED)
                .hasResult("closed")
                .hasLogContaining("refund");
        // end sample

        assertThat(out).hasSize(2).endsWith(kit.now() + " COMPLETED ");
        assertThat(now).contains("closed");
        assertThat(later.join()).isEqualTo("closed");
    }

    @Test
    void assertionsThatDoNotHoldSayWhatIsThere(TestKit kit, Duetime duetime) {
        duetime.worker().handle(CLOSE, this::close).start();
        duetime.queue(CLOSE).schedule(Task.of(new CloseOrder(1)).id("a").after(ofMinutes(1)));
        TaskAssert<CloseOrder> task = kit.assertTask(CLOSE, "a");
        assertThatThrownBy(() -> task.hasResult("closed")).hasMessageContaining("its history ends with SCHEDULED");
        kit.advance(ofMinutes(1));

        assertThatThrownBy(() -> task.hasResult("open")).hasMessageContaining("but it has closed");
        assertThatThrownBy(() -> task.hasHistory(SCHEDULED)).hasMessageContaining("not [SCHEDULED, COMPLETED]");
        assertThatThrownBy(() -> task.hasLogContaining("mail")).hasMessageContaining("refund for order 1 sent");
        assertThatThrownBy(() ->
                        kit.assertTask(TaskType.of("plain", String.class), "a").hasHistory())
                .hasMessageContaining("no keepHistory");
        kit.advance(ofDays(7));
        task.hasHistory();
    }

    @Test
    void aTestContextRemembersWhatTheHandlerNoted() {
        TestTaskContext context = TestTaskContext.of("close-order", "order-42");
        close(new CloseOrder(42), context);

        assertThat(context.result()).contains("closed");
        assertThat(context.logLines()).containsExactly("refund for order 42 sent");
        assertThat(context.progress().orElseThrow())
                .extracting(RunRecord.Progress::done, RunRecord.Progress::total)
                .containsExactly(1L, 2L);
    }
}
