package io.duetime.history;

import static io.duetime.TaskEvent.Kind.COMPLETED;
import static io.duetime.TaskEvent.Kind.SCHEDULED;
import static io.duetime.fixture.Fixture.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.LayoutException;
import io.duetime.NoResultException;
import io.duetime.NoResultException.Reason;
import io.duetime.RetryPolicy;
import io.duetime.RunRecord;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskEvent;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.TypeRef;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ResultsTest {
    private static final TaskType<String> TYPE =
            TaskType.of("close", String.class).keepHistory(ofDays(7));

    record Refund(String id, long cents) {}

    static class Unwritable {
        public String getValue() {
            throw new IllegalStateException("broken getter");
        }
    }

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private Duetime duetime;
    private TaskQueue<String> queue;

    @BeforeEach
    void startWorker() {
        duetime = fixture.manual();
        queue = duetime.queue(TYPE);
        duetime.worker()
                .handle(TYPE, HandlerOptions.defaults().retry(RetryPolicy.delays(ofMinutes(1))), this::handle)
                .start();
    }

    private void handle(String payload, TaskContext context) {
        switch (payload) {
            case "nothing" -> context.result(null);
            case "die" -> throw TaskSignal.giveUp("no such order");
            case "refunds" -> context.result(List.of(new Refund("r1", 250)));
            case "bytes" -> context.result(new byte[] {0, -1});
            case "large" -> context.result("x".repeat(17_000));
            case "unwritable" -> context.result(new Unwritable());
            case "flaky" -> {
                if (context.attempt() == 1) {
                    context.result("of the failed attempt");
                    throw new IllegalStateException("failed");
                }
            }
            case "replace me" -> {
                queue.schedule(Task.of("successor")
                        .id(context.id())
                        .after(ofMinutes(1))
                        .replacing());
                context.result("of the replaced task");
            }
            default -> context.result(payload);
        }
    }

    @Test
    void aResultIsReadAsItsClassOrAsStored() {
        Stream.of("closed", "refunds", "bytes")
                .forEach(payload -> queue.schedule(Task.of(payload).id(payload)));
        assertThat(queue.result("closed", String.class)).isEmpty();
        duetime.runDue(PATIENCE);

        assertThat(queue.result("closed", String.class)).contains("closed");
        assertThat(queue.result("refunds", new TypeRef<List<Refund>>() {})).contains(List.of(new Refund("r1", 250)));
        assertThat(queue.result("bytes", byte[].class).orElseThrow()).containsExactly(0, -1);
        assertThat(duetime.admin()
                        .queue("close")
                        .result("refunds", byte[].class)
                        .orElseThrow())
                .asString(UTF_8)
                .isEqualTo("[{\"id\":\"r1\",\"cents\":250}]");
        assertThatThrownBy(() -> queue.result("refunds", Long.class))
                .hasMessageContaining("cannot be read as java.lang.Long");
    }

    @Test
    void eachEndingOfAWaitIsDistinct() {
        Instant soon = fixture.clock.instant().plusSeconds(1);
        CompletableFuture<String> cancelled = scheduleAndAwait(Task.of("x").id("cancelled"));
        CompletableFuture<String> replaced = scheduleAndAwait(Task.of("old").id("replaced"));
        CompletableFuture<String> dead = scheduleAndAwait(Task.of("die").id("dead"));
        CompletableFuture<String> expired =
                scheduleAndAwait(Task.of("x").id("expired").expiresAt(soon));
        CompletableFuture<String> none = scheduleAndAwait(Task.of("nothing").id("none"));
        CompletableFuture<String> closed =
                scheduleAndAwait(Task.of("x").id("closed").after(ofDays(1)));
        queue.cancel("cancelled");
        queue.schedule(Task.of("new").id("replaced").replacing());
        fixture.advanceAndRun(duetime, ofMinutes(1));

        assertThat(replaced).succeedsWithin(PATIENCE).isEqualTo("new");
        assertThat(Stream.of(cancelled, dead, expired, none, awaitResult("never"))
                        .map(ResultsTest::reasonOf))
                .containsExactly(Reason.CANCELLED, Reason.DEAD, Reason.EXPIRED, Reason.NONE_SET, Reason.UNKNOWN_ID);
        assertThatThrownBy(dead::join).hasMessageContaining("no such order");
        assertThatThrownBy(queue.awaitResult("closed", String.class, Duration.ofMillis(20))::join)
                .hasCauseInstanceOf(TimeoutException.class);
        assertThat(closed).isNotDone();
        duetime.close();
        assertThat(reasonOf(closed)).isEqualTo(Reason.CLOSED);
    }

    @Test
    void withHistoryOffResultsAreRefusedAndTheHandlersCallsDoNothing() {
        TaskType<String> type = TaskType.of("plain", String.class);
        TaskQueue<String> plain = duetime.queue(type);
        duetime.worker().handle(type, this::handle).start();
        plain.schedule(Task.of("x").id("a"));
        duetime.runDue(PATIENCE);

        assertThat(fixture.raw("plain", 0).contentKeys()).isEmpty();
        assertThatThrownBy(() -> plain.result("a", String.class)).hasMessageContaining("no keepHistory");
        assertThatThrownBy(plain.awaitResult("a", String.class, PATIENCE)::join)
                .hasCauseInstanceOf(IllegalStateException.class)
                .hasMessageContaining("no keepHistory");
    }

    @Test
    void anIdThatIsUsedAgainNeverGivesTheEarlierResult() {
        queue.schedule(Task.of("first").id("order-42"));
        duetime.runDue(PATIENCE);
        CompletableFuture<String> second = scheduleAndAwait(Task.of("second").id("order-42"));
        assertThat(queue.result("order-42", String.class)).isEmpty();
        duetime.runDue(PATIENCE);
        queue.schedule(Task.of("third").id("order-42").after(ofDays(1)));

        assertThat(second).succeedsWithin(PATIENCE).isEqualTo("second");
        queue.cancel("order-42");
        assertThat(queue.result("order-42", String.class)).isEmpty();
    }

    @Test
    void aFailedAttemptsResultIsNeverGiven() {
        CompletableFuture<String> result = scheduleAndAwait(Task.of("flaky").id("a"));
        duetime.runDue(PATIENCE);
        fixture.advanceAndRun(duetime, ofMinutes(2));

        assertThat(reasonOf(result)).isEqualTo(Reason.NONE_SET);
        assertThat(queue.history("a").events().get(1).run().orElseThrow().result())
                .isEmpty();
    }

    @Test
    void aWaitFollowsTheSuccessorOfARun() {
        CompletableFuture<String> result =
                scheduleAndAwait(Task.of("replace me").id("a"));
        duetime.runDue(PATIENCE);
        fixture.advanceAndRun(duetime, ofMinutes(1));

        assertThat(result).succeedsWithin(PATIENCE).isEqualTo("successor");
    }

    @Test
    void aWaitOutlivesTheErasingOfItsHistory() {
        CompletableFuture<String> result = scheduleAndAwait(Task.of("x").id("a"));
        queue.eraseHistory("a");
        duetime.runDue(PATIENCE);

        assertThat(result).succeedsWithin(PATIENCE).isEqualTo("x");
    }

    @Test
    void aResultThatCannotBeKeptFailsNoRun() {
        queue.schedule(Task.of("large").id("large"));
        queue.schedule(Task.of("unwritable").id("unwritable"));
        duetime.runDue(PATIENCE);

        Map.of("large", RunRecord.Cut.RESULT_TOO_LARGE, "unwritable", RunRecord.Cut.RESULT_UNWRITABLE)
                .forEach((id, cut) -> {
                    assertThat(queue.history(id)).extracting(TaskEvent::kind).containsExactly(SCHEDULED, COMPLETED);
                    assertThat(queue.history(id)
                                    .events()
                                    .get(1)
                                    .run()
                                    .orElseThrow()
                                    .cuts())
                            .containsExactly(cut);
                    assertThat(reasonOf(awaitResult(id))).isEqualTo(Reason.RESULT_DROPPED);
                });
    }

    @Test
    void aWaitWithAWrongPartitionCountFailsAlone() {
        queue.schedule(Task.of("x").id("a"));
        duetime.runDue(PATIENCE);
        for (String id : List.of("a", "b", "c", "d")) {
            assertThatThrownBy(duetime.queue(TYPE.partitions(2)).awaitResult(id, String.class, PATIENCE)::join)
                    .hasCauseInstanceOf(LayoutException.class);
        }

        assertThat(awaitResult("a")).succeedsWithin(PATIENCE).isEqualTo("x");
    }

    @Test
    void manyWaitsShareTheirCalls() {
        RedisServer server = fixture.privateServer();
        TaskQueue<String> own =
                fixture.on(fixture.clientOf(server), builder -> builder).queue(TYPE);
        own.schedule(Task.of("x").id("a"));
        own.history("a");
        server.call("CONFIG", "RESETSTAT");
        server.call("CLIENT", "PAUSE", 300);
        List<CompletableFuture<String>> waits = IntStream.range(0, 1000)
                .mapToObj(n -> own.awaitResult("t" + n, String.class, PATIENCE))
                .toList();

        assertThat(waits).extracting(ResultsTest::reasonOf).containsOnly(Reason.UNKNOWN_ID);
        String calls =
                server.call("INFO", "commandstats").text().replaceAll("(?s).*cmdstat_evalsha:calls=(\\d+).*", "$1");
        assertThat(Integer.parseInt(calls)).isLessThan(500);
    }

    /** An instance reads a partition's timelines in order, so the wait has seen its task once a later one has ended. */
    private CompletableFuture<String> scheduleAndAwait(Task<String> task) {
        CompletableFuture<String> result = awaitResult(queue.schedule(task).id());
        reasonOf(awaitResult("never"));
        return result;
    }

    private CompletableFuture<String> awaitResult(String id) {
        return queue.awaitResult(id, String.class, PATIENCE);
    }

    private static Reason reasonOf(CompletableFuture<?> result) {
        return ((NoResultException) result.handle((value, failure) -> failure).join()).reason();
    }
}
