package io.duetime.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.duetime.TaskContext;
import io.duetime.TaskType;
import io.reactivex.rxjava3.core.Completable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.scheduling.annotation.Async;
import reactor.core.publisher.Mono;

class WrongMethodTest {
    static class NoPayload {
        @TaskHandler("a")
        void run(TaskContext context) {}
    }

    static class TwoPayloads {
        @TaskHandler("a")
        void run(String first, String second) {}
    }

    static class Reactive {
        @TaskHandler("a")
        Mono<String> run(String text) {
            return Mono.just(text);
        }
    }

    static class Rx {
        @Recurring(every = "1s")
        Completable run() {
            return Completable.complete();
        }
    }

    static class Result {
        @TaskHandler("a")
        CompletableFuture<String> run(String text) {
            return CompletableFuture.completedFuture(text);
        }
    }

    static class Asynchronous {
        @Async
        @TaskHandler("a")
        void run(String text) {}
    }

    static class Static {
        @TaskHandler("a")
        static void run(String text) {}
    }

    static class BlankType {
        @TaskHandler(" ")
        void run(String text) {}
    }

    static class UnknownPlaceholder {
        @TaskHandler("${absent}")
        void run(String text) {}
    }

    static class SameTypeTwice {
        @TaskHandler("a")
        void run(String text) {}

        @TaskHandler("a")
        void again(String text) {}
    }

    static class Both {
        @TaskHandler("a")
        @Recurring(every = "1s")
        void run(String text) {}
    }

    static class RecurringPayload {
        @Recurring(every = "1s")
        void run(String text) {}
    }

    static class NoTimes {
        @Recurring
        void run() {}
    }

    static class TwoTimes {
        @Recurring(cron = "@daily", every = "1s")
        void run() {}
    }

    static class BadCron {
        @Recurring(cron = "0 0 25 * * *")
        void run() {}
    }

    static class BadZone {
        @Recurring(cron = "@daily", zone = "Mars/Olympus")
        void run() {}
    }

    static class BadDialect {
        @Recurring(cron = "@daily", dialect = "vixie")
        void run() {}
    }

    static class BadPeriod {
        @Recurring(every = "often")
        void run() {}
    }

    static class ZeroDelay {
        @Recurring(fixedDelay = "0s")
        void run() {}
    }

    static class BadCatchUp {
        @Recurring(every = "1s", catchUp = -1)
        void run() {}
    }

    static class NoShards {
        @Recurring(every = "1s", shards = 0)
        void run() {}
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments(NoPayload.class, "must take the payload"),
                arguments(TwoPayloads.class, "must take the payload"),
                arguments(Result.class, "must return void or a plain result, not CompletableFuture"),
                arguments(Reactive.class, "not Mono"),
                arguments(Rx.class, "not Completable"),
                arguments(Asynchronous.class, "must not be @Async"),
                arguments(Static.class, "must not be static"),
                arguments(BlankType.class, "type name must not be blank"),
                arguments(UnknownPlaceholder.class, "absent"),
                arguments(SameTypeTwice.class, "type \"a\" has two handlers: WrongMethodTest.SameTypeTwice.again("),
                arguments(Both.class, "has both"),
                arguments(RecurringPayload.class, "must take nothing"),
                arguments(NoTimes.class, "exactly one of cron, every and fixedDelay"),
                arguments(TwoTimes.class, "exactly one of cron, every and fixedDelay"),
                arguments(BadCron.class, "cron of @Recurring"),
                arguments(BadZone.class, "Mars/Olympus"),
                arguments(BadDialect.class, "[UNIX, SPRING, QUARTZ]"),
                arguments(BadPeriod.class, "every of @Recurring"),
                arguments(ZeroDelay.class, "fixedDelay of @Recurring"),
                arguments(NoShards.class, "shards of @Recurring"),
                arguments(BadCatchUp.class, "catchUp of @Recurring"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void failsStartUpAndNamesTheMethod(Class<?> bean, String reason) {
        assertThat(Apps.refusal(Apps.connected().withBean(bean))).contains(bean.getSimpleName() + ".run(", reason);
    }

    @Test
    void failsOnAProducerOnlyNodeToo() {
        assertThat(Apps.refusal(
                        Apps.connected().withBean(NoPayload.class).withPropertyValues("duetime.worker.enabled=false")))
                .contains("NoPayload.run(");
    }

    static class Final {
        @TaskHandler("a")
        public final void run(String text) {}
    }

    @Test
    void refusesAMethodThatItsProxyCannotPassOn() {
        var app = Apps.connected().withBean(Final.class, () -> (Final) new ProxyFactory(new Final()).getProxy());

        assertThat(Apps.refusal(app)).contains("Final.run(", "must not be private or final");
    }

    @Test
    void refusesAPayloadOtherThanThatOfTheTypeBean() {
        var app = Apps.connected().withBean(Final.class).withBean(TaskType.class, () -> TaskType.of("a", Long.class));

        assertThat(Apps.refusal(app)).contains("Final.run(", "java.lang.String", "java.lang.Long");
    }

    @Test
    void refusesASecondHandlerInAnotherWorker() {
        Apps.connected()
                .withBean(Final.class)
                .run(context -> assertThatThrownBy(() -> context.getBean(DuetimeWorkers.class)
                                .add(registry -> registry.handle(TaskType.of("a", String.class), (text, run) -> {})))
                        .hasMessageContainingAll("two handlers", "Final.run(", "io.duetime.spring.WrongMethodTest"));
    }
}
