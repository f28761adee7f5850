package io.duetime.faults.run;

import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.StoreException;
import io.duetime.Task;
import io.duetime.WorkCalendar;
import io.duetime.testsupport.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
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

    private FaultRun(Plan plan, Topology topology, Fleet fleet, Duetime duetime, Client client) {
        this.plan = plan;
        this.topology = topology;
        this.fleet = fleet;
        this.duetime = duetime;
        this.journal = client.journal();
        this.audit = new FlowAudit(client, duetime);
        this.inspector = new Inspector(topology, duetime);
    }

    static Journals of(Plan plan) throws IOException, InterruptedException {
        Path directory = emptied(plan.directory());
        try (Topology topology = plan.setup().start(plan.clock());
                Fleet fleet = new Fleet(plan, topology);
                Client client = Client.of(Client.arguments("driver", topology.endpoint(), plan));
                Duetime duetime = client.duetime().build()) {
            fleet.start();
            FaultRun run = new FaultRun(plan, topology, fleet, duetime, client);
            try {
                client.journal().add(run.inspector.serverVersion());
                run.shareBacklog();
                run.strikeUnderLoad();
                run.drain();
            } finally {
                run.saveServerLogs();
            }
        }
        return new Journals(Journal.readAll(directory), plan.timing().lease());
    }

    private void shareBacklog() {
        await().atMost(Duration.ofMinutes(1))
                .ignoreException(StoreException.class)
                .until(() -> duetime.admin().workers().size() == Fleet.WORKERS);
        duetime.admin().pause(JobType.PLAIN.type().name());
        Task<Job> task = Task.of(new Job(1, BACKLOG_WORK_MILLIS, false));
        new Producer(duetime, journal)
                .scheduleAll(IntStream.range(0, plan.load().backlog())
                        .mapToObj(i -> task.id(BACKLOG + i))
                        .toList());
        duetime.admin().resume(JobType.PLAIN.type().name());
        inspector.awaitDrained();
    }

    private void strikeUnderLoad() throws InterruptedException {
        Nemesis nemesis = new Nemesis(plan, topology, fleet, inspector, new FlowProducer(duetime, journal));
        Instant deadline = Instant.now().plus(plan.limit());

        duetime.calendars().put(FlowProducer.CALENDAR, WorkCalendar.of(List.of(DayOfWeek.values())));
        fleet.startProducing();
        int faults = 0;
        while ((faults < plan.faults() || fleet.confirmedTasks() < plan.load().tasks())
                && Instant.now().isBefore(deadline)) {
            // A second's worth, so that each fault meets tasks in all states.
            fleet.awaitConfirmedTasks(fleet.confirmedTasks() + plan.load().tasksPerSecond());
            Event.Fault fault = nemesis.strike();
            journal.add(fault);
            System.out.println(Instant.now() + " healed " + fault);
            faults++;
        }
        fleet.stopProducing();
    }

    private void drain() throws IOException {
        try {
            inspector.awaitDrained();
            audit.awaitDrained();
        } catch (ConditionTimeoutException stuck) {
            // The checker says which tasks these are.
            journal.add(new Event.Leftover("work that does not end"));
        }
        fleet.stop(fleet.workers());
        audit.record(Journal.readAll(plan.directory()));
        inspector.removeEndedSchedules(JobType.PLAIN.type());
        inspector.removeEndedSchedules(FlowType.SHARD.type());
        duetime.calendars().remove(FlowProducer.CALENDAR);
        audit.letRetentionLapse();
        inspector.leftovers().forEach(journal::add);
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
