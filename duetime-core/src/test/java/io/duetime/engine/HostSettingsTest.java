package io.duetime.engine;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.codec.SerializationCodec;
import org.redisson.config.Config;
import org.redisson.config.NameMapper;
import org.redisson.config.Protocol;

/** The application's Redisson client is configured for the application, not for us. */
class HostSettingsTest {
    private static final TaskType<String> TYPE =
            TaskType.of("job", String.class).partitions(2);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    @ParameterizedTest
    @EnumSource
    void anotherCodecANameMapperAndAScriptFlushMakeNoDifference(Protocol protocol) throws Exception {
        RedisServer server = fixture.privateServer();
        Config config = server.config().setCodec(new SerializationCodec()).setProtocol(protocol);
        config.setNameMapper(new NameMapper() {
            @Override
            public String map(String name) {
                return "app:" + name;
            }

            @Override
            public String unmap(String name) {
                return name.substring("app:".length());
            }
        });
        RedissonClient client = Redisson.create(config);
        fixture.closing(client::shutdown);
        Duetime duetime = fixture.on(client, builder -> builder);
        BlockingQueue<String> ran = new LinkedBlockingQueue<>();
        // With no poll and no renewal, only a hint on the mapped channel can start a run.
        duetime.worker()
                .fallbackPoll(Duration.ofHours(1))
                .handle(TYPE, HandlerOptions.defaults().lease(Duration.ofHours(1)), (text, context) -> ran.add(text))
                .start();

        for (String text : List.of("first", "订单", "third")) {
            duetime.runDue(PATIENCE);
            server.call("SCRIPT", "FLUSH");
            duetime.queue(TYPE).schedule(Task.of(text));
            assertThat(ran.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isEqualTo(text);
        }

        assertThat(server.call("KEYS", "*").texts()).isNotEmpty().allMatch(key -> key.startsWith("app:duetime:"));
        assertThat(duetime.admin().workers()).hasSize(1);
    }
}
