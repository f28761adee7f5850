package io.duetime.faults.run;

import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.StoreException;
import io.duetime.Task;
import io.duetime.WorkCalendar;
import io.duetime.faults.outbox.OutboxRig;
import io.duetime.testsupport.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionTimeoutException;

/** Carries out a plan: a backlog in peace, then calls under faults, then a drain. The journals tell what came of it. */
final class FaultRun {
    static final String BACKLOG = "backlog-";

    private static final int BACKLOG_WORK_MILLIS = 40;

    private final Plan plan;
    private final Topology topology;
    private final Fleet fleet;
    private final Duetime duetime;
    private final Journal journal;
    private final Inspector inspector;
    private final FlowAudit audit;
    private final Optional<OutboxRig> outbox;
    private Map<String, Long> heapsBefore = Map.of();

    /** What a test does behind the product's back, once a storm has warmed up and while nothing is due. */
    interface Meddler {
        void meddle(Scene scene) throws SQLException;
    }

    record Scene(Topology topology, Fleet fleet, Duetime duetime, Producer producer, OutboxRig outbox) {}

    private FaultRun(
            Plan plan, Topology topology, Fleet fleet, Duetime duetime, Client client, Optional<OutboxRig> outbox) {
        this.plan = plan;
        this.topology = topology;
        this.fleet = fleet;
        this.duetime = duetime;
        this.journal = client.journal();
        this.audit = new FlowAudit(client, duetime);
        this.inspector = new Inspector(topology, duetime);
        this.outbox = outbox;
    }

    static Journals of(Plan plan, Meddler meddler) throws IOException, InterruptedException, SQLException {
        Path directory = emptied(plan.directory());
        try (Topology topology = plan.setup().start(plan.clock())) {
            if (plan.isStorm()) {
                storm(plan, topology, meddler);
            } else {
                carryOut(plan, topology, Optional.empty(), meddler);
            }
        }
        log("reads the journals");
        return new Journals(Journal.readAll(directory), plan.timing().lease());
    }

    private static void storm(Plan plan, Topology topology, Meddler meddler)
            throws IOException, InterruptedException, SQLException {
        MemoryGauge gauge = new MemoryGauge(topology);
        try (OutboxRig outbox = new OutboxRig(topology, plan.setup().confirmingReplicas())) {
            carryOut(plan, topology, Optional.of(outbox), meddler);
        }
        try (Journal journal = new Journal(plan.directory(), "servers")) {
            journal.add(gauge.readAgain());
        }
    }

    private static void carryOut(Plan plan, Topology topology, Optional<OutboxRig> outbox, Meddler meddler)
            throws IOException, InterruptedException, SQLException {
        try (Fleet fleet = new Fleet(plan, topology, outbox.map(OutboxRig::database));
                Client client = Client.of(Client.arguments("driver", topology.endpoint(), plan));
                Duetime duetime = client.duetime().build()) {
            log("starts the fleet");
            fleet.start();
            FaultRun run = new FaultRun(plan, topology, fleet, duetime, client, outbox);
            try {
                client.journal().add(run.inspector.serverVersion());
                run.shareBacklog();
                run.strikeUnderLoad(meddler);
                run.drain();
            } finally {
                run.saveServerLogs();
            }
        }
    }

    private void shareBacklog() {
        await().atMost(Duration.ofMinutes(1))
                .ignoreException(StoreException.class)
                .until(() -> duetime.admin().workers().size() == Fleet.WORKERS + (outbox.isPresent() ? 1 : 0));
        duetime.admin().pause(JobType.PLAIN.type().name());
        Task<Job> task = Task.of(new Job(1, BACKLOG_WORK_MILLIS, false));
        new Producer(duetime, journal)
                .scheduleAll(IntStream.range(0, plan.load().backlog())
                        .mapToObj(i -> task.id(BACKLOG + i))
                        .toList());
        duetime.admin().resume(JobType.PLAIN.type().name());
        inspector.awaitDrained();
    }

    private void strikeUnderLoad(Meddler meddler) throws InterruptedException, SQLException {
        Nemesis nemesis = new Nemesis(plan, topology, fleet, inspector, new FlowProducer(duetime, journal));
        Instant deadline = Instant.now().plus(plan.limit());

        duetime.calendars().put(FlowProducer.CALENDAR, WorkCalendar.of(List.of(DayOfWeek.values())));
        fleet.startProducing();
        int faults = 0;
        while ((faults < plan.faults() || fleet.confirmedTasks() < plan.load().tasks())
                && Instant.now().isBefore(deadline)) {
            // So that each fault meets tasks in all states.
            fleet.awaitConfirmedTasks(fleet.confirmedTasks() + plan.load().tasksBetweenFaults());
            Event.Fault fault = nemesis.strike();
            journal.add(fault);
            log("healed " + fault + " at " + fleet.confirmedTasks() + " tasks");
            faults++;
            if (plan.isStorm() && faults == plan.kinds().size()) {
                endWarmUp(meddler);
            }
        }
        fleet.pauseProducing();
    }

    /** By now each JVM has loaded the classes, and opened the connections, that it needs to come through each fault. */
    private void endWarmUp(Meddler meddler) throws SQLException {
        fleet.pauseProducing();
        awaitDrained();
        heapsBefore = fleet.heaps();
        meddler.meddle(new Scene(topology, fleet, duetime, new Producer(duetime, journal), outbox.orElseThrow()));
        fleet.startProducing();
    }

    private void drain() throws IOException, SQLException {
        log("drains");
        awaitDrained();
        if (!heapsBefore.isEmpty()) {
            fleet.heaps().forEach((name, after) -> journal.add(new Event.Heap(name, heapsBefore.get(name), after)));
        }
        fleet.stopAll();
        log("audits");
        audit.record(Journal.readAll(plan.directory(), FlowEvent.Begin.class));
        if (outbox.isPresent()) {
            OutboxRig.Verdict verdict = outbox.get().finish();
            journal.add(new Event.OutboxVerdict(verdict.committedChanges(), verdict.breaches()));
        }
        inspector.removeEndedSchedules(JobType.PLAIN.type());
        inspector.removeEndedSchedules(FlowType.SHARD.type());
        duetime.calendars().remove(FlowProducer.CALENDAR);
        log("lets retention lapse");
        audit.letRetentionLapse(outbox.isPresent() ? OutboxRig.TYPES : List.of());
        inspector.leftovers().forEach(journal::add);
    }

    private void awaitDrained() {
        try {
            inspector.awaitDrained();
            audit.awaitDrained();
        } catch (ConditionTimeoutException stuck) {
            // The checker says which tasks these are.
            journal.add(new Event.Leftover("work that does not end"));
        }
    }

    private static void log(String step) {
        System.out.println(Instant.now() + " " + step);
    }

    private void saveServerLogs() throws IOException {
        for (Map.Entry<String, String> log : topology.logs().entrySet()) {
            Files.writeString(plan.directory().resolve(log.getKey() + ".log"), log.getValue());
        }
    }

    private static Path emptied(Path directory) throws IOException {
        try (var files = Files.newDirectoryStream(Files.createDirectories(directory))) {
            for (Path file : files) {
                Files.delete(file);
            }
        }
        return directory;
    }
}
