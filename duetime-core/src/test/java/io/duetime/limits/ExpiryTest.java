package io.duetime.limits;

import static io.duetime.fixture.Fixture.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.DeadReason;
import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExpiryTest {
    private static final TaskType<String> CODE = TaskType.of("send-code", String.class);
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Duetime duetime = fixture.manual();
    private final TaskQueue<String> queue = duetime.queue(CODE);
    private final Task<String> task =
            Task.of("1234").id("code").expiresAt(fixture.clock.instant().plus(MINUTE));
    private final List<String> runs = new CopyOnWriteArrayList<>();

    @Test
    void aTaskMayStillStartAtItsExpiryAndThenRunPastIt() {
        work((code, context) -> fixture.clock.advance(Duration.ofSeconds(5)));
        queue.schedule(task);

        fixture.advanceAndRun(duetime, MINUTE);

        assertThat(runs).hasSize(1);
        assertThat(queue.find("code")).isEmpty();
    }

    @Test
    void aTaskNotStartedInTimeIsDeadAndHoldsUpNoOther() {
        work((code, context) -> {});
        queue.scheduleAll(Collections.nCopies(100, Task.of("stale").expiresAt(fixture.clock.instant())));
        queue.schedule(task);
        queue.schedule(Task.of("lasting").after(MINUTE));

        fixture.advanceAndRun(duetime, MINUTE.plusMillis(1));

        assertThat(runs).containsExactly("lasting");
        TaskInfo dead = queue.find("code").orElseThrow();
        assertThat(dead.deadReason()).contains(DeadReason.EXPIRED);
        assertThat(dead.attempts()).isZero();
        assertThat(dead.expiresAt()).isEqualTo(task.expiresAt());
        assertThat(dead.payload()).asString(UTF_8).isEqualTo("\"1234\"");
        assertThat(duetime.admin().stats(CODE.name()).dead()).isEqualTo(101);
    }

    @Test
    void aRetryExpiresTooAndKeepsTheLastError() {
        work((code, context) -> {
            throw TaskSignal.retryAfter(MINUTE.multipliedBy(2), new IOException("gateway is down"));
        });
        queue.schedule(task);

        fixture.advanceAndRun(duetime, Duration.ZERO);
        fixture.advanceAndRun(duetime, MINUTE.multipliedBy(2));

        assertThat(runs).hasSize(1);
        TaskInfo dead = queue.find("code").orElseThrow();
        assertThat(dead.deadReason()).contains(DeadReason.EXPIRED);
        assertThat(dead.lastError().orElseThrow()).contains("gateway is down");
    }

    @Test
    void reschedulingKeepsTheExpiryAndReplacingDropsIt() {
        work((code, context) -> {});
        queue.schedule(task);
        queue.reschedule("code", MINUTE.multipliedBy(2));
        queue.schedule(task.id("other"));
        queue.schedule(Task.of("new").id("other").replacing());

        fixture.advanceAndRun(duetime, MINUTE.multipliedBy(2));

        assertThat(runs).containsExactly("new");
        assertThat(queue.find("code").orElseThrow().deadReason()).contains(DeadReason.EXPIRED);
    }

    @Test
    void aReplayedTaskRunsThoughItsTimeHasPassed() {
        work((code, context) -> {});
        queue.schedule(task);
        fixture.advanceAndRun(duetime, MINUTE.multipliedBy(2));

        duetime.admin()
                .replayDead(
                        CODE.name(), queue.find("code").orElseThrow().deadKey().orElseThrow());
        duetime.runDue(PATIENCE);

        assertThat(runs).containsExactly("1234");
    }

    private void work(Handler<String> behaviour) {
        duetime.worker()
                .handle(CODE, (code, context) -> {
                    runs.add(code);
                    behaviour.handle(code, context);
                })
                .start();
    }
}
