package io.duetime.batches;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.BatchBuilder;
import io.duetime.BatchInfo;
import io.duetime.BatchState;
import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.RetryPolicy;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.Scenario;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.transport.StoreSettings;
import io.duetime.testsupport.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.redisson.api.RedissonClient;

/** An instance on the test's clock, with a type for members and one for final steps, which records what ran. */
final class Rig {
    static final TaskType<String> MEMBER = TaskType.of("member", String.class).partitions(4);
    static final TaskType<String> STEP = TaskType.of("step", String.class);

    /** A task is dead at its second failure, which comes a second after the first. */
    static final HandlerOptions TWO_ATTEMPTS =
            HandlerOptions.defaults().concurrency(64).retry(RetryPolicy.delays(Duration.ofSeconds(1)));

    final Fixture fixture;
    final Duetime duetime;
    final Queue<String> members = new ConcurrentLinkedQueue<>();
    final Queue<String> steps = new ConcurrentLinkedQueue<>();

    Rig(Fixture fixture) {
        this(fixture, fixture.manual());
    }

    Rig(Fixture fixture, Duetime duetime) {
        this.fixture = fixture;
        this.duetime = duetime;
    }

    /** Returns tasks whose id is their payload. */
    static List<Task<String>> named(String... ids) {
        return Stream.of(ids).map(id -> Task.of(id).id(id)).toList();
    }

    static List<Task<String>> numbered(int count) {
        return named(Scenario.numbered("m", count));
    }

    /** Returns a store on the test's clock, for tests that take a review's steps by hand. */
    static Store storeOn(RedissonClient client, Fixture fixture) {
        Store store = new Store(
                client, new StoreSettings(fixture.namespace, Fixture.PATIENCE, 0, Duration.ZERO, fixture.clock));
        fixture.<AutoCloseable>closing(store::close);
        return store;
    }

    /** Begins the batch "b", with both final steps. */
    BatchBuilder batch() {
        return duetime.batch("b").then(STEP, Task.of("then")).orElse(STEP, Task.of("orElse"));
    }

    Rig handleSteps() {
        duetime.worker().handle(STEP, (step, context) -> steps.add(step)).start();
        return this;
    }

    Rig handleMembers() {
        return handleMembers((member, context) -> {});
    }

    Rig handleMembers(Handler<String> handler) {
        return handle(MEMBER, handler);
    }

    /** Records each run that returns. */
    Rig handle(TaskType<String> type, Handler<String> handler) {
        duetime.worker()
                .handle(type, TWO_ATTEMPTS, (member, context) -> {
                    handler.handle(member, context);
                    members.add(member);
                })
                .start();
        return this;
    }

    void run() {
        advance(Duration.ZERO);
    }

    void advance(Duration time) {
        fixture.advanceAndRun(duetime, time);
    }

    /** Reads "b" from the list, since {@code find} would do the workers' job for them. */
    BatchInfo info() {
        return duetime.batches().list(null, 100).items().stream()
                .filter(batch -> batch.id().equals("b"))
                .findFirst()
                .orElseThrow();
    }

    void assertCounts(BatchState state, long completed, long dead, long cancelled, long unfinished) {
        BatchInfo info = info();
        assertThat(List.of(info.state(), info.total(), info.completed(), info.dead(), info.cancelled()))
                .as("state, total, completed, dead, cancelled")
                .isEqualTo(List.of(state, completed + dead + cancelled + unfinished, completed, dead, cancelled));
    }

    /** Returns the dead key of the latest dead member with this id. */
    String deadKey(String id) {
        return duetime.queue(MEMBER).find(id).orElseThrow().deadKey().orElseThrow();
    }

    /** Returns the last parts of the names of all keys that hold something of a batch. */
    Set<String> keysOfBatches(RedisServer server) {
        return server.call("KEYS", "duetime:" + fixture.namespace + ":*").texts().stream()
                .filter(key -> key.contains(":+batches:") ? !key.endsWith(":meta") : key.contains("}:batch"))
                .map(key -> key.substring(key.lastIndexOf(':') + 1))
                .collect(Collectors.toSet());
    }
}
