package io.duetime.followups;

import static io.duetime.fixture.Fixture.PATIENCE;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.duetime.BulkTask;
import io.duetime.CancelOutcome;
import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.LayoutException;
import io.duetime.PayloadCodec;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskEvent;
import io.duetime.TaskEvent.Kind;
import io.duetime.TaskInfo;
import io.duetime.TaskInterceptor;
import io.duetime.TaskSignal;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.fixture.Fixture;
import io.duetime.internal.support.Micros;
import io.duetime.testsupport.LeastAcl;
import io.duetime.testsupport.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FollowUpsTest {
    private static final TaskType<String> PAY = TaskType.of("pay", String.class).codec(PayloadCodec.text());
    private static final TaskType<String> SHIP =
            TaskType.of("ship", String.class).codec(PayloadCodec.text());

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final List<String> seen = new CopyOnWriteArrayList<>();
    private Duetime duetime = fixture.manual();

    @Test
    void theSampleOfTheManual() {
        duetime.queue(PAY).schedule(Task.of("order-42"));
        // sample: follow-ups
        duetime.worker()
                .handle(PAY, (order, context) -> {
                    charge(order, context.idempotencyKey());
                    context.followWith(SHIP, Task.of(order).after(ofHours(1)));
                })
                .start();
        // end sample
        handle(SHIP);
        duetime.runDue(PATIENCE);
        fixture.advanceAndRun(duetime, ofHours(1));

        assertThat(seen).containsExactly("charged order-42", "order-42");
    }

    @Test
    void theDelayCountsFromTheCompletion() {
        runOne(PAY, (text, context) -> {
            context.followWith(SHIP, Task.of("parcel").id("s").after(ofHours(1)));
            fixture.clock.advance(ofMinutes(1).dividedBy(10));
        });

        assertThat(find(SHIP, "s").dueAt()).isEqualTo(fixture.clock.instant().plus(ofHours(1)));
        assertThat(stats(SHIP).total(TypeStats.Total.SCHEDULED)).isEqualTo(1);
        assertThat(stats(PAY).relay().orElseThrow().waiting()).isZero();
    }

    @Test
    void theSourceIsRaisedAndTheTargetIsNot() {
        runOne(PAY, (text, context) -> context.followWith(SHIP, Task.of("parcel")));

        assertThat(fixture.raw("pay", 0).call("HGET", "meta", "layout").text()).isEqualTo("1 1 2");
        assertThat(fixture.raw("ship", 0).call("HGET", "meta", "layout").text()).isEqualTo("1 1 1");
        assertThat(stats(SHIP).relay()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"fails", "gives up", "snoozes", "is cancelled", "loses its lease"})
    void aRunThatDoesNotCompleteHasNone(String how) {
        runOne(PAY, (text, context) -> {
            context.followWith(SHIP, Task.of("parcel"));
            context.followWith(PAY, Task.of("again").id("other").after(ofHours(1)));
            switch (how) {
                case "fails" -> throw new IllegalStateException("told to");
                case "gives up" -> throw TaskSignal.giveUp("told to");
                case "snoozes" -> throw TaskSignal.snooze(ofHours(1));
                case "is cancelled" -> duetime.queue(PAY).cancel("p");
                default -> fixture.raw("pay", 0).call("HDEL", "states", "p");
            }
        });

        assertThat(stats(PAY).total(TypeStats.Total.STARTED)).isEqualTo(1);
        assertThat(stats(SHIP).waiting()).isZero();
        assertThat(duetime.queue(PAY).find("other")).isEmpty();
    }

    @Test
    void onlyThoseOfTheAttemptThatCompletesCount() {
        handle(SHIP);
        runOne(PAY, (text, context) -> {
            context.followWith(SHIP, Task.of("attempt " + context.attempt()));
            if (context.attempt() == 1) {
                throw new IllegalStateException("told to");
            }
        });
        fixture.advanceAndRun(duetime, ofHours(1));

        assertThat(seen).containsExactly("attempt 2");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 24})
    void theOwnIdChainsAndCanAlwaysBeCancelled(int keepHours) {
        TaskType<String> poll = PAY.partitions(4).keepCompleted(ofHours(keepHours));
        runOne(poll, (text, context) -> {
            seen.add(context.idempotencyKey());
            context.followWith(poll, Task.of(text).id(context.id()).after(ofMinutes(1)));
        });
        fixture.advanceAndRun(duetime, ofMinutes(1));
        fixture.advanceAndRun(duetime, ofMinutes(1));

        assertThat(seen).hasSize(3).doesNotHaveDuplicates();
        assertThat(stats(poll).kept()).isZero();
        assertThat(stats(poll).followUpClashes()).isZero();
        assertThat(duetime.queue(poll).cancel("p")).isEqualTo(CancelOutcome.CANCELLED);
    }

    @Test
    void aSuccessorKeepsTheIdAgainstTheFollowUp() {
        runOne(PAY, (text, context) -> {
            duetime.queue(PAY)
                    .schedule(Task.of("successor").id("p").after(ofHours(1)).replacing());
            context.followWith(PAY, Task.of("follow-up").id("p").after(ofHours(2)));
        });

        assertThat(find(PAY, "p").dueAt()).isEqualTo(fixture.clock.instant().plus(ofHours(1)));
        assertThat(stats(PAY).followUpClashes()).isEqualTo(1);
    }

    @Test
    void anIdInUseIsAClashUnlessTheFollowUpReplaces() {
        duetime.queue(SHIP)
                .scheduleAll(List.of(Task.of("old a").id("a"), Task.of("old b").id("b")));
        runOne(PAY, (text, context) -> {
            context.followWith(SHIP, Task.of("new a").id("a"));
            context.followWith(SHIP, Task.of("new b").id("b").replacing());
        });
        handle(SHIP);
        duetime.runDue(PATIENCE);

        assertThat(seen).containsExactlyInAnyOrder("old a", "new b");
        assertThat(stats(SHIP).followUpClashes()).isEqualTo(1);
    }

    @Test
    void historyShowsAClashAndAChainInOrder() {
        TaskType<String> pay = PAY.keepHistory(ofHours(1));
        TaskType<String> ship = SHIP.keepHistory(ofHours(1));
        duetime.queue(ship).schedule(Task.of("old").id("s"));
        runOne(pay, (text, context) -> {
            context.followWith(ship, Task.of("new").id("s"));
            context.followWith(pay, Task.of("again").id("p").after(ofMinutes(1)));
        });

        assertThat(duetime.queue(ship).history("s").events())
                .extracting(TaskEvent::kind)
                .containsExactly(Kind.SCHEDULED, Kind.ID_TAKEN);
        assertThat(duetime.queue(pay).history("p").events())
                .extracting(TaskEvent::kind)
                .containsExactly(Kind.SCHEDULED, Kind.COMPLETED, Kind.SCHEDULED);
    }

    @Test
    void aMembersFollowUpIsNoMemberEvenWithItsId() {
        duetime.batch("b")
                .add(PAY, Task.of("member").id("p"))
                .then(SHIP, Task.of("final step"))
                .submit();
        handle(SHIP);
        duetime.worker()
                .handle(PAY, (text, context) -> {
                    seen.add(text + " " + context.batchId().orElse("alone"));
                    if (text.equals("member")) {
                        context.followWith(PAY, Task.of("follow-up").id("p").after(ofHours(1)));
                    }
                })
                .start();
        duetime.runDue(PATIENCE);
        fixture.advanceAndRun(duetime, ofHours(1));

        assertThat(seen).containsExactly("member b", "final step", "follow-up alone");
        assertThat(duetime.batches().find("b").orElseThrow().completed()).isEqualTo(1);
    }

    @Test
    void theyReachAllPartitionsOfTheOwnTypeAndOfAnother() {
        TaskType<String> pay = PAY.partitions(3);
        TaskType<String> ship = SHIP.partitions(5);
        duetime.queue(pay)
                .scheduleAll(
                        IntStream.range(0, 6).mapToObj(n -> Task.of("" + n)).toList());
        duetime.worker()
                .handle(pay, (text, context) -> {
                    for (int n = 0; n < 50; n++) {
                        context.followWith(pay, Task.of("").id(text + "-" + n).after(ofHours(1)));
                        context.followWith(ship, Task.of("").id(text + "-" + n).priority(n % 10));
                    }
                })
                .start();
        duetime.runDue(PATIENCE);

        List<String> ids =
                IntStream.range(0, 300).mapToObj(n -> n / 50 + "-" + n % 50).toList();
        assertThat(find(ship, "3-17").priority()).isEqualTo(7);
        assertThat(stats(ship).dueByPriority()).containsEntry(7, 30L);
        assertThat(duetime.queue(pay).cancelAll(ids)).containsOnly(CancelOutcome.CANCELLED);
        assertThat(duetime.queue(ship).cancelAll(ids)).containsOnly(CancelOutcome.CANCELLED);
    }

    @Test
    void anOrderedGroupGetsThemInTheOrderOfTheCalls() {
        TaskType<String> ordered = SHIP.orderedGroups().partitions(2);
        List<String> texts = List.of("c", "a", "d", "b");
        handle(ordered);
        runOne(
                PAY,
                (text, context) -> texts.forEach(
                        one -> context.followWith(ordered, Task.of(one).id(one).group("g"))));

        assertThat(seen).isEqualTo(texts);
    }

    @Test
    void interceptorsSeeThemOnTheHandlersThread() {
        duetime = fixture.manual(builder -> builder.interceptor(new TaskInterceptor() {
            @Override
            public <T> Task<T> beforeSchedule(String type, Task<T> task) {
                return task.header("thread", Thread.currentThread().getName());
            }
        }));
        runOne(PAY, (text, context) -> {
            seen.add(Thread.currentThread().getName());
            context.followWith(SHIP, Task.of("parcel").id("s").header("own", "1"));
        });

        assertThat(find(SHIP, "s").headers()).isEqualTo(Map.of("own", "1", "thread", seen.get(0)));
    }

    @Test
    void whatIsPastALimitOrDoesNotFitItsTypeIsRefusedInTheHandler() {
        duetime.queue(SHIP).schedule(Task.of("first"));
        List<Throwable> refusals = new CopyOnWriteArrayList<>();
        String large = "x".repeat(1 << 20);
        runOne(PAY, (text, context) -> {
            refusals.add(catchThrowable(() -> context.followWith(SHIP.partitions(2), Task.of(""))));
            refusals.add(
                    catchThrowable(() -> context.followWith(SHIP, Task.of("").group("g"))));
            context.followWith(SHIP, Task.of(large));
            refusals.add(catchThrowable(() -> context.followWith(SHIP, Task.of(large))));
            IntStream.range(1, 100).forEach(n -> context.followWith(SHIP, Task.of("")));
            refusals.add(catchThrowable(() -> context.followWith(SHIP, Task.of(""))));
        });

        assertThat(refusals.get(0)).isInstanceOf(LayoutException.class);
        assertThat(refusals.get(1)).hasMessageContaining("group");
        assertThat(refusals.get(2)).hasMessageContaining("over the limit of 2097152");
        assertThat(refusals.get(3)).hasMessageContaining("may have 100 follow-ups");
        assertThat(stats(SHIP).waiting()).isEqualTo(101);
    }

    @Test
    void thoseOfABulkAreStoredOverSeveralTurns() {
        duetime = fixture.live();
        duetime.queue(PAY)
                .scheduleAll(IntStream.range(0, 20).mapToObj(n -> Task.of("")).toList());
        duetime.worker()
                .handleBulk(PAY, 20, tasks -> {
                    for (BulkTask<String> task : tasks) {
                        for (int n = 0; n < 50; n++) {
                            task.context().followWith(PAY, Task.of("").after(ofHours(1)));
                        }
                    }
                })
                .start();
        await().atMost(PATIENCE).until(() -> stats(PAY).waiting() == 1000);

        // Those that one turn has stored share their time.
        assertThat(duetime.admin().list("pay", TaskState.WAITING, null, 1000).items().stream()
                        .collect(Collectors.groupingBy(TaskInfo::dueAt, Collectors.counting()))
                        .values())
                .allMatch(count -> count <= 250);
    }

    @Test
    void aRunThatHasEndedRefusesThem() {
        CompletableFuture<TaskContext> leaked = new CompletableFuture<>();
        runOne(PAY, (text, context) -> leaked.complete(context));

        assertThatThrownBy(() -> leaked.join().followWith(SHIP, Task.of("late")))
                .hasMessageContaining("run has ended");
        assertThat(stats(PAY).relay()).isEmpty();
    }

    @Test
    void whileTheFirstReleaseUsesTheTypeTheTaskWaitsAndSpendsNoAttempt() {
        duetime.queue(PAY).schedule(Task.of("").id("p"));
        fixture.raw("pay", 0).call("ZADD", "callers", Micros.of(fixture.clock.instant()), "@old");
        runOne(PAY, (text, context) -> {
            seen.add("attempt " + context.attempt());
            context.followWith(SHIP, Task.of("parcel"));
        });
        assertThat(find(PAY, "p").state()).isEqualTo(TaskState.WAITING);
        assertThat(stats(SHIP).waiting()).isZero();

        duetime.admin().upgrade("pay");
        fixture.advanceAndRun(duetime, ofMinutes(1));

        assertThat(seen).containsExactly("attempt 1", "attempt 1");
        assertThat(stats(SHIP).waiting()).isEqualTo(1);
    }

    @Test
    void theyArriveWhileTheTypeIsPausedAndRedisIsFull() {
        RedisServer server = fixture.privateServer();
        duetime = fixture.on(
                fixture.clientOf(server),
                builder -> builder.testClock(fixture.clock).manualRuns());
        runOne(PAY, (text, context) -> {
            duetime.admin().pause("pay");
            server.call("CONFIG", "SET", "maxmemory", "1");
            context.followWith(SHIP, Task.of("x".repeat(1000)).id("s"));
            context.followWith(PAY, Task.of("x".repeat(1000)).id("p"));
        });

        assertThat(stats(SHIP).waiting()).isEqualTo(1);
        assertThat(stats(PAY).waiting()).isEqualTo(1);
        assertThat(stats(PAY).total(TypeStats.Total.COMPLETED)).isEqualTo(1);
    }

    @Test
    void theLeastAclIsEnough() {
        LeastAcl redis = fixture.closing(LeastAcl.start("+srem"));
        duetime = fixture.on(
                redis.client(), builder -> builder.testClock(fixture.clock).manualRuns());
        handle(SHIP);
        runOne(PAY, (text, context) -> context.followWith(SHIP, Task.of("parcel")));
        fixture.advanceAndRun(duetime, ofMinutes(2));

        assertThat(seen).containsExactly("parcel");
        assertThat(redis.denied()).isEmpty();
    }

    @Test
    void aLiveWorkerRelaysWithoutWaitingForItsPoll() {
        duetime = fixture.live();
        CompletableFuture<Instant> shipped = new CompletableFuture<>();
        duetime.queue(PAY).schedule(Task.of(""));
        duetime.worker()
                .fallbackPoll(Duration.ofHours(1))
                .handle(PAY, (text, context) -> context.followWith(SHIP, Task.of(text)))
                .start();
        duetime.worker()
                .handle(SHIP, (text, context) -> shipped.complete(context.startedAt()))
                .start();

        assertThat(shipped).succeedsWithin(Duration.ofSeconds(8));
    }

    private void runOne(TaskType<String> type, Handler<String> handler) {
        duetime.queue(type).schedule(Task.of("order").id("p"));
        duetime.worker().handle(type, handler).start();
        duetime.runDue(PATIENCE);
    }

    private void charge(String order, String idempotencyKey) {
        assertThat(idempotencyKey).isNotBlank();
        seen.add("charged " + order);
    }

    private void handle(TaskType<String> type) {
        duetime.worker().handle(type, (text, context) -> seen.add(text)).start();
    }

    private TaskInfo find(TaskType<String> type, String id) {
        return duetime.queue(type).find(id).orElseThrow();
    }

    private TypeStats stats(TaskType<?> type) {
        return duetime.admin().stats(type.name());
    }
}
