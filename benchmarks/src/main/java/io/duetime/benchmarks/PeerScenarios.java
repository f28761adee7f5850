package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Numbers;
import io.duetime.benchmarks.report.Row;
import io.duetime.benchmarks.report.Target;
import java.util.List;
import java.util.Map;

/** What Duetime and its peers are compared on, and the targets. */
final class PeerScenarios {
    private static final String OWN = Contender.DUETIME.toString();
    static final List<String> PEERS = Contender.usual().stream()
            .map(Contender::toString)
            .filter(name -> !name.equals(OWN))
            .toList();
    private static final List<String> DELAYED_QUEUE = List.of(Contender.RDELAYEDQUEUE.toString());
    /** The full drain would take Rqueue over a minute a round. */
    private static final int RQUEUE_DRAIN = 20_000;

    private final Sizes sizes;
    private final int pace;
    private final Row drain;
    private final Row shuffled;
    private final Row cancel;
    private final LatenessRows lateness;
    private final Row drainCpu = Row.cost("Redis CPU per drained task, µs");
    private final Row oneThread = Row.rate("schedule, 1 thread, tasks/s");
    private final Row manyThreads = Row.rate("schedule, 16 threads, tasks/s");
    private final Row bulk = Row.rate("schedule in bulk, tasks/s");
    private final Row bytes = Row.cost("Redis bytes per waiting task");

    PeerScenarios(Sizes sizes, int pace) {
        this.sizes = sizes;
        this.pace = pace;
        drain = Row.rate("drain " + Numbers.count(sizes.overdue()) + " overdue, tasks/s");
        shuffled = Row.rate("drain " + Numbers.count(sizes.overdue()) + " shuffled, tasks/s");
        cancel = Row.cost("cancel among " + Numbers.count(sizes.stock()) + ", ms");
        lateness = LatenessRows.under("at " + pace + "/s");
    }

    List<Scenario> all() {
        return List.of(
                new Scenario("drain", List.of(drain, drainCpu), this::drain),
                new Scenario("shuffled", List.of(shuffled), this::shuffled),
                new Scenario(
                        "lateness",
                        lateness.and(),
                        (trial, values) -> lateness.put(trial.lateness(pace, sizes.paceMillis()), values)),
                new Scenario("schedule", List.of(oneThread, manyThreads), this::schedule),
                new Scenario("bulk", List.of(bulk, bytes, cancel), this::bulk));
    }

    /** The other peers keep waiting tasks only in an index by time, so the order of insertion does not show. */
    static boolean applies(Scenario scenario, Contender contender) {
        return !scenario.name().equals("shuffled")
                || contender == Contender.DUETIME
                || contender == Contender.EARLIER
                || contender == Contender.RDELAYEDQUEUE;
    }

    List<Target> targets() {
        return List.of(
                new Target("at least 5× the best peer", drain, OWN, PEERS, 5),
                new Target("at most 1/4 of the best peer", lateness.p99(), OWN, PEERS, 0.25),
                lateness.neverEarly(OWN),
                new Target("at least 0.85× the best peer", oneThread, OWN, PEERS, 0.85),
                new Target("at least 1.3× the best peer", manyThreads, OWN, PEERS, 1.3),
                new Target("at least 2× the best peer", bulk, OWN, PEERS, 2),
                new Target("at most 1.15× RDelayedQueue", bytes, OWN, DELAYED_QUEUE, 1.15),
                new Target("at most 1/300 of RDelayedQueue", cancel, OWN, DELAYED_QUEUE, 1.0 / 300));
    }

    List<Row> charted() {
        return List.of(drain, lateness.p99(), oneThread, manyThreads, bulk, cancel, bytes, drainCpu);
    }

    private void drain(Trial trial, Map<Row, Double> values) throws Exception {
        int count = trial.contender() == Contender.RQUEUE ? Math.min(sizes.overdue(), RQUEUE_DRAIN) : sizes.overdue();
        Trial.Timed drained = trial.drain(count, false);
        values.put(drain, drained.perSecond());
        if (trial.hasRedis()) {
            values.put(drainCpu, drained.redisMicrosPerTask());
        }
    }

    private void shuffled(Trial trial, Map<Row, Double> values) throws Exception {
        values.put(
                shuffled,
                trial.contender() == Contender.RDELAYEDQUEUE
                        ? trial.startOfShuffledDrain(sizes.overdue(), 2 * sizes.burstMillis())
                        : trial.drain(sizes.overdue(), true).perSecond());
    }

    private void schedule(Trial trial, Map<Row, Double> values) throws Exception {
        // Opens connections and loads scripts before the clock starts.
        trial.parkOneByOne(16, sizes.burstMillis() / 10);
        values.put(oneThread, trial.parkOneByOne(1, sizes.burstMillis()).perSecond());
        values.put(manyThreads, trial.parkOneByOne(16, sizes.burstMillis()).perSecond());
    }

    private void bulk(Trial trial, Map<Row, Double> values) throws Exception {
        double before = trial.hasRedis() ? trial.redis().dataBytes() : 0;
        values.put(bulk, trial.parkInBulk(sizes.stock()).perSecond());
        if (trial.hasRedis()) {
            values.put(bytes, (trial.redis().dataBytes() - before) / sizes.stock());
        }
        values.put(cancel, trial.cancelMillis(sizes.burstMillis() / 2));
    }
}
