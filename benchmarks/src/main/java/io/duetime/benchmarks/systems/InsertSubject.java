package io.duetime.benchmarks.systems;

import io.duetime.BulkTask;
import io.duetime.Worker;
import io.duetime.benchmarks.subject.OrderTable;
import io.duetime.benchmarks.subject.Setup;
import io.duetime.benchmarks.subject.SubjectLoop;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Duetime with a handler that inserts a row for each task. A task counts as run once its row is committed. */
public final class InsertSubject extends DuetimeSubject {
    private final OrderTable orders;
    private int tasksPerCall = 1;

    private InsertSubject(Setup setup) throws SQLException {
        super(setup);
        orders = new OrderTable(setup, setup.slots());
    }

    public static void main(String[] arguments) throws IOException {
        SubjectLoop.serve(
                InsertSubject::new,
                Map.of(
                        "tasksPerCall",
                        (subject, request) -> {
                            ((InsertSubject) subject).tasksPerCall =
                                    request.path("count").asInt();
                            return Map.of();
                        },
                        "rows",
                        (subject, request) -> Map.of("count", ((InsertSubject) subject).orders.count())));
    }

    @Override
    public void startWorkers(Consumer<String> handler) {
        Worker.Builder worker = consumers.get(0).worker();
        if (tasksPerCall == 1) {
            worker.handle(type, options, (payload, context) -> insert(List.of(payload), handler))
                    .start();
        } else {
            worker.handleBulk(
                            type,
                            tasksPerCall,
                            options,
                            tasks ->
                                    insert(tasks.stream().map(BulkTask::payload).toList(), handler))
                    .start();
        }
    }

    @Override
    public void close() {
        super.close();
        orders.close();
    }

    private void insert(List<String> payloads, Consumer<String> afterwards) throws SQLException {
        orders.insert(payloads);
        payloads.forEach(afterwards);
    }
}
