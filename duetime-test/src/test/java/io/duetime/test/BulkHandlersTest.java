package io.duetime.test;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.BulkHandler;
import io.duetime.BulkTask;
import io.duetime.Duetime;
import io.duetime.RunOutcome;
import io.duetime.Task;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs the samples of docs/bulk-handlers.md. */
@ExtendWith(DuetimeExtension.class)
class BulkHandlersTest {
    private static final TaskType<Row> ROW = TaskType.of("row", Row.class);

    record Row(int number) {}

    static class Table {
        final Set<Row> rows = ConcurrentHashMap.newKeySet();

        void upsertAll(List<Row> more) throws SQLException {
            if (more.contains(new Row(13))) {
                throw new SQLException("a constraint is violated");
            }
            rows.addAll(more);
        }
    }

    private final Table table = new Table();

    @Test
    void advanceStopsAtEachRetryOfABulk(TestKit kit, Duetime duetime) {
        // sample: bulk-handler
        duetime.worker()
                .handleBulk(ROW, 500, tasks -> {
                    List<Row> rows = tasks.stream().map(BulkTask::payload).toList();
                    table.upsertAll(rows);
                })
                .start();
        // end sample
        duetime.queue(ROW)
                .scheduleAll(IntStream.range(0, 500)
                        .mapToObj(number -> Task.of(new Row(number)).id("row-" + number))
                        .toList());

        kit.advance(Duration.ofMinutes(3));
        kit.assertQueue(ROW).hasCompleted(499).hasDead(0);

        kit.advance(Duration.ofHours(3));
        kit.assertTask(ROW, "row-13").isDead().hasErrorContaining("constraint");
        kit.assertTask(ROW, "row-499").hasRuns(RunOutcome.RETRIED, RunOutcome.COMPLETED);
        assertThat(table.rows).hasSize(499);
    }

    @Test
    void aBulkHandlerCanBeCalledDirectly() throws Exception {
        // sample: bulk-fail
        BulkHandler<Row> handler = tasks -> {
            List<Row> valid = new ArrayList<>();
            for (BulkTask<Row> task : tasks) {
                if (task.payload().number() < 0) {
                    task.fail(TaskSignal.giveUp("negative number"));
                } else {
                    valid.add(task.payload());
                }
            }
            table.upsertAll(valid);
        };
        // end sample

        // sample: bulk-test
        var good = TestBulkTask.of(new Row(1), TestTaskContext.of("row", "good"));
        var bad = TestBulkTask.of(new Row(-1), TestTaskContext.of("row", "bad"));

        handler.handle(List.of(good, bad));

        assertThat(good.failure()).isEmpty();
        assertThat(bad.failure()).containsInstanceOf(TaskSignal.class);
        // end sample
    }
}
