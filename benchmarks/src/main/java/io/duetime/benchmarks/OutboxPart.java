package io.duetime.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.benchmarks.report.Lateness;
import io.duetime.benchmarks.report.Numbers;
import io.duetime.benchmarks.report.Report;
import io.duetime.benchmarks.report.Row;
import io.duetime.benchmarks.report.Target;
import io.duetime.benchmarks.systems.OutboxSubject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Scheduling inside a transaction, beside db-scheduler, on a PostgreSQL whose commits wait for the disk. */
final class OutboxPart {
    static final List<String> ROWS = List.of("outbox-commits", "outbox-later", "outbox-now", "outbox-backlog");

    private static final int HEAP_MEGABYTES = 1024;
    private static final int SMALL_HEAP_MEGABYTES = 128;
    private static final int MOST_COMMITS = 20_000;
    private static final int PACE = 200;
    private static final String OWN = Contender.DUETIME.toString();
    private static final String PEER = Contender.DB_SCHEDULER.toString();
    private static final Row COMMITS = Row.rate("from 16 threads, commits/s");
    private static final Row EMPTY = Row.cost("last commit to an empty outbox, ms");
    private static final Row LAST_RUN = Row.cost("last commit to the last task's start, ms");
    private static final LatenessRows LATER = LatenessRows.under("if due in 500 ms");
    private static final LatenessRows NOW = LatenessRows.under("if due now");
    private static final Row RELAY_TIME = Row.cost("time to relay, s");
    private static final Row RELAY_CPU = Row.cost("Redis CPU per row, µs");

    private final Plan plan;
    private final Sizes sizes;
    private final boolean hasPeer;
    private final Runner runner;
    private final Sheet sheet;

    private OutboxPart(Plan plan) throws IOException {
        this.plan = plan;
        sizes = plan.sizes();
        hasPeer = plan.systems().contains(Contender.DB_SCHEDULER);
        runner = new Runner(
                plan.profiling(),
                contender -> contender == Contender.DUETIME ? RedisAndPostgres.start() : PostgresServer.startDurable());
        List<Contender> systems =
                hasPeer ? List.of(Contender.DUETIME, Contender.DB_SCHEDULER) : List.of(Contender.DUETIME);
        sheet = new Sheet("outbox", Setting.describe(systems, sizes.rounds()));
    }

    static Report run(Plan plan) throws IOException {
        OutboxPart part = new OutboxPart(plan);
        if (!part.transactions(plan.sizes()).isEmpty()) {
            part.measureTransactions();
        }
        if (plan.wants("outbox-backlog")) {
            part.measureBacklogs();
        }
        return part.sheet.report();
    }

    private void measureTransactions() throws IOException {
        List<String> peerCommand =
                Programs.java("db-scheduler", "io.duetime.benchmarks.dbscheduler.InTransactionSubject", HEAP_MEGABYTES);
        try (SubjectProcess own = ownProcess(HEAP_MEGABYTES, "outbox");
                SubjectProcess peer = new SubjectProcess(Contender.DB_SCHEDULER, peerCommand, "outbox")) {
            List<SubjectProcess> processes = hasPeer ? List.of(own, peer) : List.of(own);
            processes.forEach(process -> runner.warmUp(process, transactions(sizes.forWarmUp()), sizes.warmUpMillis()));
            List<Sheet.Entry> entries = new ArrayList<>();
            for (Scenario scenario : transactions(sizes)) {
                for (SubjectProcess process : processes) {
                    entries.add(new Sheet.Entry(process.contender().toString(), scenario, process, sizes.rounds()));
                }
            }
            List<String> rival = List.of(PEER);
            sheet.measure(
                    runner,
                    entries,
                    List.of(
                            new Target("at least 0.9× db-scheduler", COMMITS, OWN, rival, 0.9),
                            new Target("at most 1,000", EMPTY, OWN, List.of(), 1000),
                            new Target("at most 1/5 of db-scheduler", LATER.p99(), OWN, rival, 0.2),
                            LATER.neverEarly(OWN),
                            new Target("at most 2× its immediate execution", NOW.p99(), OWN, rival, 2)));
        }
    }

    private void measureBacklogs() throws IOException {
        int count = sizes.stock();
        String small = Numbers.count(count) + " rows left";
        String large = Numbers.count(10L * count) + " rows left";
        try (SubjectProcess own = ownProcess(SMALL_HEAP_MEGABYTES, "outbox-backlog")) {
            runner.warmUp(own, List.of(backlog(sizes.forWarmUp().overdue())), sizes.warmUpMillis() / 2);
            sheet.measure(
                    runner,
                    List.of(
                            new Sheet.Entry(small, backlog(count), own, sizes.rounds()),
                            new Sheet.Entry(large, backlog(10 * count), own, 1)),
                    List.of(new Target(
                            large + ", in 128 MB: at most 12× a tenth's", RELAY_TIME, large, List.of(small), 12)));
        }
    }

    private List<Scenario> transactions(Sizes size) {
        int paced = PACE * size.paceMillis() / 1000;
        return plan.chosen(List.of(
                commits(Math.min(size.stock(), MOST_COMMITS)),
                lateness("outbox-later", LATER, paced, 500),
                lateness("outbox-now", NOW, paced, 0)));
    }

    private static Scenario commits(int count) {
        return new Scenario("outbox-commits", List.of(COMMITS, EMPTY, LAST_RUN), (trial, values) -> {
            JsonNode reply = trial.profiled("commit", "commit", Map.of("count", count));
            values.put(COMMITS, count * 1e9 / reply.path("nanos").asLong());
            if (trial.contender() == Contender.DUETIME) {
                values.put(EMPTY, reply.path("relayNanos").asLong() / 1e6);
            }
            values.put(LAST_RUN, reply.path("lastStartMicros").asLong() / 1e3);
        });
    }

    private static Scenario lateness(String name, LatenessRows rows, int count, int delayMillis) {
        return new Scenario(name, rows.and(), (trial, values) -> {
            Map<String, Object> load = Map.of("count", count, "perSecond", PACE, "delayMillis", delayMillis);
            rows.put(Lateness.ofMicros(Trial.micros(trial.profiled("pace", "paceCommits", load))), values);
        });
    }

    private static Scenario backlog(int count) {
        return new Scenario("outbox-backlog", List.of(RELAY_TIME, RELAY_CPU), (trial, values) -> {
            trial.ask("leaveRows", Map.of("count", count));
            Trial.Timed relayed = trial.timed("relay", "relay", Map.of("count", count));
            values.put(RELAY_TIME, relayed.nanos() / 1e9);
            values.put(RELAY_CPU, relayed.redisMicrosPerTask());
        });
    }

    private static SubjectProcess ownProcess(int heapMegabytes, String logName) throws IOException {
        return new SubjectProcess(
                Contender.DUETIME, Programs.java(".", OutboxSubject.class.getName(), heapMegabytes), logName);
    }
}
