package io.duetime.benchmarks.systems;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

/** The Redisson clients of one subject, all on default settings. */
final class Clients implements AutoCloseable {
    private final String address;
    private final List<RedissonClient> clients = new ArrayList<>();

    Clients(String address) {
        this.address = address;
    }

    RedissonClient connect() {
        Config config = new Config();
        if (address.contains(",")) {
            config.useClusterServers().addNodeAddress(address.split(",", -1));
        } else {
            config.useSingleServer().setAddress(address);
        }
        RedissonClient client = Redisson.create(config);
        clients.add(client);
        return client;
    }

    @Override
    public void close() {
        clients.forEach(client -> client.shutdown(0, 1, TimeUnit.SECONDS));
    }
}
