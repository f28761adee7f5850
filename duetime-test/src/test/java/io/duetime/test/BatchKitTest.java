package io.duetime.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.BatchState;
import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.Task;
import io.duetime.TaskType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(DuetimeExtension.class)
class BatchKitTest {
    private static final TaskType<Integer> ACCOUNT = TaskType.of("account", Integer.class);
    private static final TaskType<String> REPORT = TaskType.of("report", String.class);

    private final List<Instant> reported = new CopyOnWriteArrayList<>();

    @Test
    void theFinalStepRunsAtTheInstantOfTheLastMember(TestKit kit, Duetime duetime) {
        duetime.worker()
                .handle(ACCOUNT, (account, context) -> {})
                .handle(REPORT, (day, context) -> reported.add(kit.now()))
                .start();
        Instant start = kit.now();
        duetime.batch("settle")
                .add(ACCOUNT, List.of(Task.of(1), Task.of(2).after(Duration.ofDays(45))))
                .then(REPORT, Task.of("day"))
                .submit();

        kit.runDue();
        kit.assertBatch("settle")
                .hasState(BatchState.RUNNING)
                .hasTotal(2)
                .hasCompleted(1)
                .hasUnfinished(1);
        assertThatThrownBy(() -> kit.assertBatch("settle").hasDead(1))
                .hasMessageContainingAll("expected dead 1", "dead=0", "waits for [account]");
        assertThatThrownBy(() -> kit.assertBatch("settle").isAbsent()).hasMessageContaining("expected none");

        kit.advance(Duration.ofDays(60));
        assertThat(reported).containsExactly(start.plus(Duration.ofDays(45)));
        kit.assertBatch("settle").isAbsent();
        assertThatThrownBy(() -> kit.assertBatch("settle").hasTotal(2)).hasMessageContaining("no such batch");
    }

    @Test
    void advanceStopsAtTheDeadlineOfAnOpenBatch(TestKit kit, Duetime duetime) {
        duetime.worker()
                .handle(REPORT, (day, context) -> reported.add(kit.now()))
                .start();
        kit.runDue();
        Instant start = kit.now();
        assertThatThrownBy(() -> duetime.batch("settle")
                        .submitWithin(Duration.ofSeconds(2))
                        .add(ACCOUNT, IntStream.rangeClosed(0, 1000).mapToObj(i -> Task.of(1 / (1000 - i))))
                        .orElse(REPORT, Task.of("day"))
                        .submit())
                .isInstanceOf(ArithmeticException.class);

        kit.advance(Duration.ofDays(1));

        assertThat(reported).containsExactly(start.plusSeconds(2));
        kit.assertBatch("settle").hasState(BatchState.FAILED).hasCancelled(1000);
    }

    @Test
    void aHandlerAloneAddsMembersAndSubmitsBatches(TestKit kit, Duetime duetime) throws Exception {
        Handler<String> handler = (day, context) -> {
            context.addToBatch(ACCOUNT, List.of(Task.of(7)));
            context.batch("next").add(ACCOUNT, Task.of(8)).submit();
        };
        TestTaskContext context = TestTaskContext.of("report", "r");
        assertThatThrownBy(() -> handler.handle("day", context)).hasMessageContaining("inBatch");

        handler.handle("day", context.inBatch("settle").duetime(duetime));

        assertThat(context.batchId()).contains("settle");
        assertThat(context.currentBatch()).isEmpty();
        assertThat(context.addedToBatch(ACCOUNT)).extracting(Task::payload).containsExactly(7);
        String next = "next-" + context.idempotencyKey();
        kit.assertBatch(next).hasTotal(1);
        assertThat(context.inBatch(next).currentBatch().orElseThrow().unfinished())
                .isEqualTo(1);
    }
}
