package io.duetime.faults.run;

import static org.awaitility.Awaitility.await;

import io.duetime.testsupport.ChildJvm;
import io.duetime.testsupport.FaultProxy;
import io.duetime.testsupport.Network;
import io.duetime.testsupport.Topology;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The producer and worker JVMs of a run. */
final class Fleet implements AutoCloseable {
    static final int WORKERS = 3;

    private static final int PRODUCERS = 2;
    private static final List<String> LOGGING = List.of(
            "-Dorg.slf4j.simpleLogger.showDateTime=true",
            "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS",
            "-Dorg.slf4j.simpleLogger.log.org.redisson=off",
            // Shows whether a client has followed a failover.
            "-Dorg.slf4j.simpleLogger.log.org.redisson.connection=info",
            "-Dorg.slf4j.simpleLogger.log.io.duetime.internal.worker.Invoker=error");

    private final Plan plan;
    private final Topology topology;
    private final List<Member> workers = new ArrayList<>();
    private final List<Member> producers = new ArrayList<>();
    private final Deque<Member> spares = new ArrayDeque<>();
    private int workersLaunched;

    Fleet(Plan plan, Topology topology) {
        this.plan = plan;
        this.topology = topology;
    }

    void start() {
        Random seeds = new Random(plan.seed());
        for (int i = 1; i <= PRODUCERS; i++) {
            List<String> flags = List.of(
                    "-D" + ProducerMain.SEED + "=" + seeds.nextLong(),
                    "-D" + ProducerMain.TASKS_PER_SECOND + "=" + plan.load().tasksPerSecond() / PRODUCERS,
                    "-D" + ProducerMain.MEMBERS_PER_SECOND + "=" + plan.load().membersPerSecond() / PRODUCERS);
            producers.add(launch("producer" + i, ProducerMain.class, flags));
        }
        for (int i = 0; i < WORKERS + 1; i++) {
            launchSpare();
        }
        for (int i = 0; i < WORKERS; i++) {
            awaitSpare();
            addWorker();
        }
        producers.forEach(Member::awaitReady);
    }

    /** Oldest first. */
    List<Member> workers() {
        return List.copyOf(workers);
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
    void launchSpare() {
        spares.add(launch("worker" + ++workersLaunched, WorkerMain.class, List.of()));
    }

    void awaitSpare() {
        spares.element().awaitReady();
    }

    /** Sets to work the spare that was awaited. */
    void addWorker() {
        Member worker = spares.remove();
        workers.add(worker);
        worker.jvm().send(Client.GO);
        worker.jvm().awaitLine(WorkerMain.WORKING);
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

    void stopProducing() {
        stop(List.copyOf(producers));
    }

    void awaitConfirmedTasks(long count) {
        await().atMost(Duration.ofMinutes(2)).pollInSameThread().until(() -> confirmedTasks() >= count);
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
        spares.forEach(Member::close);
    }

    private Member launch(String name, Class<?> main, List<String> flags) {
        Network network = topology.newNetwork();
        String[] arguments = Client.arguments(name, network.endpoint(), plan);
        List<String> allFlags = Stream.concat(LOGGING.stream(), flags.stream()).toList();
        return new Member(name, ChildJvm.start(allFlags, main, arguments), network);
    }
}
