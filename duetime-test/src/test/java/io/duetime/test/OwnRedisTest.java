package io.duetime.test;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.test.redis.RedisProcess;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.extension.RegisterExtension;

class OwnRedisTest {
    private static final TaskType<String> MAIL = TaskType.of("mail", String.class);
    private static RedisProcess redis;
    private static SharedRedis onlooker;

    @RegisterExtension
    static final DuetimeExtension DUETIME = new DuetimeExtension().redisUrl(() -> redis.address());

    @BeforeAll
    static void startRedis() {
        redis = RedisProcess.start();
        onlooker = SharedRedis.at(redis.address());
        onlooker.client().getAtomicLong("someone-elses").set(1);
    }

    @AfterAll
    static void leavesOnlyTheKeysOfOthers() {
        try (RedisProcess server = redis;
                SharedRedis client = onlooker) {
            assertThat(client.client().getKeys().getKeys()).containsExactly("someone-elses");
        }
    }

    @RepeatedTest(2)
    void eachTestStartsEmptyOnThatRedis(TestKit kit, Duetime duetime) {
        duetime.worker().handle(MAIL, (text, context) -> {}).start();
        duetime.queue(MAIL).schedule(Task.of("hello"));

        kit.assertQueue(MAIL).hasWaiting(1);
        assertThat(onlooker.client().getKeys().getKeys()).anyMatch(key -> key.contains(duetime.namespace()));
    }
}
