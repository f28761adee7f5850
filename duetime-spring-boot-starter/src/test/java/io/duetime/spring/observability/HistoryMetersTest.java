package io.duetime.spring.observability;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.testsupport.TestClock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class HistoryMetersTest {
    private static final int MAX_BYTES = 128 << 10;

    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final TestClock clock = new TestClock();

    @Test
    void onlyATypeWithHistoryHasItsMeters() {
        Apps.at(clock).withBean(MeterRegistry.class, () -> registry).run(app -> {
            Duetime duetime = app.getBean(Duetime.class);
            TaskType<String> kept = TaskType.of("kept", String.class)
                    .keepHistory(Duration.ofDays(1))
                    .maxHistoryBytes(MAX_BYTES);
            duetime.queue(kept).scheduleAll(Collections.nCopies(2000, Task.of("x")));
            duetime.queue(TaskType.of("plain", String.class)).schedule(Task.of("x"));
            clock.advance(Duration.ofHours(2));
            Apps.sample(app);

            assertThat(registry.get("duetime.history.bytes").gauges())
                    .singleElement()
                    .satisfies(bytes -> assertThat(bytes.value()).isBetween(MAX_BYTES * 0.9, MAX_BYTES * 1.0));
            assertThat(registry.get("duetime.history.max.bytes").gauge().value())
                    .isEqualTo(MAX_BYTES);
            assertThat(registry.get("duetime.history.age").timeGauge().value(TimeUnit.HOURS))
                    .isEqualTo(2);
            assertThat(registry.get("duetime.history.evicted").functionCounter().count())
                    .isBetween(1.0, 1999.0);
        });
    }
}
