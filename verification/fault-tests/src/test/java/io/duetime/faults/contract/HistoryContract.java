package io.duetime.faults.contract;

import static io.duetime.TaskEvent.Kind.CANCELLED;
import static io.duetime.TaskEvent.Kind.COMPLETED;
import static io.duetime.TaskEvent.Kind.SCHEDULED;
import static io.duetime.faults.contract.Contract.SPREAD;
import static io.duetime.faults.contract.Rig.PATIENCE;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.RunRecord;
import io.duetime.Task;
import io.duetime.TaskEvent;
import io.duetime.TaskHistory;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.testsupport.TestClock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The part of the {@link Contract} on history and results. */
abstract class HistoryContract {
    private static final TaskType<String> KEPT = SPREAD.keepHistory(ofDays(7));

    private final Contract setup;

    HistoryContract(Contract setup) {
        this.setup = setup;
    }

    @Test
    void anotherInstanceSeesProgressAndGetsEachResult() {
        CountDownLatch mayEnd = new CountDownLatch(1);
        TaskQueue<String> queue = setup.live().queue(KEPT);
        List<CompletableFuture<String>> results = queue.scheduleAll(Rig.tasks(30)).stream()
                .map(task -> queue.awaitResult(task.id(), String.class, PATIENCE))
                .toList();
        setup.live()
                .worker()
                .handle(KEPT, HandlerOptions.defaults().concurrency(30), (text, context) -> {
                    context.progress(1, 2);
                    mayEnd.await();
                    context.result(context.id());
                })
                .start();

        Rig.until(() -> queue.history("task-7")
                .latest()
                .flatMap(TaskEvent::run)
                .flatMap(RunRecord::progress)
                .isPresent());
        mayEnd.countDown();

        assertThat(results.stream().map(CompletableFuture::join))
                .containsExactlyElementsOf(
                        IntStream.range(0, 30).mapToObj(n -> "task-" + n).toList());
        assertThat(queue.history("task-7")).extracting(TaskEvent::kind).containsExactly(SCHEDULED, COMPLETED);
    }

    @Test
    void anIdIsFoundInEveryGroupUntilItIsErasedOrTooOld() {
        TestClock clock = new TestClock();
        TaskType<String> type = KEPT.fairGroups();
        Duetime duetime = setup.manual(clock);
        TaskQueue<String> queue = duetime.queue(type);
        duetime.worker().handle(type, (text, context) -> {}).start();
        queue.scheduleAll(IntStream.range(0, 300)
                .mapToObj(n -> Task.of("text").id("id-" + n / 20).group("g" + n % 20))
                .toList());
        queue.actingAs("ops").group("g0").cancel("id-0");
        duetime.runDue(PATIENCE);

        List<TaskHistory> found =
                duetime.admin().queue(type.name()).searchHistory("id-0").found();
        assertThat(found).hasSize(20);
        assertThat(found.get(0)).extracting(TaskEvent::kind).containsExactly(SCHEDULED, CANCELLED);
        assertThat(found.get(0).latest().flatMap(TaskEvent::actor)).contains("ops");
        assertThat(queue.group("g1").eraseHistory("id-0")).isTrue();
        assertThat(queue.searchHistory("id-0").found()).hasSize(19);

        clock.advance(ofDays(8));
        duetime.runDue(PATIENCE);
        assertThat(queue.searchHistory("id-0").found()).isEmpty();
        assertThat(queue.searchHistory("id-0").droppedUntil()).isPresent();
        assertThat(duetime.admin().stats(type.name()).history().orElseThrow().bytes())
                .isZero();
    }
}
