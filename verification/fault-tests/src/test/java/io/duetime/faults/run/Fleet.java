package io.duetime.faults.run;

import static org.awaitility.Awaitility.await;

import io.duetime.faults.run.Member.Role;
import io.duetime.release.Release;
import io.duetime.testsupport.ChildJvm;
import io.duetime.testsupport.DatabaseServer;
import io.duetime.testsupport.FaultProxy;
import io.duetime.testsupport.Network;
import io.duetime.testsupport.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The producer and worker JVMs of a run. */
final class Fleet implements AutoCloseable {
    static final int WORKERS = 3;

    private static final int PRODUCERS = 2;
    private static final List<String> LOGGING = List.of(
            "-Dorg.slf4j.simpleLogger.showDateTime=true",
            "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS",
            "-Dorg.slf4j.simpleLogger.log.org.redisson=off",
            "-Dorg.slf4j.simpleLogger.log.com.zaxxer=off",
            // Shows whether a client has followed a failover.
            "-Dorg.slf4j.simpleLogger.log.org.redisson.connection=info",
            "-Dorg.slf4j.simpleLogger.log.io.duetime.internal.worker.Invoker=error");

    // Each JVM that starts takes CPU from those that hold leases.
    private static final List<String> QUICKER_START =
            List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote");

    private final Plan plan;
    private final Topology topology;
    private final List<Member> workers = new ArrayList<>();
    private final List<Member> producers = new ArrayList<>();
    private final Map<Role, Member> spares = new EnumMap<>(Role.class);
    private final Map<Role, Integer> launched = new EnumMap<>(Role.class);
    private final Optional<DatabaseServer> database;
    private final Random seeds;

    Fleet(Plan plan, Topology topology, Optional<DatabaseServer> database) {
        this.plan = plan;
        this.topology = topology;
        this.database = database;
        this.seeds = new Random(plan.seed());
    }

    void start() {
        for (int i = 0; i < PRODUCERS; i++) {
            producers.add(launch(Role.PRODUCER));
        }
        List<Role> roles = plan.isStorm()
                ? List.of(Role.SURVIVOR, Role.WORKER, Role.RELEASED)
                : Collections.nCopies(WORKERS, Role.WORKER);
        roles.forEach(role -> workers.add(launch(role)));
        mortalWorkers().stream().map(Member::role).distinct().forEach(this::launchSpare);
        members().forEach(Member::awaitReady);
        awaitSpares();
        workers.forEach(Fleet::setToWork);
    }

    /** The workers that may be killed or stopped, oldest first. */
    List<Member> mortalWorkers() {
        return workers.stream().filter(worker -> worker.role() != Role.SURVIVOR).toList();
    }

    /** The bytes in use of each JVM that lives through the run, by its name. */
    Map<String, Long> heaps() {
        return members().stream()
                .filter(member -> member.role() == Role.PRODUCER || member.role() == Role.SURVIVOR)
                .collect(Collectors.toMap(Member::name, member -> Heap.of(member.jvm())));
    }

    /** Oldest first. */
    List<Member> workers() {
        return List.copyOf(workers);
    }

    Optional<DatabaseServer> database() {
        return database;
    }

    List<Member> members() {
        return Stream.concat(workers.stream(), producers.stream()).toList();
    }

    List<FaultProxy> proxiesOf(String target) {
        return members().stream()
                .filter(member -> target.equals(Event.Fault.ALL) || target.equals(member.name()))
                .flatMap(member -> member.network().proxies().stream())
                .toList();
    }

    /** Starts the JVM of a later worker, so that no fault has to last as long as that takes. */
    void launchSpare(Role role) {
        spares.put(role, launch(role));
    }

    void awaitSpares() {
        await().atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .until(() -> spares.values().stream()
                        .allMatch(spare -> spare.jvm().lines().contains(Client.READY)));
    }

    /** Sets to work a spare that was awaited. */
    void addWorker(Role role) {
        Member worker = spares.remove(role);
        workers.add(worker);
        setToWork(worker);
    }

    /** Returns when the worker has sent a part of this batch's members. It never sends the rest. */
    void beginSubmit(Member worker, BatchDraft batch) {
        worker.jvm().send(WorkerMain.BEGIN_SUBMIT + batch.id());
        worker.jvm().awaitLine(WorkerMain.SUBMIT_STANDS);
    }

    void kill(Member worker) {
        workers.remove(worker);
        worker.close();
    }

    void stop(List<Member> members) {
        members.forEach(member -> member.jvm().send(Client.STOP));
        members.forEach(Member::awaitCleanExit);
        members.forEach(Member::close);
        workers.removeAll(members);
        producers.removeAll(members);
    }

    void startProducing() {
        producers.forEach(producer -> producer.jvm().send(Client.GO));
    }

    void pauseProducing() {
        producers.forEach(producer -> producer.jvm().send(ProducerMain.PAUSE));
        producers.forEach(producer -> producer.jvm().awaitLine(ProducerMain.PAUSED));
    }

    void stopAll() {
        spares.values().forEach(Member::close);
        spares.clear();
        stop(members());
    }

    void awaitConfirmedTasks(long count) {
        await().atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .until(() -> confirmedTasks() >= count);
    }

    long confirmedTasks() {
        producers.forEach(producer -> producer.jvm().send(ProducerMain.COUNT));
        return producers.stream()
                .map(producer -> producer.jvm().awaitLine(ProducerMain.CONFIRMED))
                .mapToLong(line -> Long.parseLong(line.substring(ProducerMain.CONFIRMED.length())))
                .sum();
    }

    @Override
    public void close() {
        members().forEach(Member::close);
        spares.values().forEach(Member::close);
    }

    private static void setToWork(Member worker) {
        Duration distance = Duration.ofMillis(Long.getLong("faults.distance", 0));
        worker.network().proxies().forEach(proxy -> proxy.delayReplies(distance));
        worker.jvm().send(Client.GO);
        worker.jvm().awaitLine(WorkerMain.WORKING);
    }

    private Member launch(Role role) {
        String name = role.prefix() + launched.merge(role, 1, Integer::sum);
        List<String> flags = new ArrayList<>(LOGGING);
        flags.add(property(Client.SEED, seeds.nextLong()));
        flags.add(property(JobHandler.SLOTS, plan.slots()));
        if (plan.isStorm()) {
            flags.add(Heap.WITHOUT_CACHES);
        }
        flags.addAll(QUICKER_START);
        Class<?> main = switch (role) {
            case PRODUCER -> {
                Plan.Load load = plan.load();
                flags.add(property(ProducerMain.TASKS_PER_SECOND, load.tasksPerSecond() / PRODUCERS));
                flags.add(property(ProducerMain.MEMBERS_PER_SECOND, load.membersPerSecond() / PRODUCERS));
                flags.add(property(ProducerMain.FLOOD_PER_SECOND, load.floodPerSecond() / PRODUCERS));
                yield ProducerMain.class;
            }
            case WORKER, SURVIVOR -> {
                database.ifPresent(server -> flags.add(property(WorkerMain.DATABASE, server.url())));
                yield WorkerMain.class;
            }
            case RELEASED -> {
                String types = JobType.PLAIN.type().name() + ","
                        + JobType.PRIORITISED.type().name();
                flags.addAll(List.of("-cp", Release.classPath(), property(ReleasedWorkerMain.TYPES, types)));
                yield ReleasedWorkerMain.class;
            }
        };
        Network network = topology.newNetwork();
        return new Member(
                name, role, ChildJvm.start(flags, main, Client.arguments(name, network.endpoint(), plan)), network);
    }

    private static String property(String name, Object value) {
        return "-D" + name + "=" + value;
    }
}
