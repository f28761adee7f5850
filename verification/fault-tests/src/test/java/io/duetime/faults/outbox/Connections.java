package io.duetime.faults.outbox;

import com.zaxxer.hikari.HikariDataSource;
import io.duetime.Duetime;
import io.duetime.testsupport.Endpoint;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;

/** What each process of a run has: a pool and a Redis client. Their time-outs are short, so that many faults fit in. */
record Connections(HikariDataSource pool, RedissonClient redisson, int confirmingReplicas) implements AutoCloseable {
    static Connections open(String url, Endpoint redis, int confirmingReplicas) {
        return new Connections(
                poolOf(url), Redisson.create(redis.config(servers -> servers.setTimeout(1000))), confirmingReplicas);
    }

    static HikariDataSource poolOf(String url) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(4);
        pool.setConnectionTimeout(5000);
        return pool;
    }

    Duetime.Builder duetime() {
        Duetime.Builder builder = Duetime.builder(redisson).namespace("faults");
        return confirmingReplicas == 0 ? builder : builder.waitForReplicas(confirmingReplicas, Duration.ofMillis(500));
    }

    @Override
    public void close() {
        redisson.shutdown(0, 10, TimeUnit.SECONDS);
        pool.close();
    }
}
