package io.duetime.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.BatchState;
import io.duetime.Batches;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskType;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BatchesTest {
    private static final TaskType<Long> ACCOUNT = TaskType.of("account", Long.class);
    private static final TaskType<String> REPORT = TaskType.of("report", String.class);
    private static final TaskType<String> MAIL = TaskType.of("mail", String.class);

    static class Settlement {
        final List<String> done = new CopyOnWriteArrayList<>();
        volatile String batchId;

        // sample: spring-batch
        @Recurring(name = "settle", cron = "0 0 2 * * *")
        void settle(TaskContext context) {
            context.batch("accounts")
                    .add(ACCOUNT, unsettledAccounts().map(id -> Task.of(id).id(context.dueAt() + "/" + id)))
                    .then(REPORT, Task.of("settled"))
                    .submit();
        }
        // end sample

        @BulkTaskHandler("account")
        void settle(List<Long> accounts) {
            accounts.forEach(account -> done.add("account " + account));
        }

        @TaskHandler("report")
        void report(String text, TaskContext context) {
            batchId = context.batchId().orElseThrow();
            context.followWith(MAIL, Task.of(text));
        }

        @TaskHandler("mail")
        void mail(String text) {
            done.add(text);
        }

        private static Stream<Long> unsettledAccounts() {
            return Stream.of(1L, 2L, 3L);
        }
    }

    @Test
    void membersFinalStepsAndFollowUpsGetThePropertiesOfTheirTypes() {
        Apps.connected()
                .withBean(Settlement.class)
                .withPropertyValues(
                        "duetime.types.account.partitions=4",
                        "duetime.types.report.codec=text",
                        "duetime.types.mail.codec=text")
                .run(context -> {
                    Apps.queue(context, "settle", Object.class).schedules().trigger("settle");
                    Apps.runDue(context);

                    Settlement settlement = context.getBean(Settlement.class);
                    assertThat(settlement.done).hasSize(4).endsWith("settled");
                    assertThat(context.getBean(Batches.class).find(settlement.batchId))
                            .hasValueSatisfying(
                                    batch -> assertThat(batch.state()).isEqualTo(BatchState.COMPLETED));
                });
    }
}
