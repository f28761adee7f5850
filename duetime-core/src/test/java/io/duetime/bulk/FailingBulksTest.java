package io.duetime.bulk;

import static io.duetime.bulk.Rows.DEFAULTS;
import static io.duetime.bulk.Rows.ROW;
import static io.duetime.fixture.Fixture.PATIENCE;
import static io.duetime.fixture.Scenario.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.tuple;

import io.duetime.BulkHandler;
import io.duetime.BulkTask;
import io.duetime.DeadReason;
import io.duetime.Duetime;
import io.duetime.RetryPolicy;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.Logs;
import io.duetime.fixture.Scenario;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a failure costs, and whom. */
class FailingBulksTest {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final BulkHandler<String> CHOKES_ON_R7 = tasks -> {
        if (Rows.has(tasks, "r7")) {
            throw new IOException("bad row");
        }
    };

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Rows rows = new Rows(fixture.manual());

    static Stream<Arguments> policies() {
        return Stream.of(
                Arguments.of(RetryPolicy.defaults(), 10),
                Arguments.of(RetryPolicy.delays(SECOND, SECOND), 3),
                Arguments.of(RetryPolicy.delays(Duration.ZERO), 2),
                Arguments.of(RetryPolicy.none(), 2));
    }

    @ParameterizedTest
    @MethodSource("policies")
    void ofABulkWithOneBadRowOnlyThatOneDies(RetryPolicy policy, int runsOfTheBadRow) {
        rows.add(numbered("r", 500)).handle(500, DEFAULTS.retry(policy), CHOKES_ON_R7);

        runAllRetries();

        assertThat(rows.completed()).isEqualTo(499);
        assertThat(rows.dead()).extracting(TaskInfo::id).containsExactly("r7");
        assertThat(rows.dead().get(0).lastError().orElseThrow()).startsWith("java.io.IOException: bad row");
        assertThat(rows.sizesOfCallsWith("r7"))
                .hasSize(runsOfTheBadRow)
                .startsWith(500)
                .endsWith(1);
    }

    @Test
    void aThrowSpendsAnAttemptOfAllAndIsLoggedOnce() {
        Logs logs = fixture.closing(new Logs());
        rows.add(numbered("r", 500)).handle(500, DEFAULTS, CHOKES_ON_R7);

        rows.run();

        TaskInfo neighbour = rows.queue.find("r8").orElseThrow();
        assertThat(rows.stats().waiting()).isEqualTo(500);
        assertThat(neighbour.attempts()).isEqualTo(1);
        assertThat(neighbour.lastError()).contains("Its bulk of 500 tasks failed: java.io.IOException: bad row");
        assertThat(neighbour.nextRunAt())
                .isEqualTo(rows.queue.find("r499").orElseThrow().nextRunAt());
        assertThat(logs.containing("\"row\" failed")).hasSize(1);

        fixture.advanceAndRun(rows.duetime, Duration.ofSeconds(2));

        assertThat(rows.sizes()).containsExactly(500, 125, 125, 125, 125);
    }

    @Test
    void aBulkThatWasNotFullShrinksToo() {
        rows.add(numbered("r", 16)).handle(500, DEFAULTS, CHOKES_ON_R7);

        runAllRetries();

        assertThat(rows.sizesOfCallsWith("r7")).startsWith(16, 4, 1);
    }

    @Test
    void retriedTasksDoNotSpoilTheBulksOfNewOnes() {
        rows.add("r7", "r8").handle(500, DEFAULTS, CHOKES_ON_R7);
        rows.run();
        rows.add(numbered("new", 100));

        fixture.advanceAndRun(rows.duetime, Duration.ofSeconds(2));

        assertThat(rows.sizesOfCallsWith("new0")).containsExactly(100);
        assertThat(rows.completed()).isEqualTo(101);
    }

    @Test
    void eachTaskCanHaveAnOutcomeOfItsOwn() {
        rows.add("done", "fails", "quits", "snoozes", "waits").handle(10, DEFAULTS, tasks -> {
            for (BulkTask<String> task : tasks) {
                switch (task.payload()) {
                    case "fails" -> task.fail(new IOException("no such account"));
                    case "quits" -> task.fail(TaskSignal.giveUp("never"));
                    case "snoozes" -> task.fail(TaskSignal.snooze(Duration.ofHours(1)));
                    case "waits" -> task.fail(TaskSignal.retryAfter(Duration.ofHours(2)));
                    default -> {}
                }
            }
        });

        rows.run();

        assertThat(rows.completed()).isEqualTo(1);
        assertThat(rows.dead())
                .extracting(TaskInfo::id, task -> task.deadReason().orElseThrow())
                .containsExactly(tuple("quits", DeadReason.GAVE_UP));
        assertThat(rows.queue.find("fails").orElseThrow().lastError().orElseThrow())
                .startsWith("java.io.IOException: no such account");
        assertWaits("snoozes", 0, Duration.ofHours(1));
        assertWaits("waits", 1, Duration.ofHours(2));
    }

    @Test
    void aTaskKeepsItsOwnFailureIfTheHandlerThenThrows() {
        rows.add("a", "b").handle(10, DEFAULTS.retry(RetryPolicy.delays(SECOND)), tasks -> {
            tasks.get(0).fail(TaskSignal.giveUp("never"));
            throw new IOException("commit failed");
        });

        rows.run();

        assertThat(rows.dead()).extracting(TaskInfo::id).containsExactly("a");
        assertWaits("b", 1, SECOND);
    }

    @Test
    void aThrownSnoozeSnoozesAll() {
        rows.add("a", "b").handle(10, DEFAULTS, tasks -> {
            throw TaskSignal.snooze(SECOND);
        });

        rows.run();

        assertWaits("a", 0, SECOND);
        assertWaits("b", 0, SECOND);
    }

    @Test
    void aThrownGiveUpEndsOnlyATaskThatWasAlone() {
        rows.add(numbered("r", 10)).handle(10, DEFAULTS, tasks -> {
            if (Rows.has(tasks, "r7")) {
                throw TaskSignal.giveUp("bad row");
            }
        });

        runAllRetries();

        assertThat(rows.completed()).isEqualTo(9);
        assertThat(rows.dead())
                .singleElement()
                .matches(task -> task.deadReason().orElseThrow() == DeadReason.GAVE_UP);
    }

    @Test
    void aTimeOutKillsOnlyTheTaskThatHangs() {
        rows.add("hangs", "fine");
        rows.handle(10, DEFAULTS.retry(RetryPolicy.none()).timeout(SECOND), tasks -> {
            if (Rows.has(tasks, "hangs")) {
                new CountDownLatch(1).await();
            }
        });

        rows.run();

        assertThat(rows.completed()).isEqualTo(1);
        assertThat(rows.dead()).extracting(TaskInfo::id).containsExactly("hangs");
    }

    @Test
    void anUnreadablePayloadFailsAlone() {
        Duetime reader = fixture.manual();
        List<List<Integer>> seen = new CopyOnWriteArrayList<>();
        rows.add("1", "two", "3");
        reader.worker()
                .handleBulk(
                        TaskType.of("row", Integer.class),
                        10,
                        DEFAULTS.retry(RetryPolicy.none()),
                        tasks -> seen.add(tasks.stream().map(BulkTask::payload).toList()))
                .start();

        reader.runDue(PATIENCE);

        assertThat(seen).containsExactly(List.of(1, 3));
        assertThat(rows.completed()).isEqualTo(2);
        assertThat(rows.dead().get(0).lastError().orElseThrow()).contains("The payload cannot be read");
    }

    @Test
    void aDamagedBodyGoesToTheDeadAlone() {
        rows.add("a", "b", "c");
        fixture.raw("row", 0).call("HSET", "bodies", "b", new byte[] {1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9, 9});
        rows.handle(10, DEFAULTS, tasks -> {});

        rows.run();

        assertThat(rows.calls).containsExactly(List.of("a", "c"));
        assertThat(rows.dead().get(0).deadReason()).contains(DeadReason.UNREADABLE);
    }

    @Test
    void aTaskCannotBeFailedOnceItsHandlerHasReturned() {
        List<BulkTask<String>> kept = new CopyOnWriteArrayList<>();
        rows.add("a").handle(10, DEFAULTS, kept::addAll);

        rows.run();

        assertThatIllegalStateException()
                .isThrownBy(() -> kept.get(0).fail(new IOException("late")))
                .withMessageContaining("after its bulk handler has ended");
    }

    @Test
    void tasksThatLostAWorkerComeBackInSmallBulks() {
        Scenario crashing = new Scenario(fixture, ROW);
        rows.add(numbered("r", 100));
        crashing.claim(100);
        crashing.loseWorker();
        rows.handle(100, DEFAULTS, tasks -> {});

        rows.run();

        assertThat(rows.sizes()).hasSize(10).containsOnly(10);
    }

    @Test
    void aSuspectRunsAloneAndHoldsUpNoBulk() {
        Scenario crashing = new Scenario(fixture, ROW);
        rows.add("killer");
        for (int crash = 0; crash < 2; crash++) {
            crashing.claim(1);
            crashing.loseWorker();
        }
        rows.queue.scheduleAll(List.of(Task.of("a").id("a"), Task.of("z").id("z")));
        rows.handle(100, DEFAULTS, tasks -> {});

        rows.run();

        assertThat(rows.calls).containsExactlyInAnyOrder(List.of("killer"), List.of("a", "z"));
    }

    private void runAllRetries() {
        for (int attempt = 0; attempt < 10; attempt++) {
            fixture.advanceAndRun(rows.duetime, Duration.ofHours(1));
        }
    }

    private void assertWaits(String id, int attempts, Duration delay) {
        TaskInfo task = rows.queue.find(id).orElseThrow();
        assertThat(task.attempts()).isEqualTo(attempts);
        assertThat(task.nextRunAt()).contains(fixture.clock.instant().plus(delay));
    }
}
