package io.duetime.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TypeStats;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ResultTest {
    record Receipt(String order, long cents) {}

    static class Handlers {
        // sample: spring-result
        @TaskHandler("refund")
        Receipt refund(String order) {
            return new Receipt(order, 250);
        }
        // end sample

        @TaskHandler("loose")
        Object loose(String how, TaskContext context) {
            context.result("set");
            return switch (how) {
                case "future" -> new CompletableFuture<String>();
                case "signal" -> TaskSignal.giveUp("no such order");
                case "optional" -> Optional.of("returned");
                default -> null;
            };
        }
    }

    @Test
    void aReturnValueIsTheResultAndAFutureBehindObjectCompletesNothing() {
        Apps.connected()
                .withBean(Handlers.class)
                .withPropertyValues("duetime.defaults.keep-history=1h")
                .run(app -> {
                    TaskQueue<String> refunds = Apps.queue(app, "refund", String.class);
                    TaskQueue<String> loose = Apps.queue(app, "loose", String.class);
                    refunds.schedule(Task.of("order-42").id("r"));
                    Stream.of("future", "signal", "optional", "null")
                            .forEach(how -> loose.schedule(Task.of(how).id(how)));
                    Apps.runDue(app);

                    assertThat(refunds.result("r", Receipt.class)).contains(new Receipt("order-42", 250));
                    assertThat(loose.result("optional", String.class)).contains("returned");
                    assertThat(loose.result("null", String.class)).contains("set");
                    assertThat(loose.find("future").flatMap(TaskInfo::lastError).orElseThrow())
                            .contains("its work may not be done");
                    assertThat(loose.find("signal").flatMap(TaskInfo::lastError).orElseThrow())
                            .contains("no such order");
                });
    }

    @Test
    void withoutHistoryAReturnValueIsIgnored() {
        Apps.connected().withBean(Handlers.class).run(app -> {
            Apps.queue(app, "refund", String.class).schedule(Task.of("order-42"));
            Apps.runDue(app);

            assertThat(app.getBean(Duetime.class).admin().stats("refund").total(TypeStats.Total.COMPLETED))
                    .isOne();
        });
    }
}
