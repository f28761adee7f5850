package io.duetime.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.benchmarks.report.Lateness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A system connected to a server for one scenario: the driver's side of the steps. */
final class Trial implements AutoCloseable {
    private final SubjectProcess process;
    private final Server server;
    private final Profiling profiling;
    private final String name;
    private final @Nullable DelayProxy proxy;
    private long parked;

    /** How many tasks a step got through, in what time, and what that cost Redis, if it was the server. */
    record Timed(long count, long nanos, double redisMicros) {
        double perSecond() {
            return count * 1e9 / nanos;
        }

        double redisMicrosPerTask() {
            return redisMicros / count;
        }
    }

    Trial(SubjectProcess process, Server server, Conditions conditions, Profiling profiling, String name)
            throws IOException, InterruptedException {
        this.process = process;
        this.server = server;
        this.profiling = profiling;
        this.name = name;
        proxy = conditions.distance().isZero() ? null : new DelayProxy(server.address(), conditions.distance());
        ask("open", conditions.toOpen(proxy == null ? server.address() : proxy.address()));
        parked = waiting();
    }

    Contender contender() {
        return process.contender();
    }

    boolean hasRedis() {
        return server instanceof RedisServer || server instanceof RedisAndPostgres;
    }

    RedisServer redis() {
        return server instanceof RedisAndPostgres both ? both.redis() : (RedisServer) server;
    }

    Timed parkInBulk(int count) throws IOException, InterruptedException {
        return checkParked(timed("bulk", "parkInBulk", Map.of("first", parked, "count", count)));
    }

    Timed parkOneByOne(int threads, int millis) throws IOException, InterruptedException {
        Map<String, Object> arguments = Map.of("first", parked, "threads", threads, "millis", millis);
        return checkParked(timed("threads-" + threads, "parkOneByOne", arguments));
    }

    /** Stores overdue tasks and times workers from their start until the last one runs. */
    Timed drain(int count, boolean shuffled) throws IOException, InterruptedException {
        fill(count, shuffled);
        return drainFilled(count);
    }

    Timed drainFilled(int count) throws IOException, InterruptedException {
        Timed drained = timed("drain", "drain", Map.of("millis", Math.max(60_000, count / 10)));
        if (drained.count() < count) {
            throw new IllegalStateException("timed out: only " + drained.count() + " of " + count + " tasks ran");
        }
        return drained;
    }

    /** Returns the tasks per second in the first moments of a shuffled drain. Redis may be too busy to ask. */
    double startOfShuffledDrain(int count, int millis) throws IOException, InterruptedException {
        fill(count, true);
        JsonNode reply = ask("drain", Map.of("millis", millis));
        return reply.path("count").asLong() * 1e9 / reply.path("nanos").asLong();
    }

    Lateness lateness(int perSecond, int millis) throws IOException, InterruptedException {
        int count = perSecond * millis / 1000;
        return Lateness.ofMicros(micros(profiled("pace", "pace", Map.of("perSecond", perSecond, "count", count))));
    }

    /** Returns the median time of one cancel, in milliseconds. */
    double cancelMillis(int millis) throws IOException, InterruptedException {
        Map<String, Object> arguments = Map.of("among", parked, "count", parked / 10, "millis", millis);
        long[] micros = micros(profiled("cancel", "cancel", arguments));
        Arrays.sort(micros);
        return micros[micros.length / 2] / 1000.0;
    }

    double liveHeapMegabytes() throws IOException, InterruptedException {
        return ask("collect", Map.of()).path("heapBytes").asDouble() / (1 << 20);
    }

    /** Returns the time of the slowest call since this was last asked. */
    double slowestMillis() {
        RedisServer.SlowCall slowest = redis().takeSlowest();
        if (profiling.commandStats()) {
            System.err.println("  SLOWLOG of " + name + ": " + slowest);
        }
        return slowest.millis();
    }

    JsonNode ask(String step, Map<String, Object> arguments) throws IOException, InterruptedException {
        return process.ask(step, arguments);
    }

    /** Runs a step that is measured, without the garbage of earlier ones. */
    JsonNode profiled(String label, String step, Map<String, Object> arguments)
            throws IOException, InterruptedException {
        Map<String, Object> request = new HashMap<>(arguments);
        if (profiling.jfrDirectory() != null) {
            Path directory = Files.createDirectories(profiling.jfrDirectory()).toAbsolutePath();
            request.put(
                    "recording",
                    directory
                            .resolve((name + "-" + label).replaceAll("\\W+", "-") + ".jfr")
                            .toString());
        }
        boolean commandStats = profiling.commandStats() && hasRedis();
        if (commandStats) {
            redis().resetCommandStats();
        }
        ask("collect", Map.of());
        JsonNode reply = ask(step, request);
        if (commandStats) {
            System.err.print("  INFO commandstats of " + name + ", " + label + "\n" + redis().commandStats());
        }
        return reply;
    }

    static long[] micros(JsonNode reply) {
        JsonNode values = reply.path("micros");
        return IntStream.range(0, values.size())
                .mapToLong(i -> values.get(i).asLong())
                .toArray();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        try (proxy) {
            if (process.isRunning()) {
                ask("close", Map.of());
            }
        }
    }

    Timed timed(String label, String step, Map<String, Object> arguments) throws IOException, InterruptedException {
        double before = redisMicros();
        JsonNode reply = profiled(label, step, arguments);
        return new Timed(reply.path("count").asLong(), reply.path("nanos").asLong(), redisMicros() - before);
    }

    private double redisMicros() {
        return hasRedis() ? redis().cpuMicros() : Double.NaN;
    }

    void fill(int count, boolean shuffled) throws IOException, InterruptedException {
        ask("fill", Map.of("count", count, "shuffled", shuffled));
    }

    private Timed checkParked(Timed added) throws IOException, InterruptedException {
        parked += added.count();
        long stored = waiting();
        if (stored != parked) {
            throw new IllegalStateException(parked + " tasks were scheduled, but " + stored + " are stored");
        }
        return added;
    }

    private long waiting() throws IOException, InterruptedException {
        return ask("waiting", Map.of()).path("count").asLong();
    }
}
