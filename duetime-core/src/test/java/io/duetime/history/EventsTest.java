package io.duetime.history;

import static io.duetime.TaskEvent.Kind.CANCELLED;
import static io.duetime.TaskEvent.Kind.CANCEL_REQUESTED;
import static io.duetime.TaskEvent.Kind.COMPLETED;
import static io.duetime.TaskEvent.Kind.DEAD;
import static io.duetime.TaskEvent.Kind.DELETED;
import static io.duetime.TaskEvent.Kind.MOVED;
import static io.duetime.TaskEvent.Kind.REPLACED;
import static io.duetime.TaskEvent.Kind.REPLAYED;
import static io.duetime.TaskEvent.Kind.RETRIED;
import static io.duetime.TaskEvent.Kind.RUNNING;
import static io.duetime.TaskEvent.Kind.SCHEDULED;
import static io.duetime.TaskEvent.Kind.SNOOZED;
import static io.duetime.TaskEvent.Kind.SUCCESSOR_CANCELLED;
import static io.duetime.TaskEvent.Kind.SUCCESSOR_SET;
import static io.duetime.TaskEvent.Kind.WORKER_LOST;
import static io.duetime.fixture.Fixture.PATIENCE;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.duetime.Admin;
import io.duetime.DeadReason;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.HistorySearch;
import io.duetime.Recurrence;
import io.duetime.RetryPolicy;
import io.duetime.RunRecord;
import io.duetime.Schedules;
import io.duetime.Task;
import io.duetime.TaskEvent;
import io.duetime.TaskHistory;
import io.duetime.TaskHistory.Gap;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.Worker;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.HandWorker;
import io.duetime.fixture.Scenario;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.turns.Report;
import io.duetime.testsupport.SharedRedis;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EventsTest {
    private static final TaskType<String> TYPE =
            TaskType.of("close", String.class).keepHistory(ofDays(7));

    @RegisterExtension
    final Fixture fixture = new Fixture();

    @Test
    void eachAttemptIsRecordedWithItsWorkerTimesAndError() {
        Duetime duetime = fixture.manual();
        TaskQueue<String> queue = duetime.queue(TYPE);
        Worker worker = duetime.worker()
                .handle(TYPE, HandlerOptions.defaults().retry(RetryPolicy.delays(ofMinutes(1))), (payload, context) -> {
                    context.log("attempt {} of {}", context.attempt(), payload);
                    if (context.attempt() == 1) {
                        throw new IllegalStateException("bank is away", new IOException("refused"));
                    }
                    context.progress(3, 3);
                })
                .start();
        Instant start = fixture.clock.instant();
        queue.schedule(Task.of("a").id("order-42").after(ofHours(1)));
        queue.schedule(Task.of("ignored").id("order-42"));
        queue.schedule(Task.of("b").id("order-42").after(ofHours(2)).replacing());
        queue.reschedule("order-42", ofHours(3));
        fixture.advanceAndRun(duetime, ofHours(3));
        fixture.advanceAndRun(duetime, ofMinutes(2));

        TaskHistory history = queue.history("order-42");
        assertThat(history).extracting(TaskEvent::kind).containsExactly(SCHEDULED, REPLACED, MOVED, RETRIED, COMPLETED);
        assertThat(history.gaps()).isEmpty();
        assertThat(history.isUnfinished()).isFalse();
        assertThat(history.events().subList(0, 3))
                .extracting(TaskEvent::at, event -> event.dueAt().orElseThrow())
                .containsExactly(
                        tuple(start, start.plus(ofHours(1))),
                        tuple(start, start.plus(ofHours(2))),
                        tuple(start, start.plus(ofHours(3))));
        TaskEvent failed = history.events().get(3);
        assertThat(failed.dueAt().orElseThrow()).isAfter(failed.at().plusSeconds(30));
        assertThat(failed.error().orElseThrow().lines())
                .hasSize(4)
                .contains("java.lang.IllegalStateException: bank is away", "Caused by: java.io.IOException: refused");
        assertThat(failed.run().orElseThrow().log())
                .extracting(RunRecord.LogLine::text)
                .containsExactly("attempt 1 of b");
        RunRecord last = history.latest().orElseThrow().run().orElseThrow();
        assertThat(last.attempt()).isEqualTo(2);
        assertThat(last.worker()).isEqualTo(worker.id());
        assertThat(last.startedAt()).isEqualTo(fixture.clock.instant());
        assertThat(last.runTime()).isPresent();
        assertThat(last.progress().orElseThrow().done()).isEqualTo(3);
    }

    @Test
    void cancelledIsToldFromNeverScheduledAndFromHistoryOff() {
        Duetime duetime = fixture.manual();
        TaskQueue<String> queue = duetime.queue(TYPE);
        TaskQueue<String> plain = duetime.queue(TaskType.of("plain", String.class));
        assertThat(queue.history("a").isKept()).isTrue();
        for (TaskQueue<String> one : List.of(queue, plain)) {
            one.schedule(Task.of("x").id("a").after(ofHours(1)));
            one.cancel("a");
        }

        assertThat(queue.history("a")).extracting(TaskEvent::kind).containsExactly(SCHEDULED, CANCELLED);
        assertThat(queue.history("b")).isEmpty();
        assertThat(queue.history("b").gaps()).isEmpty();
        assertThat(plain.history("a").isKept()).isFalse();
        assertThat(duetime.admin().stats("plain").history()).isEmpty();
        assertThat(fixture.raw("plain", 0).contentKeys()).isEmpty();
    }

    @Test
    void changesNameTheirActor() {
        Scenario scenario = new Scenario(fixture, TYPE);
        Admin admin = fixture.manual().admin();
        scenario.queue.actingAs("checkout").schedule(Task.of("a").id("a"));
        admin.actingAs("张三").queue("close").reschedule("a", Duration.ZERO);
        for (int round = 0; round < 3; round++) {
            scenario.claim(1);
            scenario.end("a", Verdict.GAVE_UP);
            switch (round) {
                case 0 ->
                    admin.actingAs("one")
                            .replayDead(
                                    "close", scenario.dead().get(0).deadKey().orElseThrow());
                case 1 -> admin.actingAs("all").replayAllDead("close");
                default -> admin.actingAs("janitor").deleteAllDead("close");
            }
        }

        assertThat(admin.queue("close").history("a"))
                .extracting(TaskEvent::kind, event -> event.actor().orElse(""))
                .containsExactly(
                        tuple(SCHEDULED, "checkout"),
                        tuple(MOVED, "张三"),
                        tuple(DEAD, ""),
                        tuple(REPLAYED, "one"),
                        tuple(DEAD, ""),
                        tuple(REPLAYED, "all"),
                        tuple(DEAD, ""),
                        tuple(DELETED, "janitor"));
        assertThat(admin.queue("close").history("a").gaps()).isEmpty();
        assertThatThrownBy(() -> admin.actingAs(" ")).hasMessageContaining("actor must not be blank");
    }

    @Test
    void writesOfDifferentActorsShareNoCall() {
        TaskQueue<String> queue = fixture.manual().queue(TYPE);
        IntStream.range(0, 60)
                .mapToObj(n -> (n % 3 == 0 ? queue : queue.actingAs("user-" + n))
                        .scheduleAsync(Task.of("x").id("t" + n)))
                .toList()
                .forEach(CompletableFuture::join);

        for (int n = 0; n < 60; n++) {
            assertThat(queue.history("t" + n).events().get(0).actor().orElse(""))
                    .isEqualTo(n % 3 == 0 ? "" : "user-" + n);
        }
    }

    @Test
    void lostWorkersAndExpiryAreRecordedWithoutAReport() {
        Scenario scenario = new Scenario(fixture, TYPE)
                .withOptions(HandlerOptions.defaults().maxLostWorkers(2));
        scenario.queue.schedule(Task.of("a").id("a"));
        scenario.queue.schedule(
                Task.of("late").id("late").expiresAt(fixture.clock.instant().plusSeconds(1)));
        fixture.clock.advance(ofMinutes(1));
        for (int round = 0; round < 2; round++) {
            scenario.claim(2);
            assertThat(scenario.queue.history("a").latest().orElseThrow().kind())
                    .isEqualTo(RUNNING);
            scenario.loseWorker();
        }

        List<TaskEvent> events = scenario.queue.history("a").events();
        assertThat(events).extracting(TaskEvent::kind).containsExactly(SCHEDULED, WORKER_LOST, WORKER_LOST, DEAD);
        assertThat(events.get(1).run().orElseThrow().runTime()).isEmpty();
        assertThat(events.get(3).deadReason()).contains(DeadReason.WORKER_LOST);
        assertThat(events.get(3).error().orElseThrow())
                .contains(events.get(1).run().orElseThrow().worker());
        assertThat(scenario.queue.history("late").latest().orElseThrow().deadReason())
                .contains(DeadReason.EXPIRED);
    }

    @Test
    void whatHappensDuringARunComesBeforeItsEndAndTheSuccessorAfterIt() {
        Scenario scenario = new Scenario(fixture, TYPE);
        TaskQueue<String> queue = scenario.queue;
        queue.schedule(Task.of("a").id("a"));
        scenario.claim(1);
        scenario.end("a", Verdict.SNOOZED);
        scenario.claim(1);
        queue.schedule(Task.of("b").id("a").replacing());
        queue.cancel("a");
        queue.schedule(Task.of("c").id("a"));
        queue.reschedule("a", ofHours(1));
        scenario.end("a", Verdict.COMPLETED);

        assertThat(queue.history("a"))
                .extracting(TaskEvent::kind)
                .containsExactly(
                        SCHEDULED,
                        SNOOZED,
                        SUCCESSOR_SET,
                        SUCCESSOR_CANCELLED,
                        CANCEL_REQUESTED,
                        SUCCESSOR_SET,
                        MOVED,
                        CANCELLED,
                        SCHEDULED);
        assertThat(queue.history("a").gaps()).isEmpty();
    }

    @Test
    void aTurnThatIsSentTwiceOrComesTooLateRecordsNothingMore() {
        HandWorker worker = new HandWorker(SharedRedis.redisson(), fixture, TYPE, HandlerOptions.defaults());
        TaskQueue<String> queue = fixture.manual().queue(TYPE);
        queue.schedule(Task.of("a").id("a"));
        worker.turn(0, List.of(Report.of(worker.claim(1).get(0), Verdict.NOT_STARTED)));
        Report done = new Report(worker.claim(1).get(0), Verdict.COMPLETED, 0, "", 5);
        var turn = worker.prepare(0, List.of(done));
        turn.get().join();
        turn.get().join();
        worker.turn(0, List.of(done));

        assertThat(queue.history("a")).extracting(TaskEvent::kind).containsExactly(SCHEDULED, COMPLETED);
    }

    @Test
    void progressAndLogShowWhileTheRunLastsAndOutliveALostWorker() throws Exception {
        Duetime duetime = fixture.live();
        TaskQueue<String> queue = duetime.queue(TYPE);
        CountDownLatch goOn = new CountDownLatch(1);
        CountDownLatch finish = new CountDownLatch(1);
        queue.schedule(Task.of("a").id("a"));
        duetime.worker()
                .handle(TYPE, HandlerOptions.defaults().concurrency(1), (payload, context) -> {
                    context.log("started");
                    context.progress(40, 100);
                    goOn.await();
                    context.progress(80, 100);
                    finish.await();
                })
                .start();
        Supplier<Long> done = () -> queue.history("a")
                .latest()
                .flatMap(TaskEvent::run)
                .flatMap(RunRecord::progress)
                .map(RunRecord.Progress::done)
                .orElse(0L);

        await().atMost(PATIENCE).until(() -> done.get() == 40);
        goOn.countDown();
        await().atMost(PATIENCE).until(() -> done.get() == 80);
        assertThat(queue.history("a")).extracting(TaskEvent::kind).containsExactly(SCHEDULED, RUNNING);
        await().atMost(PATIENCE).until(() -> {
            fixture.raw("close", 0).call("ZADD", "leases", "XX", 0, "a");
            return queue.history("a").events().get(1).kind() == WORKER_LOST;
        });
        finish.countDown();
        await().atMost(PATIENCE).until(() -> !queue.history("a").isUnfinished());

        RunRecord lost = queue.history("a").events().get(1).run().orElseThrow();
        assertThat(lost.progress().orElseThrow().done()).isEqualTo(80);
        assertThat(lost.log()).extracting(RunRecord.LogLine::text).containsExactly("started");
    }

    @Test
    void aGroupedTaskIsFoundWithoutItsGroup() {
        TaskQueue<String> queue = fixture.manual().queue(TYPE.fairGroups().partitions(4));
        Admin admin = fixture.manual().admin();
        queue.schedule(Task.of("x").id("a~1%"));
        for (String group : List.of("m~2", "m1", "商户")) {
            queue.schedule(Task.of("x").id("a~1%").group(group));
            queue.schedule(Task.of("x").id("a").group(group));
        }
        admin.actingAs("ops").queue("close").group("m1").cancel("a~1%");
        queue.scheduleAll(IntStream.range(0, 101)
                .mapToObj(n -> Task.of("x").id("common").group("g" + n))
                .toList());

        HistorySearch search = admin.queue("close").searchHistory("a~1%");
        assertThat(search.found())
                .extracting(
                        TaskHistory::id,
                        one -> one.group().orElse(""),
                        one -> one.latest().orElseThrow().actor().orElse(""))
                .containsExactly(
                        tuple("a~1%", "", ""),
                        tuple("a~1%", "m1", "ops"),
                        tuple("a~1%", "m~2", ""),
                        tuple("a~1%", "商户", ""));
        assertThat(search.hasMore()).isFalse();
        assertThat(queue.searchHistory("common").found()).hasSize(100);
        assertThat(queue.searchHistory("common").hasMore()).isTrue();
        assertThat(queue.group("m1").eraseHistory("a~1%")).isTrue();
        assertThat(queue.searchHistory("a~1%").found()).hasSize(3);
    }

    @Test
    void aFollowUpIsScheduledOrFindsItsIdTaken() {
        Duetime duetime = fixture.manual();
        TaskQueue<String> queue = duetime.queue(TYPE);
        queue.schedule(Task.of("x").id("taken").after(ofDays(1)));
        queue.schedule(Task.of("x").id("parent"));
        duetime.worker()
                .handle(TYPE, (payload, context) -> {
                    context.followWith(TYPE, Task.of("x").id("taken"));
                    context.followWith(TYPE, Task.of("x").id("free").after(ofDays(1)));
                    context.result("done");
                })
                .start();
        duetime.runDue(PATIENCE);

        assertThat(queue.result("parent", String.class)).contains("done");
        assertThat(queue.history("free")).extracting(TaskEvent::kind).containsExactly(SCHEDULED);
        assertThat(queue.history("taken"))
                .extracting(TaskEvent::kind)
                .containsExactly(SCHEDULED, TaskEvent.Kind.ID_TAKEN);
        assertThat(queue.history("taken").gaps()).isEmpty();
    }

    @Test
    void eachTaskOfABulkHasItsOwnResult() {
        Duetime duetime = fixture.manual();
        TaskQueue<String> queue = duetime.queue(TYPE);
        queue.scheduleAll(List.of(Task.of("one").id("a"), Task.of("two").id("b")));
        duetime.worker()
                .handleBulk(
                        TYPE,
                        10,
                        HandlerOptions.defaults(),
                        tasks -> tasks.forEach(task -> task.context().result(task.payload())))
                .start();
        duetime.runDue(PATIENCE);

        assertThat(queue.result("a", String.class)).contains("one");
        assertThat(queue.result("b", String.class)).contains("two");
    }

    @Test
    void aScheduleShowsItsLastOccurrences() {
        Duetime duetime = fixture.manual();
        Schedules<String> schedules = duetime.queue(TYPE).schedules();
        AtomicInteger runs = new AtomicInteger();
        schedules.put("report", Recurrence.every(ofHours(1)), "x");
        duetime.worker()
                .handle(TYPE, (payload, context) -> {
                    if (runs.incrementAndGet() == 3) {
                        throw TaskSignal.giveUp("no data");
                    }
                })
                .start();
        while (runs.get() < 4) {
            fixture.advanceAndRun(duetime, ofHours(1));
        }

        List<TaskHistory> last = schedules.occurrences("report", 3);
        assertThat(last)
                .extracting(one -> one.latest().orElseThrow().kind())
                .containsExactly(COMPLETED, DEAD, COMPLETED);
        assertThat(last).allSatisfy(one -> {
            assertThat(one.latest().orElseThrow().run().orElseThrow().runTime()).isPresent();
            assertThat(one.gaps()).isEmpty();
        });
        assertThat(schedules.occurrences("other", 3)).isEmpty();
    }

    @Test
    void instancesThatDeclareNothingRecordTooOnEveryPartition() {
        TaskType<String> bare = TaskType.of("close", String.class);
        Duetime other = fixture.manual();
        other.queue(bare.partitions(4)).schedule(Task.of("x").id("before"));
        other.worker()
                .handle(bare, (payload, context) -> context.result(payload))
                .start();
        fixture.manual().queue(TYPE).schedule(Task.of("x").id("first"));
        await().atMost(PATIENCE)
                .until(() ->
                        other.admin().stats("close").history().orElseThrow().maxBytes() == 4L * (512 << 20));
        other.queue(bare)
                .scheduleAll(IntStream.range(0, 20)
                        .mapToObj(n -> Task.of("r" + n).id("t" + n))
                        .toList());
        other.runDue(PATIENCE);

        for (int n = 0; n < 20; n++) {
            assertThat(other.queue(bare).result("t" + n, String.class)).contains("r" + n);
        }
        assertThat(other.queue(bare).history("before").gaps()).containsExactly(Gap.START_MISSING);
    }
}
