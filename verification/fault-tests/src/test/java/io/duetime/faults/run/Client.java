package io.duetime.faults.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.Duetime;
import io.duetime.Worker;
import io.duetime.testsupport.Endpoint;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;

/** What each process of a run has: its connection and its journal. */
final class Client implements AutoCloseable {
    static final String NAMESPACE = "faults";
    static final String READY = "is ready";
    static final String GO = "go";
    static final String STOP = "stop";
    static final String SEED = "run.seed";

    private static final Duration REPLICA_LIMIT = Duration.ofMillis(500);

    private final String name;
    private final int replicas;
    private final Timing timing;
    private final Journal journal;
    private final RedissonClient redisson;

    private Client(String name, Endpoint endpoint, int replicas, Timing timing, Path directory) throws IOException {
        this.name = name;
        this.replicas = replicas;
        this.timing = timing;
        journal = new Journal(directory, name);
        redisson = Redisson.create(endpoint.config(timing::applyTo));
    }

    static String[] arguments(String name, Endpoint endpoint, Plan plan) {
        return new String[] {
            name,
            endpoint.toString(),
            String.valueOf(plan.setup().confirmingReplicas()),
            plan.timing().name(),
            plan.directory().toString()
        };
    }

    static Client of(String[] arguments) throws IOException {
        return new Client(
                arguments[0],
                Endpoint.parse(arguments[1]),
                Integer.parseInt(arguments[2]),
                Timing.valueOf(arguments[3]),
                Path.of(arguments[4]));
    }

    /** Says that this process is ready, and returns the commands on its standard input up to {@link #STOP}. */
    static Stream<String> commands() {
        System.out.println(READY);
        return new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .takeWhile(line -> !line.equals(STOP));
    }

    String name() {
        return name;
    }

    Duration lease() {
        return timing.lease();
    }

    Journal journal() {
        return journal;
    }

    Duetime.Builder duetime() {
        Duetime.Builder builder = timing.applyTo(Duetime.builder(redisson).namespace(NAMESPACE));
        return replicas == 0 ? builder : builder.waitForReplicas(replicas, REPLICA_LIMIT);
    }

    Worker.Builder worker(Duetime duetime) {
        return duetime.worker().name(name).shutdownGrace(Duration.ofMillis(100));
    }

    @Override
    public void close() throws IOException {
        redisson.shutdown(0, 10, TimeUnit.SECONDS);
        journal.close();
    }
}
