package io.duetime.recurring;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.Recurrence;
import io.duetime.ScheduleInfo.State;
import io.duetime.Worker;
import io.duetime.testsupport.RedisServer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class DeclaredSchedulesTest extends ScheduleScenario {
    private static final Recurrence OLD = cron("0 25 * * * *");
    private static final Recurrence NEW = cron("0 45 * * * *");

    @Test
    void aScheduleThatNoLiveWorkerDeclaresIsOrphanedAndPilesUpNothing() {
        worker(node).start();
        Worker declarer = declare(OLD.overlap(Recurrence.Overlap.ALLOW), "old");
        runAt("10:25");
        assertThat(info("sales").isDeclared()).isTrue();

        declarer.close();
        runAt("11:25", "12:25", "13:30");

        assertThat(info("sales").state()).isEqualTo(State.ORPHANED);
        assertThat(info("sales").occurrences()).isEqualTo(1);
        assertThat(admin.stats(REPORT.name()).nextOccurrenceAt()).isEmpty();

        declare(OLD.overlap(Recurrence.Overlap.ALLOW), "old");
        runAt("13:30");

        assertThat(info("sales").state()).isEqualTo(State.ACTIVE);
        assertThat(instants()).isEqualTo(times("10:25", "13:25"));
    }

    @Test
    void anOldNodeDoesNotRevertANewerDeclaration() {
        declare(cron("0 1 * * * *"), "old");
        runAt("10:00:01");

        declare(cron("0 2 * * * *"), "new");
        runEvery(Duration.ofSeconds(5), "10:02");

        assertThat(payloads()).containsExactly("new");
    }

    @Test
    void anOldNodeThatRestartsMidDeployPrevailsOnlyWhileItLives() {
        declare(NEW, "new");
        runAt("10:00:01");
        Worker restarted = declare(OLD, "old");
        assertThat(info("sales").recurrence()).contains(OLD);

        restarted.close();
        runEvery(MINUTE, "10:45");

        assertThat(payloads()).containsExactly("new");
    }

    @Test
    void anOldNodeThatLacksAScheduleLeavesItAlone() {
        declare(NEW, "new");

        worker(newNode()).declare(REPORT, "other", cron("@daily"), "old").start();
        runAt("10:45");

        assertThat(payloads()).containsExactly("new");
    }

    @Test
    void aPauseOutlastsRenewalsAndDeploys() {
        declare(OLD, "old");
        schedules.pause("sales");
        runAt("10:25");

        declare(NEW, "new");
        runAt("10:45");

        assertThat(info("sales").state()).isEqualTo(State.PAUSED);
        assertThat(runs).isEmpty();
    }

    @Test
    void aDeclaredScheduleReturnsAfterAFlush() {
        RedisServer server = fixture.privateServer();
        Duetime live = fixture.on(fixture.clientOf(server), builder -> builder);
        AtomicInteger count = new AtomicInteger();
        live.worker()
                .handle(REPORT, (payload, context) -> count.incrementAndGet())
                .declare(REPORT, "sales", Recurrence.fixedDelay(Duration.ofMillis(20)), "eu")
                .start();
        await().atMost(PATIENCE).until(() -> count.get() > 0);

        server.call("FLUSHALL");
        int before = count.get();

        await().atMost(PATIENCE).until(() -> count.get() > before + 3);
        assertThat(live.queue(REPORT).schedules().find("sales").orElseThrow().isDeclared())
                .isTrue();
    }

    private Worker declare(Recurrence recurrence, String payload) {
        Duetime added = newNode();
        Worker worker =
                worker(added).declare(REPORT, "sales", recurrence, payload).start();
        added.runDue(PATIENCE);
        return worker;
    }
}
