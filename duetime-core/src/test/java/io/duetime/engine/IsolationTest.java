package io.duetime.engine;

import static io.duetime.fixture.Fixture.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.CancelOutcome;
import io.duetime.DeadReason;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.ReplayOutcome;
import io.duetime.RetryPolicy;
import io.duetime.ScheduleOutcome;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.TypeRef;
import io.duetime.TypeStats.Total;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.RawPartition;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One bad record, payload, type or name harms no other. */
class IsolationTest {
    record Before(long orderId, String note) {}

    record Renamed(long orderId) {}

    private static final TaskType<String> TYPE = TaskType.of("job", String.class);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Duetime duetime = fixture.manual();
    private final Queue<String> ran = new ConcurrentLinkedQueue<>();

    @Test
    void unreadableRecordsAreKeptAndReportedWhileTheRestRun() {
        List<String> odd = List.of("corrupt state", "future state", "future body", "no body", "corrupt headers");
        duetime.queue(TYPE)
                .scheduleAll(odd.stream().map(id -> Task.of("odd").id(id)).toList());
        duetime.queue(TYPE).scheduleAll(Collections.nCopies(100, Task.of("good")));
        RawPartition raw = fixture.raw("job", 0);
        byte[] future = "\2 a body from a later release".getBytes(UTF_8);
        raw.call("HSET", "states", "corrupt state", "?", "future state", "\2" + "\1".repeat(60));
        raw.call("HSET", "bodies", "future body", future, "corrupt headers", "\1\0incarnat\177\177");
        raw.call("HDEL", "bodies", "no body");
        assertThat(duetime.admin().list("job", TaskState.WAITING, null, 200).items())
                .hasSize(105);

        work(duetime, TYPE);
        duetime.runDue(PATIENCE);

        assertThat(ran).hasSize(100).containsOnly("good");
        assertThat(duetime.admin().list("job", TaskState.DEAD, null, 10).items())
                .allMatch(task -> task.deadReason().orElseThrow() == DeadReason.UNREADABLE)
                .extracting(TaskInfo::id)
                .containsExactlyInAnyOrderElementsOf(odd);
        assertThat(duetime.queue(TYPE).find("future body").orElseThrow().payload())
                .isEqualTo(future);
    }

    @Test
    void aRenamedClassReadsOldPayloadsAndABadOneFailsAlone() {
        duetime.queue(TaskType.of("order", Before.class))
                .schedule(Task.of(new Before(9007199254740993L, "订单")).id("good"));
        TaskQueue<byte[]> stored = duetime.admin().queue("order");
        stored.schedule(Task.of("{\"orderId\":\"x\"}".getBytes(UTF_8)).id("bad"));
        assertThat(stored.find("good").orElseThrow().payload())
                .asString(UTF_8)
                .isEqualTo("{\"orderId\":9007199254740993,\"note\":\"订单\"}");

        duetime.worker()
                .handle(
                        TaskType.of("order", Renamed.class),
                        HandlerOptions.defaults().retry(RetryPolicy.none()),
                        (order, context) -> ran.add(order.toString()))
                .start();
        duetime.runDue(PATIENCE);

        assertThat(ran).containsExactly("Renamed[orderId=9007199254740993]");
        TaskInfo bad = stored.find("bad").orElseThrow();
        assertThat(bad.lastError().orElseThrow()).contains("cannot be read as", "Renamed");
        assertThat(duetime.admin().replayDead("order", bad.deadKey().orElseThrow()))
                .isEqualTo(ReplayOutcome.REPLAYED);
    }

    @Test
    void aGenericPayloadKeepsItsElementType() {
        TaskType<List<Renamed>> type = TaskType.of("list", new TypeRef<>() {});
        duetime.queue(type).schedule(Task.of(List.of(new Renamed(7))));
        duetime.worker()
                .handle(
                        type,
                        (orders, context) -> ran.add("order " + orders.get(0).orderId()))
                .start();
        duetime.runDue(PATIENCE);
        assertThat(ran).containsExactly("order 7");
    }

    @Test
    void aTypeThatNoWorkerHasWaitsUntouchedAndShowsAsUnhandled() {
        duetime.queue(TaskType.of("new", String.class)).scheduleAll(Collections.nCopies(10_000, Task.of("new")));
        duetime.queue(TYPE).scheduleAll(Collections.nCopies(10, Task.of("known")));

        work(duetime, TYPE);
        duetime.runDue(PATIENCE);

        assertThat(ran).hasSize(10).containsOnly("known");
        assertThat(duetime.admin().stats("new"))
                .matches(stats -> stats.due() == 10_000 && stats.total(Total.STARTED) == 0);
        assertThat(duetime.admin().unhandledTypes()).containsExactly("new");
    }

    @ParameterizedTest
    @ValueSource(strings = {"订单", "a{b}c", "a:0", "+registry", "a b*\n\"'"})
    void namespacesWithEqualNamesAndIdsDoNotMeet(String name) {
        TaskType<String> type = TaskType.of(name, String.class).partitions(2);
        Duetime other = fixture.manual(builder -> builder.namespace(fixture.namespace + ":" + name));
        duetime.queue(type).schedule(Task.of("ours").id("x:{y}"));
        assertThat(other.queue(type).schedule(Task.of("theirs").id("x:{y}")).outcome())
                .isEqualTo(ScheduleOutcome.CREATED);

        work(duetime, type);
        duetime.runDue(PATIENCE);

        assertThat(ran).containsExactly("ours");
        assertThat(other.admin().types()).containsExactly(name);
        assertThat(other.queue(type).cancel("x:{y}")).isEqualTo(CancelOutcome.CANCELLED);
    }

    private void work(Duetime instance, TaskType<String> type) {
        instance.worker().handle(type, (text, context) -> ran.add(text)).start();
    }
}
