package io.duetime.faults.run;

import io.duetime.testsupport.ClusterTopology;
import io.duetime.testsupport.FaultProxy;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.SlotMove;
import io.duetime.testsupport.Topology;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Causes faults, one after the other, and heals each. Every kind comes up once before any comes again. */
final class Nemesis {
    private final Topology topology;
    private final Fleet fleet;
    private final Inspector inspector;
    private final FlowProducer flows;
    private final List<FaultKind> kinds;
    private final long leaseMillis;
    private final Random random;
    private final Deque<FaultKind> deck = new ArrayDeque<>();

    /** Whom a fault hit, and when it was healed. */
    private record Blow(String target, Set<Integer> partitions, long healedAt) {
        static Blow healedNow(String process) {
            return new Blow(process, Event.Fault.ALL_PARTITIONS, Micros.now());
        }

        static Blow healedNow(Set<Integer> partitions) {
            return new Blow(Event.Fault.ALL, partitions, Micros.now());
        }
    }

    Nemesis(Plan plan, Topology topology, Fleet fleet, Inspector inspector, FlowProducer flows) {
        this.flows = flows;
        this.topology = topology;
        this.fleet = fleet;
        this.inspector = inspector;
        this.kinds = new ArrayList<>(plan.kinds());
        this.leaseMillis = plan.timing().lease().toMillis();
        this.random = new Random(plan.seed());
    }

    /** Returns when the fault is healed, and the tasks that it held up have started. */
    Event.Fault strike() throws InterruptedException {
        FaultKind kind = nextKind();
        Member victim = anyOf(kind == FaultKind.KILL_WORKER ? fleet.mortalWorkers() : fleet.workers());
        BatchDraft cutOff = new BatchDraft("cut-off-" + victim.name(), BatchDraft.LARGE);
        switch (kind) {
            case KILL_WORKER -> {
                fleet.awaitSpares();
                if (victim.role() != Member.Role.RELEASED) {
                    fleet.beginSubmit(victim, cutOff);
                }
            }
            case ADD_WORKER -> fleet.awaitSpares();
            case KILL_SERVER, KILL_MASTER, MOVE_SLOT, KILL_DATABASE -> {
                // A JVM that finds no server at its start gives up.
                fleet.awaitSpares();
                topology.awaitHealthy();
            }
            default -> {}
        }
        long beganAt = Micros.now();
        Blow blow = switch (kind) {
            case KILL_WORKER -> killWorker(victim, cutOff);
            case FREEZE_WORKER -> freezeWorker(victim);
            case ADD_WORKER -> addWorker();
            case CUT -> disturb(FaultProxy::cut, FaultProxy::restore);
            case DROP_REPLIES -> disturb(FaultProxy::dropReplies, FaultProxy::resetConnections);
            case FREEZE_CONNECTIONS -> disturb(FaultProxy::freeze, FaultProxy::thaw);
            case SLOW_LINK -> slowLink();
            case FULL_REDIS -> fill(anyMaster());
            case CLOCK_STEP -> stepClock(anyMaster());
            case KILL_SERVER -> killServer(anyMaster());
            case KILL_MASTER -> killMaster(anyMaster());
            case KILL_DATABASE -> killDatabase();
            case MOVE_SLOT -> moveSlot((ClusterTopology) topology);
        };
        inspector.awaitCatchUp();
        return new Event.Fault(kind, blow.target(), blow.partitions(), beganAt, blow.healedAt(), Micros.now());
    }

    private FaultKind nextKind() {
        if (deck.isEmpty()) {
            Collections.shuffle(kinds, random);
            deck.addAll(kinds);
        }
        return deck.remove();
    }

    private Blow killWorker(Member worker, BatchDraft cutOff) throws InterruptedException {
        fleet.kill(worker);
        // Nothing else disturbs the time in which the others have to restart its tasks.
        Thread.sleep(leaseMillis + 1_000);
        fleet.addWorker(worker.role());
        fleet.launchSpare(worker.role());
        Blow blow = Blow.healedNow(worker.name());
        if (worker.role() != Member.Role.RELEASED) {
            flows.submit(cutOff);
        }
        return blow;
    }

    private Blow freezeWorker(Member worker) throws InterruptedException {
        worker.jvm().freeze();
        hold(leaseMillis + 300, leaseMillis + 1_000);
        worker.jvm().thaw();
        return Blow.healedNow(worker.name());
    }

    private Blow addWorker() {
        Member oldest = fleet.mortalWorkers().get(0);
        fleet.addWorker(oldest.role());
        fleet.stop(List.of(oldest));
        fleet.launchSpare(oldest.role());
        return Blow.healedNow(oldest.name());
    }

    private Blow disturb(Consumer<FaultProxy> begin, Consumer<FaultProxy> heal) throws InterruptedException {
        String target = allOrAnyOf(fleet.members());
        List<FaultProxy> proxies = fleet.proxiesOf(target);
        proxies.forEach(begin);
        hold(leaseMillis / 4, leaseMillis * 3 / 2);
        proxies.forEach(heal);
        return Blow.healedNow(target);
    }

    // At the lower rates a bulk of tasks or a turn takes longer than its caller waits before it sends it again.
    private Blow slowLink() throws InterruptedException {
        long bytesPerSecond = random.nextLong(2_000, 32_000);
        String target = allOrAnyOf(fleet.workers());
        List<FaultProxy> proxies = fleet.proxiesOf(target);
        proxies.forEach(proxy -> proxy.limitBandwidth(bytesPerSecond));
        hold(leaseMillis, 2 * leaseMillis);
        proxies.forEach(FaultProxy::liftBandwidthLimit);
        return Blow.healedNow(target);
    }

    private Blow fill(RedisServer master) throws InterruptedException {
        master.call("CONFIG", "SET", "maxmemory", 1);
        inspector.awaitRefusal(master);
        hold(leaseMillis / 4, leaseMillis);
        inspector.awaitCatchUp();
        master.call("CONFIG", "SET", "maxmemory", 0);
        return Blow.healedNow(inspector.partitionsOf(master));
    }

    private Blow stepClock(RedisServer master) throws InterruptedException {
        master.stepClock(ClockStep.SIZE);
        hold(leaseMillis / 4, leaseMillis);
        master.stepClock(Duration.ZERO);
        Blow blow = Blow.healedNow(inspector.partitionsOf(master));
        // What was timed by the fast clock is now this much later, which must not count against the next fault.
        Thread.sleep(ClockStep.SIZE.toMillis());
        return blow;
    }

    private Blow killServer(RedisServer server) throws InterruptedException {
        topology.killMaster(server);
        hold(leaseMillis / 4, leaseMillis * 3 / 2);
        topology.restart(server);
        return Blow.healedNow(Event.Fault.ALL_PARTITIONS);
    }

    private Blow killDatabase() {
        fleet.database().orElseThrow().restart();
        return Blow.healedNow(Set.of());
    }

    private Blow killMaster(RedisServer master) {
        Set<Integer> partitions = inspector.partitionsOf(master);
        topology.killMaster(master);
        Blow blow = Blow.healedNow(partitions);
        topology.restart(master);
        return blow;
    }

    /** Moves a job's partition, and at the same time a flow's partition, or the slot of the registry and the batches. */
    private Blow moveSlot(ClusterTopology cluster) throws InterruptedException {
        Inspector.Partition partition = anyOf(inspector.partitions());
        String flowKey =
                anyOf(inspector.keys(random.nextBoolean() ? "*:+registry:*" : "*:" + FlowType.PREFIX + "*:meta"));
        List<SlotMove> moves = Stream.of(partition.key(), flowKey)
                .map(cluster::slotOf)
                .distinct()
                .map(slot -> beginMove(cluster, slot))
                .toList();
        hold(200, 1_000);
        moves.forEach(SlotMove::finish);
        return Blow.healedNow(Set.of(partition.number()));
    }

    private SlotMove beginMove(ClusterTopology cluster, int slot) {
        List<RedisServer> others = new ArrayList<>(cluster.masters());
        others.remove(cluster.masterOf(slot));
        SlotMove move = cluster.beginMove(slot, anyOf(others));
        move.moveKeys(2);
        return move;
    }

    private String allOrAnyOf(List<Member> members) {
        return random.nextBoolean() ? Event.Fault.ALL : anyOf(members).name();
    }

    private RedisServer anyMaster() {
        return anyOf(inspector.partitions()).master();
    }

    private void hold(long leastMillis, long mostMillis) throws InterruptedException {
        Thread.sleep(random.nextLong(leastMillis, mostMillis));
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
