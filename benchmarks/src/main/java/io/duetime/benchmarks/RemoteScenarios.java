package io.duetime.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.benchmarks.report.Row;
import io.duetime.benchmarks.report.Target;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Queues as they are really run: the server is a network away, and handlers wait. */
final class RemoteScenarios {
    private static final String OWN = Contender.DUETIME.toString();

    /** RDelayedQueue forgets a task once it is taken, so its handlers wait for no server. */
    static final List<String> ACKNOWLEDGING = PeerScenarios.PEERS.stream()
            .filter(peer -> !peer.equals(Contender.RDELAYEDQUEUE.toString()))
            .toList();

    private record Work(int awayMillis, int slots, int handlerMillis) {
        Row rate() {
            return Row.rate(awayMillis + " ms away, " + slots + " slots, " + handlerMillis + " ms handlers, tasks/s");
        }
    }

    private static final Work USUAL = new Work(1, 16, 5);
    private static final Work WIDE = new Work(1, 200, 50);
    private static final Work FAR = new Work(5, 16, 5);

    static final Row SLEEP = Row.cost("what a sleep of 5 ms lasts, ms");
    private static final Row ONE_THREAD = Row.rate("1 ms away, schedule from 1 thread, tasks/s");

    private final Sizes sizes;

    RemoteScenarios(Sizes sizes) {
        this.sizes = sizes;
    }

    List<Scenario> all() {
        Conditions near = new Conditions(1, null, 1, Duration.ofMillis(1));
        return List.of(
                work("work", USUAL),
                work("wide", WIDE),
                work("far", FAR),
                new Scenario("send", List.of(ONE_THREAD), near, (trial, values) -> {
                    // Opens connections and loads scripts before the clock starts.
                    trial.parkOneByOne(16, sizes.burstMillis() / 10);
                    values.put(
                            ONE_THREAD,
                            trial.parkOneByOne(1, sizes.burstMillis()).perSecond());
                }));
    }

    static boolean applies(Scenario scenario, Contender contender) {
        return contender != Contender.BARE_POOL || !scenario.name().equals("send");
    }

    static List<Target> targets() {
        List<String> barePool = List.of(Contender.BARE_POOL.toString());
        return List.of(
                new Target("at least 1.1× the best peer that acknowledges", USUAL.rate(), OWN, ACKNOWLEDGING, 1.1),
                new Target("at least 90% of a bare pool", USUAL.rate(), OWN, barePool, 0.9),
                new Target("at least 0.97× the best such peer", WIDE.rate(), OWN, ACKNOWLEDGING, 0.97),
                new Target("at least 1× the best such peer", FAR.rate(), OWN, ACKNOWLEDGING, 1),
                new Target("at least 0.95× the best peer", ONE_THREAD, OWN, PeerScenarios.PEERS, 0.95));
    }

    private Scenario work(String name, Work work) {
        // As many tasks as a queue without any cost of its own would run in the time of two bursts.
        int count = Math.max(10, 2 * sizes.burstMillis() / (work.awayMillis() + work.handlerMillis())) * work.slots();
        List<Row> rows = work.equals(USUAL) ? List.of(work.rate(), SLEEP) : List.of(work.rate());
        Conditions conditions = new Conditions(1, work.slots(), 1, Duration.ofMillis(work.awayMillis()));
        return new Scenario(name, rows, conditions, (trial, values) -> {
            trial.fill(count, false);
            JsonNode reply = trial.profiled("work", "work", Map.of("handlerMillis", work.handlerMillis()));
            values.put(work.rate(), perSecond(Trial.micros(reply), work.slots()));
            if (rows.contains(SLEEP)) {
                values.put(SLEEP, reply.path("sleptMillis").asDouble());
            }
        });
    }

    /** Leaves out the first fifth of the starts, while threads and connections are made. Counts whole rounds of slots. */
    static double perSecond(long[] startMicros, int slots) {
        long[] sorted = Arrays.stream(startMicros).sorted().toArray();
        int first = sorted.length / 5;
        int counted = (sorted.length - 1 - first) / slots * slots;
        return counted * 1e6 / (sorted[first + counted] - sorted[first]);
    }
}
