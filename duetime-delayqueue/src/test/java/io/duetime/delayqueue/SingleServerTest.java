package io.duetime.delayqueue;

import io.duetime.testsupport.SharedRedis;
import org.junit.jupiter.api.Nested;
import org.redisson.api.RedissonClient;

class SingleServerTest {
    @Nested
    class Bridging extends BridgeContract {
        @Override
        protected RedissonClient client() {
            return SharedRedis.redisson();
        }

        @Override
        protected RedissonClient newClient() {
            return SharedRedis.server().newClient();
        }
    }

    @Nested
    class Moving extends MigrationContract {
        @Override
        protected RedissonClient client() {
            return SharedRedis.redisson();
        }
    }
}
