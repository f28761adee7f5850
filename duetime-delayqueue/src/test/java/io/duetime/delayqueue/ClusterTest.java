package io.duetime.delayqueue;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.delayqueue.cli.CliRun;
import io.duetime.delayqueue.migration.Migration;
import io.duetime.testsupport.ClusterTopology;
import io.duetime.testsupport.Topology;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.ClusterServersConfig;
import org.redisson.config.Config;
import org.redisson.config.ReadMode;
import org.springframework.util.ReflectionUtils;

/** Three masters, and a client whose name mapper prefixes every key. */
class ClusterTest {
    private static ClusterTopology cluster;
    private static RedissonClient client;

    @BeforeAll
    static void start() {
        cluster = Topology.cluster();
        client = connect();
    }

    @AfterAll
    static void stop() {
        client.shutdown();
        cluster.close();
    }

    private static RedissonClient connect() {
        Config config = cluster.config();
        ClusterServersConfig servers = config.useClusterServers().setReadMode(ReadMode.MASTER);
        // By reflection, since NameMapper is in another package in Redisson 3.
        Method setter = Stream.of(servers.getClass().getMethods())
                .filter(method -> method.getName().equals("setNameMapper"))
                .findFirst()
                .orElseThrow();
        Object mapper = Proxy.newProxyInstance(
                ClusterTest.class.getClassLoader(),
                setter.getParameterTypes(),
                (self, method, args) -> method.getName().equals("map")
                        ? "app:" + args[0]
                        : args[0].toString().substring("app:".length()));
        ReflectionUtils.invokeMethod(setter, servers, mapper);
        return Redisson.create(config);
    }

    @Test
    void theCommandLineScansAllMastersFromOneAddress() {
        RedissonClient plain = cluster.newClient();
        IntStream.range(0, 9)
                .forEach(i -> Fixtures.idleQueue(plain, "spread" + i).offer("m", 1, TimeUnit.HOURS));
        plain.shutdown();

        CliRun run = CliRun.of("inspect", "--redis", cluster.masters().get(0).address());

        assertThat(run.out().lines().filter(line -> line.matches("spread\\d: 1 pending, 0 due")))
                .hasSize(9);
        assertThat(Migration.of(Duetime.builder(client).build(), client).findQueues())
                .as("they are not this client's")
                .noneMatch(name -> name.contains("spread"));
    }

    @Nested
    class Bridging extends BridgeContract {
        @Override
        protected RedissonClient client() {
            return client;
        }

        @Override
        protected RedissonClient newClient() {
            return connect();
        }
    }

    @Nested
    class Moving extends MigrationContract {
        @Override
        protected RedissonClient client() {
            return client;
        }
    }
}
