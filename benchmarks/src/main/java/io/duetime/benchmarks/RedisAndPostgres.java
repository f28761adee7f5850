package io.duetime.benchmarks;

import java.io.IOException;

/** What Duetime needs when its tasks or handlers use a database, whose commits wait for the disk. */
record RedisAndPostgres(PostgresServer postgres, RedisServer redis) implements Server {
    static RedisAndPostgres start() throws IOException, InterruptedException {
        return new RedisAndPostgres(PostgresServer.startDurable(), new RedisServer());
    }

    @Override
    public String address() {
        return redis.address() + " " + postgres.address();
    }

    @Override
    public void close() {
        try (postgres) {
            redis.close();
        }
    }
}
