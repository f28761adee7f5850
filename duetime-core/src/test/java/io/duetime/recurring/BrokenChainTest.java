package io.duetime.recurring;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.DeadReason;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Recurrence;
import io.duetime.RetryPolicy;
import io.duetime.Schedules;
import io.duetime.TaskContext;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.ChildJvm;
import io.duetime.testsupport.Clients;
import io.duetime.testsupport.SharedRedis;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Run 1 overruns, run 2 spends its retries, run 3 throws an error, and the worker of run 4 is killed. */
class BrokenChainTest {
    private static final TaskType<String> SYNC = TaskType.of("sync", String.class);
    private static final Duration PERIOD = Duration.ofMillis(100);
    private static final Map<String, Recurrence> SCHEDULES =
            Map.of("rate", Recurrence.every(PERIOD), "delay", Recurrence.fixedDelay(PERIOD));
    private static final HandlerOptions OPTIONS = HandlerOptions.defaults()
            .retry(RetryPolicy.delays(PERIOD.multipliedBy(2)))
            .lease(Duration.ofSeconds(2));

    @RegisterExtension
    final Fixture fixture = new Fixture();

    @Test
    void laterOccurrencesRunAndNoneOverlap() {
        try (Duetime duetime = fixture.live();
                ChildJvm doomed =
                        ChildJvm.start(DoomedWorker.class, SharedRedis.server().address(), fixture.namespace)) {
            Schedules<String> schedules = duetime.queue(SYNC).schedules();
            SCHEDULES.forEach((name, recurrence) -> schedules.put(name, recurrence, name));
            SCHEDULES.keySet().forEach(name -> doomed.awaitLine(name + " starts 4"));
            doomed.kill();

            Set<String> ranAgain = ConcurrentHashMap.newKeySet();
            duetime.worker()
                    .handle(SYNC, OPTIONS.maxLostWorkers(1), (name, context) -> ranAgain.add(name))
                    .start();

            await().atMost(PATIENCE).until(() -> ranAgain.equals(SCHEDULES.keySet()));
            for (String name : SCHEDULES.keySet()) {
                assertThat(doomed.lines().stream()
                                .filter(line -> line.startsWith(name + " "))
                                .map(line -> line.substring(name.length() + 1)))
                        .containsExactly(
                                "starts 1", "ends 1", "starts 2", "starts 2", "starts 3", "starts 3", "starts 4");
            }
            assertThat(duetime.admin()
                            .list(SYNC.name(), TaskState.DEAD, null, 10)
                            .items())
                    .map(task -> task.deadReason().orElseThrow())
                    .containsExactly(
                            DeadReason.WORKER_LOST,
                            DeadReason.WORKER_LOST,
                            DeadReason.FAILED,
                            DeadReason.FAILED,
                            DeadReason.FAILED,
                            DeadReason.FAILED);
            assertThat(schedules.find("rate").orElseThrow().skipped()).isPositive();
        }
    }

    static final class DoomedWorker {
        public static void main(String[] arguments) {
            Duetime.builder(Clients.connect(arguments[0]))
                    .namespace(arguments[1])
                    .build()
                    .worker()
                    .handle(SYNC, OPTIONS, DoomedWorker::run)
                    .start();
        }

        private static final Map<String, Set<String>> SEEN = new ConcurrentHashMap<>();

        private static void run(String name, TaskContext context) throws Exception {
            Set<String> ids = SEEN.computeIfAbsent(name, unused -> ConcurrentHashMap.newKeySet());
            ids.add(context.id());
            System.out.println(name + " starts " + ids.size());
            switch (ids.size()) {
                case 1 -> Thread.sleep(PERIOD.multipliedBy(4).toMillis());
                case 2 -> throw new IOException("no route to the bank");
                case 3 -> throw new NoClassDefFoundError("Ledger");
                default -> new CountDownLatch(1).await();
            }
            System.out.println(name + " ends " + ids.size());
        }
    }
}
