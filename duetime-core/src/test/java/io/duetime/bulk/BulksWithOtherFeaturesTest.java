package io.duetime.bulk;

import static io.duetime.bulk.Rows.DEFAULTS;
import static io.duetime.bulk.Rows.ROW;
import static io.duetime.fixture.Scenario.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.BatchInfo;
import io.duetime.RetryPolicy;
import io.duetime.Task;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a task's context or its ending sets off belongs to that task alone, whatever call it was in. */
class BulksWithOtherFeaturesTest {
    private static final TaskType<String> NEXT = TaskType.of("next", String.class);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    @Test
    void aBatchCountsEachMemberOfABulk() {
        Rows rows = new Rows(fixture.manual());
        rows.duetime
                .batch("import")
                .add(ROW, Stream.of(numbered("r", 300)).map(Task::of))
                .orElse(NEXT, Task.of("some failed"))
                .submit();
        rows.handle(500, DEFAULTS.retry(RetryPolicy.delays(Duration.ZERO, Duration.ZERO)), tasks -> {
            if (Rows.has(tasks, "r7")) {
                throw new IOException("bad row");
            }
        });

        rows.run();

        assertThat(rows.duetime.batches().find("import").orElseThrow())
                .extracting(BatchInfo::completed, BatchInfo::dead)
                .containsExactly(299L, 1L);
        assertThat(rows.duetime.admin().stats("next").waiting()).isEqualTo(1);
    }

    @Test
    void onlyTheTasksThatCompleteHaveTheirFollowUpsAndResults() {
        Rows rows = new Rows(fixture.manual(), ROW.keepHistory(Duration.ofDays(1))).add("done", "quits");
        rows.handle(10, DEFAULTS, tasks -> {
            tasks.forEach(task -> {
                task.context().followWith(NEXT, Task.of("more").id(task.payload()));
                task.context().result("of " + task.payload());
            });
            tasks.get(1).fail(TaskSignal.giveUp("never"));
        });

        rows.run();

        assertThat(rows.duetime.queue(NEXT).find("done")).isPresent();
        assertThat(rows.duetime.queue(NEXT).find("quits")).isEmpty();
        assertThat(rows.queue.result("done", String.class)).contains("of done");
        assertThat(rows.queue.result("quits", String.class)).isEmpty();
    }
}
