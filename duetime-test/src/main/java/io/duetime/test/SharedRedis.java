package io.duetime.test;

import io.duetime.test.redis.RedisProcess;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

/** A client, and perhaps a private server, that all tests of a JUnit run share. */
@SuppressWarnings("deprecation") // JUnit closes a plain AutoCloseable only from 5.13 on.
final class SharedRedis implements AutoCloseable, ExtensionContext.Store.CloseableResource {
    private final @Nullable RedisProcess process;
    private final RedissonClient client;

    private SharedRedis(String url, @Nullable RedisProcess process) {
        this.process = process;
        Config config = new Config().setNettyThreads(2).setThreads(2);
        config.useSingleServer().setAddress(url).setConnectionMinimumIdleSize(1);
        client = Redisson.create(config);
    }

    static SharedRedis at(String url) {
        return new SharedRedis(url, null);
    }

    static SharedRedis startPrivate() {
        RedisProcess process = TestSettings.startRedis();
        return new SharedRedis(process.address(), process);
    }

    RedissonClient client() {
        return client;
    }

    @Override
    public void close() {
        try {
            client.shutdown(0, 10, TimeUnit.SECONDS);
        } finally {
            if (process != null) {
                process.close();
            }
        }
    }
}
