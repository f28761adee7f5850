package io.duetime.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Three masters without replicas, each with a third of the hash slots. Needs Redis 7 or later. */
final class RedisCluster implements Server {
    private static final int MASTERS = 3;
    private static final int SLOTS = 16_384;
    private static final Duration TIME_TO_FORM = Duration.ofSeconds(30);

    private final List<RedisServer> masters = new ArrayList<>();

    private RedisCluster() {}

    static RedisCluster start() throws IOException, InterruptedException {
        RedisCluster cluster = new RedisCluster();
        try {
            cluster.form();
            return cluster;
        } catch (IOException | InterruptedException | RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    List<RedisServer> masters() {
        return masters;
    }

    @Override
    public String address() {
        return masters.stream().map(RedisServer::address).collect(Collectors.joining(","));
    }

    @Override
    public void close() {
        masters.forEach(RedisServer::close);
    }

    private void form() throws IOException, InterruptedException {
        for (int i = 0; i < MASTERS; i++) {
            int busPort = freePort();
            RedisServer master = new RedisServer("--cluster-enabled", "yes", "--cluster-port", String.valueOf(busPort));
            masters.add(master);
            Stream<Integer> slots = IntStream.range(i * SLOTS / MASTERS, (i + 1) * SLOTS / MASTERS)
                    .boxed();
            master.call("CLUSTER", Stream.concat(Stream.of("ADDSLOTS"), slots).toArray());
            masters.get(0)
                    .call(
                            "CLUSTER",
                            "MEET",
                            "127.0.0.1",
                            URI.create(master.address()).getPort(),
                            busPort);
        }
        long end = System.nanoTime() + TIME_TO_FORM.toNanos();
        while (!masters.stream().allMatch(RedisCluster::serves)) {
            if (System.nanoTime() - end > 0) {
                throw new IOException("the Cluster did not form within " + TIME_TO_FORM.toSeconds() + " s");
            }
            Thread.sleep(100);
        }
    }

    private static boolean serves(RedisServer master) {
        return master.call("CLUSTER", "INFO").contains("cluster_state:ok");
    }

    private static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }
}
