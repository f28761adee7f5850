package io.duetime.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.BulkTask;
import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskSignal;
import io.duetime.TypeStats;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

class BulkTaskHandlerTest {
    record Order(long id, String state) {}

    static class Imports {
        private final JdbcTemplate jdbc;

        Imports(JdbcTemplate jdbc) {
            this.jdbc = jdbc;
        }

        // sample: spring-bulk
        @BulkTaskHandler(value = "import-order", size = 500)
        @Transactional
        public void insert(List<Order> orders) {
            jdbc.batchUpdate("merge into orders key (id) values (?, ?)", orders, orders.size(), (row, order) -> {
                row.setLong(1, order.id());
                row.setString(2, order.state());
            });
        }
        // end sample
    }

    static class FailsAtCommit {
        @BulkTaskHandler("import-order")
        @Transactional
        public void insert(List<Order> orders) {
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void beforeCommit(boolean readOnly) {
                    throw new IllegalStateException("a deferred constraint is violated");
                }
            });
        }
    }

    static class Picky {
        final List<Integer> sizes = new CopyOnWriteArrayList<>();

        @BulkTaskHandler("import-order")
        void insert(List<? extends BulkTask<Order>> tasks) {
            sizes.add(tasks.size());
            tasks.stream()
                    .filter(task -> task.payload().id() == 7)
                    .forEach(task -> task.fail(TaskSignal.giveUp("unlucky")));
        }
    }

    static class TakesOne {
        @BulkTaskHandler("import-order")
        void insert(Order order) {}
    }

    static class NamesNoPayload {
        @BulkTaskHandler("import-order")
        void insert(List<BulkTask<?>> tasks) {}
    }

    static class WrongAnnotation {
        @TaskHandler("import-order")
        void insert(List<BulkTask<Order>> tasks) {}
    }

    @Test
    void ofFiveHundredRowsOnlyTheBadOneDies() {
        withDatabase(Imports.class)
                .withPropertyValues("duetime.types.import-order.retry.delays=0s,0s")
                .run(context -> {
                    Apps.queue(context, "import-order", Order.class)
                            .schedule(Task.of(new Order(-1, "too long for its column")));
                    TypeStats stats = run(context, 499);

                    assertThat(stats.total(TypeStats.Total.COMPLETED)).isEqualTo(499);
                    assertThat(stats.dead()).isEqualTo(1);
                    assertThat(context.getBean(JdbcTemplate.class).queryForList("select id from orders"))
                            .hasSize(499);
                });
    }

    @Test
    void aFailedCommitCompletesNone() {
        withDatabase(FailsAtCommit.class)
                .withPropertyValues("duetime.types.import-order.retry.delays=1h")
                .run(context -> {
                    TypeStats stats = run(context, 20);

                    assertThat(stats.total(TypeStats.Total.COMPLETED)).isZero();
                    assertThat(stats.total(TypeStats.Total.RETRIED)).isEqualTo(20);
                });
    }

    @Test
    void aMethodThatTakesTasksCanFailOneAndPropertiesSetItsSize() {
        Apps.connected()
                .withBean(Picky.class)
                .withPropertyValues("duetime.types.import-order.bulk-size=8", "duetime.defaults.bulk-linger=1s")
                .run(context -> {
                    assertThat(run(context, 20).dead()).isEqualTo(1);
                    assertThat(context.getBean(Picky.class).sizes).containsExactlyInAnyOrder(8, 8, 4);
                });
    }

    @Test
    void thePropertyForBytesCapsABulk() {
        Apps.connected()
                .withBean(Picky.class)
                .withPropertyValues("duetime.types.import-order.bulk-bytes=1B")
                .run(context -> {
                    run(context, 3);
                    assertThat(context.getBean(Picky.class).sizes).containsExactly(1, 1, 1);
                });
    }

    @Test
    void aWrongMethodOrSizeStopsTheStart() {
        for (Class<?> wrong : List.of(TakesOne.class, NamesNoPayload.class)) {
            assertThat(Apps.refusal(Apps.connected().withBean(wrong)))
                    .contains(wrong.getSimpleName() + ".insert", "List<BulkTask<Row>>");
        }
        assertThat(Apps.refusal(Apps.connected().withBean(WrongAnnotation.class)))
                .contains("needs @BulkTaskHandler");
        for (String property : List.of(
                "duetime.types.import-order.bulk-size=0",
                "duetime.types.import-order.bulk-bytes=5GB",
                "duetime.defaults.bulk-size=10")) {
            assertThat(Apps.refusal(Apps.connected().withBean(Picky.class).withPropertyValues(property)))
                    .contains(property.replaceAll(".*\\.|=.*", ""));
        }
    }

    private static ApplicationContextRunner withDatabase(Class<?> handler) {
        return Apps.connected().withUserConfiguration(Database.class).withBean(handler);
    }

    private static TypeStats run(ApplicationContext context, int orders) {
        Apps.queue(context, "import-order", Order.class)
                .scheduleAll(LongStream.range(0, orders)
                        .mapToObj(id -> Task.of(new Order(id, "open")))
                        .toList());
        Apps.runDue(context);
        return context.getBean(Duetime.class).admin().stats("import-order");
    }
}
