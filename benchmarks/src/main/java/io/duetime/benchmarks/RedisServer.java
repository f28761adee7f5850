package io.duetime.benchmarks;

import io.duetime.test.redis.RedisProcess;
import io.netty.resolver.DefaultAddressResolverGroup;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.redisson.client.RedisClient;
import org.redisson.client.RedisClientConfig;
import org.redisson.client.RedisConnection;
import org.redisson.client.codec.StringCodec;
import org.redisson.client.protocol.RedisCommand;
import org.redisson.client.protocol.RedisCommands;
import org.redisson.client.protocol.decoder.ObjectListReplayDecoder;

/** A Redis without persistence, and what it says about its own work. */
final class RedisServer implements Server {
    private static final int SLOW_MICROS = 3000;
    private static final Pattern CLIENT_MEMORY = Pattern.compile("tot-mem=(\\d+)");
    private static final RedisCommand<List<List<Object>>> SLOWLOG =
            new RedisCommand<>("SLOWLOG", "GET", new ObjectListReplayDecoder<>());

    private final RedisProcess process;
    private final RedisClient client;
    private final RedisConnection connection;

    /** An entry of the slow log. */
    record SlowCall(double millis, String command) {}

    RedisServer(String... settings) {
        Stream<String> slowLog =
                Stream.of("--slowlog-log-slower-than", String.valueOf(SLOW_MICROS), "--slowlog-max-len", "100000");
        process = RedisProcess.start(Stream.concat(slowLog, Stream.of(settings)).toArray(String[]::new));
        client = RedisClient.create(new RedisClientConfig()
                .setAddress(process.address())
                .setResolverGroup(DefaultAddressResolverGroup.INSTANCE)
                .setCommandTimeout(30_000));
        connection = client.connect();
    }

    @Override
    public String address() {
        return process.address();
    }

    /** Sends a command whose reply is a text or a number. */
    String call(String command, Object... arguments) {
        Object reply = connection.sync(StringCodec.INSTANCE, new RedisCommand<Object>(command), arguments);
        return String.valueOf(reply);
    }

    Map<String, String> info() {
        return connection.sync(StringCodec.INSTANCE, RedisCommands.INFO_ALL);
    }

    private double info(String field) {
        return Double.parseDouble(Objects.requireNonNull(info().get(field), field));
    }

    /** Returns the memory in use without the clients' buffers and the slow log, which this empties. */
    double dataBytes() {
        resetSlowLog();
        String clients = connection.sync(StringCodec.INSTANCE, new RedisCommand<String>("CLIENT", "LIST"));
        long buffers = CLIENT_MEMORY
                .matcher(clients)
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .sum();
        return info("used_memory") - buffers;
    }

    double cpuMicros() {
        return (info("used_cpu_user") + info("used_cpu_sys")) * 1e6;
    }

    List<String> keys(String pattern) {
        return connection.sync(
                StringCodec.INSTANCE, new RedisCommand<List<String>>("KEYS", new ObjectListReplayDecoder<>()), pattern);
    }

    long scriptCalls() {
        return info().entrySet().stream()
                .filter(entry -> entry.getKey().startsWith("cmdstat_eval"))
                .mapToLong(entry -> Long.parseLong(entry.getValue().replaceAll("calls=(\\d+),.*", "$1")))
                .sum();
    }

    /** Returns {@code INFO commandstats}, the costliest command first. */
    String commandStats() {
        Comparator<Map.Entry<String, String>> byTime = Comparator.comparingLong(
                entry -> Long.parseLong(entry.getValue().replaceAll(".*,usec=(\\d+),.*", "$1")));
        return info().entrySet().stream()
                .filter(entry -> entry.getKey().startsWith("cmdstat_"))
                .sorted(byTime.reversed())
                .map(entry -> "  " + entry.getKey() + ":" + entry.getValue() + "\n")
                .collect(Collectors.joining());
    }

    void resetCommandStats() {
        connection.sync(RedisCommands.CONFIG_RESETSTAT);
    }

    /** Empties the slow log, and returns its slowest entry, or its threshold if it has none. */
    SlowCall takeSlowest() {
        List<List<Object>> entries = connection.sync(StringCodec.INSTANCE, SLOWLOG, 100_000);
        resetSlowLog();
        return entries.stream()
                .map(entry -> new SlowCall((Long) entry.get(2) / 1000.0, firstWords((List<?>) entry.get(3))))
                .max(Comparator.comparingDouble(SlowCall::millis))
                .orElse(new SlowCall(SLOW_MICROS / 1000.0, "none"));
    }

    private void resetSlowLog() {
        connection.sync(StringCodec.INSTANCE, new RedisCommand<String>("SLOWLOG", "RESET"));
    }

    private static String firstWords(List<?> command) {
        return command.stream()
                .limit(2)
                .map(Object::toString)
                .collect(Collectors.joining(" "))
                .replace('\n', ' ');
    }

    @Override
    public void close() {
        client.shutdown();
        process.close();
    }
}
