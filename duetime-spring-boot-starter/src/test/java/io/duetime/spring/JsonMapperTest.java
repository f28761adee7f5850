package io.duetime.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskQueue;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

class JsonMapperTest {
    record Order(long orderId, int addedLater) {}

    static class Orders {
        final List<Order> seen = new CopyOnWriteArrayList<>();

        @TaskHandler("order")
        void take(Order order) {
            seen.add(order);
        }
    }

    static Stream<ApplicationContextRunner> strictSnakeCaseMappers() {
        return Stream.of(
                Apps.connected()
                        .withBean(
                                ObjectMapper.class,
                                () -> new ObjectMapper()
                                        .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)),
                Apps.connected()
                        .withBean(
                                JsonMapper.class,
                                () -> JsonMapper.builder()
                                        .propertyNamingStrategy(
                                                tools.jackson.databind.PropertyNamingStrategies.SNAKE_CASE)
                                        .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                                        .build()));
    }

    @ParameterizedTest
    @MethodSource("strictSnakeCaseMappers")
    void writesWithTheApplicationsMapper(ApplicationContextRunner app) {
        app.run(context -> {
            TaskQueue<Order> queue = Apps.queue(context, "order", Order.class);
            queue.schedule(Task.of(new Order(1, 2)).id("a"));

            assertThat(new String(queue.find("a").orElseThrow().payload(), UTF_8))
                    .isEqualTo("{\"order_id\":1,\"added_later\":2}");
        });
    }

    @ParameterizedTest
    @MethodSource("strictSnakeCaseMappers")
    void readsPayloadsOfOlderAndNewerVersions(ApplicationContextRunner app) {
        app.withBean(Orders.class).run(context -> {
            context.getBean(Duetime.class)
                    .admin()
                    .queue("order")
                    .schedule(Task.of("{\"order_id\":1,\"dropped\":true}".getBytes(UTF_8)));
            Apps.runDue(context);

            assertThat(context.getBean(Orders.class).seen).containsExactly(new Order(1, 0));
        });
    }
}
