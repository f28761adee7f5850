package io.duetime.limits;

import static io.duetime.fixture.Fixture.PATIENCE;
import static io.duetime.limits.Starts.mostWithin;
import static io.duetime.limits.Starts.tasks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Admin;
import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RateLimitTest {
    private static final TaskType<String> LOOK_UP = TaskType.of("look-up", String.class);
    private static final Duration SECOND = Duration.ofSeconds(1);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Queue<Instant> starts = new ConcurrentLinkedQueue<>();
    private final List<Duetime> nodes = new ArrayList<>();
    private final Admin admin = fixture.manual().admin();
    private volatile Handler<String> behaviour = (payload, context) -> {};

    @ParameterizedTest(name = "{0} partitions")
    @ValueSource(ints = {1, 3})
    void workersTogetherUseAllPermitsAndNoWindowHoldsMore(int partitions) {
        TaskType<String> type = LOOK_UP.partitions(partitions);
        for (int i = 0; i < 3; i++) {
            work(type, perSecond(10));
        }
        nodes.get(0).queue(type).scheduleAll(tasks(300));

        for (int step = 0; step < 12; step++) {
            runAfter(Duration.ofMillis(250));
        }

        assertThat(starts).hasSize(30);
        assertThat(mostWithin(SECOND, starts)).isEqualTo(10);
        assertThat(admin.stats(type.name()).limits()).isEqualTo(perSecond(10));
    }

    @Test
    void theWindowSlidesAndIdleTimeSavesNoPermits() {
        TaskQueue<String> queue = work(LOOK_UP, perSecond(10));
        runAfter(Duration.ofHours(1));
        queue.scheduleAll(tasks(4));
        assertThat(runAfter(Duration.ZERO)).isEqualTo(4);
        queue.scheduleAll(tasks(100));

        assertThat(runAfter(Duration.ofMillis(600))).isEqualTo(6);
        assertThat(runAfter(Duration.ofMillis(399))).isZero();
        assertThat(runAfter(Duration.ofMillis(1))).isEqualTo(4);
        assertThat(runAfter(Duration.ofMillis(600))).isEqualTo(6);
    }

    @Test
    void allPermitsReturnAfterManySingleStarts() {
        work(LOOK_UP, HandlerOptions.defaults().limits(perSecond(210)).concurrency(1))
                .scheduleAll(tasks(500));
        assertThat(runAfter(Duration.ZERO)).isEqualTo(210);

        work(LOOK_UP, HandlerOptions.defaults().limits(perSecond(210)).concurrency(500));
        Collections.reverse(nodes);

        assertThat(runAfter(SECOND)).isEqualTo(210);
    }

    @Test
    void aRetryTakesAPermitAndAnExpiredTaskTakesNone() {
        behaviour = (payload, context) -> {
            throw TaskSignal.retryAfter(Duration.ZERO);
        };
        TaskQueue<String> queue = work(LOOK_UP, perSecond(3));
        queue.scheduleAll(Collections.nCopies(10, Task.of("late").expiresAt(fixture.clock.instant())));
        fixture.clock.advance(SECOND);
        queue.schedule(Task.of("failing"));

        assertThat(runAfter(Duration.ZERO)).isEqualTo(3);
        assertThat(admin.stats(LOOK_UP.name()).dead()).isEqualTo(10);
    }

    @Test
    void anOperatorChangesTheLimitAtRunTimeAndPutsItBack() {
        work(LOOK_UP, perSecond(10)).scheduleAll(tasks(200));
        assertThat(runAfter(Duration.ZERO)).isEqualTo(10);

        admin.overrideLimits(LOOK_UP.name(), perSecond(25));
        assertThat(runAfter(Duration.ZERO)).isEqualTo(15);
        admin.overrideLimits(LOOK_UP.name(), perSecond(2));
        work(LOOK_UP, perSecond(10));
        assertThat(runAfter(SECOND)).isEqualTo(2);
        assertThat(admin.stats(LOOK_UP.name()).limits()).isEqualTo(perSecond(2));
        assertThat(admin.stats(LOOK_UP.name()).hasLimitsOverride()).isTrue();

        admin.resetLimits(LOOK_UP.name());
        assertThat(runAfter(SECOND)).isEqualTo(10);
        assertThat(admin.stats(LOOK_UP.name()).hasLimitsOverride()).isFalse();

        admin.overrideLimits(LOOK_UP.name(), Limits.none());
        assertThat(runAfter(Duration.ZERO)).isEqualTo(200 - 37);
    }

    @Test
    void aTypeWithoutLimitsIsNotHeldUpAndStoresNoPermits() {
        TaskType<String> free = TaskType.of("free", String.class);
        work(LOOK_UP, perSecond(1)).scheduleAll(tasks(50));
        work(free, Limits.none()).scheduleAll(tasks(50));

        assertThat(runAfter(Duration.ZERO)).isEqualTo(51);
        assertThat(fixture.raw(free.name(), 0).call("EXISTS", "permits").number())
                .isZero();
        assertThat(fixture.raw(LOOK_UP.name(), 0).call("EXISTS", "permits").number())
                .isOne();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, -1})
    void aLimitBelowOneIsRefusedByName(int limit) {
        assertThatThrownBy(() -> perSecond(limit))
                .hasMessage("rate limit must be between 1 and 1000000, but is " + limit);
        assertThatThrownBy(() -> Limits.none().concurrency(limit))
                .hasMessage("concurrency limit must be between 1 and 1000000, but is " + limit);
        assertThatThrownBy(() -> Limits.none().rate(1, Duration.ofSeconds(limit)))
                .hasMessageStartingWith("rate period must be at least 1 ms");
    }

    @Test
    void aLimitThatLeavesAPartitionNoShareIsRefused() {
        TaskType<String> type = LOOK_UP.partitions(4);
        assertThatThrownBy(() -> work(type, perSecond(3)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("rate limit 3", "4 partitions");
        work(type, perSecond(4));

        assertThatThrownBy(() -> admin.overrideLimits(type.name(), Limits.none().concurrency(3)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("concurrency limit 3", "4 partitions");
        assertThat(admin.stats(type.name()).hasLimitsOverride()).isFalse();
    }

    private TaskQueue<String> work(TaskType<String> type, Limits limits) {
        return work(type, HandlerOptions.defaults().limits(limits));
    }

    private TaskQueue<String> work(TaskType<String> type, HandlerOptions options) {
        Duetime node = fixture.manual();
        node.worker()
                .handle(type, options, (payload, context) -> {
                    starts.add(context.startedAt());
                    behaviour.handle(payload, context);
                })
                .start();
        nodes.add(node);
        return node.queue(type);
    }

    /** Returns how many runs started. */
    private int runAfter(Duration time) {
        int before = starts.size();
        fixture.clock.advance(time);
        nodes.forEach(node -> node.runDue(PATIENCE));
        return starts.size() - before;
    }

    private static Limits perSecond(int count) {
        return Limits.none().rate(count, SECOND);
    }
}
