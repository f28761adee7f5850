package io.duetime.recurring;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Recurrence;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManyNodesTest extends ScheduleScenario {
    private static final int NODES = 5;

    @Test
    void nodesThatKeepPuttingOneScheduleRunEachInstantOnce() {
        List<Duetime> nodes = Stream.generate(this::newNode).limit(NODES).toList();
        nodes.forEach(one -> worker(one).start());
        ExecutorService threads = Executors.newFixedThreadPool(NODES);
        try {
            while (!clock.instant().isAfter(at("10:00:08"))) {
                nodes.stream()
                        .map(one -> CompletableFuture.runAsync(() -> putAndRun(one), threads))
                        .toList()
                        .forEach(CompletableFuture::join);
                clock.advance(Duration.ofMillis(100));
            }
        } finally {
            threads.shutdown();
        }

        assertThat(instants()).isEqualTo(times("10:00:02", "10:00:04", "10:00:06", "10:00:08"));
        assertThat(info("sales").skipped()).isZero();
    }

    @Test
    void restartsNeitherPostponeNorTriggerAnHourlySchedule() {
        while (!clock.instant().isAfter(at("12:00"))) {
            try (Duetime restarted = newNode()) {
                restarted.queue(REPORT).schedules().put("put", Recurrence.every(HOUR), "eu");
                worker(restarted)
                        .declare(REPORT, "declared", Recurrence.fixedDelay(HOUR), "eu")
                        .start();
                restarted.runDue(PATIENCE);
            }
            clock.advance(Duration.ofMinutes(20));
        }

        assertThat(instants()).isEqualTo(times("11:00", "11:00", "12:00", "12:00"));
    }

    private static void putAndRun(Duetime on) {
        on.queue(REPORT).schedules().put("sales", Recurrence.every(Duration.ofSeconds(2)), "eu");
        on.runDue(PATIENCE);
    }
}
