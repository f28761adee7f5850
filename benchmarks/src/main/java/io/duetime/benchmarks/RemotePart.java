package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Report;
import io.duetime.benchmarks.report.Results;
import io.duetime.benchmarks.report.Row;
import io.duetime.benchmarks.report.Tables;
import io.duetime.benchmarks.report.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Duetime beside its peers and a bare pool, across a network and under steady traffic. */
final class RemotePart {
    private static final String STEADY = "steady";
    static final List<String> ROWS = List.of("work", "wide", "far", "send", STEADY);

    private static final int HEAP_MEGABYTES = 1024;
    private static final int WARM_UP_PACE = 4000;
    private static final String OWN = Contender.DUETIME.toString();

    private final Plan plan;
    private final Runner runner;
    private final List<Scenario> scenarios;
    private final List<Contender> systems;
    private final Results results;

    private RemotePart(Plan plan) {
        this.plan = plan;
        runner = new Runner(plan.profiling());
        scenarios = plan.chosen(new RemoteScenarios(plan.sizes()).all());
        systems = Stream.concat(plan.systems().stream(), Stream.of(Contender.BARE_POOL))
                .toList();
        List<Row> rows = new ArrayList<>(Scenario.rowsOf(scenarios));
        if (plan.wants(STEADY)) {
            rows.add(SteadyRate.ROW);
        }
        results = new Results(rows, systems.stream().map(Contender::toString).toList());
    }

    static Report run(Plan plan) throws IOException {
        return new RemotePart(plan).run();
    }

    private Report run() throws IOException {
        String setting = Setting.describe(plan.systems(), plan.sizes().rounds());
        List<SubjectProcess> processes = new ArrayList<>();
        try {
            for (Contender contender : systems) {
                SubjectProcess process = plan.process(contender, HEAP_MEGABYTES, "remote");
                processes.add(process);
                runner.warmUp(process, warmUps(contender), plan.sizes().warmUpMillis());
            }
            for (int round = 1; round <= plan.sizes().rounds(); round++) {
                measureRound(processes, round);
                Collections.rotate(processes, -1);
            }
        } finally {
            processes.forEach(SubjectProcess::close);
        }
        List<Target> targets = new ArrayList<>(RemoteScenarios.targets());
        targets.add(new Target("at least 2× the best peer", SteadyRate.ROW, OWN, PeerScenarios.PEERS, 2));
        return new Report(
                "remote",
                setting
                        + Tables.comparison(results, OWN, PeerScenarios.PEERS)
                        + plan.sinceEarlier(results)
                        + Tables.verdicts(results, targets),
                null,
                !results.failures().isEmpty());
    }

    private void measureRound(List<SubjectProcess> processes, int round) {
        for (Scenario scenario : scenarios) {
            for (SubjectProcess process : processes) {
                if (RemoteScenarios.applies(scenario, process.contender())) {
                    runner.measure(
                            scenario,
                            process,
                            null,
                            results,
                            process.contender().toString(),
                            round);
                }
            }
        }
        for (SubjectProcess process : processes) {
            if (plan.wants(STEADY) && process.contender() != Contender.BARE_POOL) {
                int highest = SteadyRate.highest(rate -> p99At(rate, process, round));
                results.add(SteadyRate.ROW, process.contender().toString(), highest);
            }
        }
    }

    /** A system that fails at a rate, or does not get through its tasks in time, is overloaded. */
    private double p99At(int rate, SubjectProcess process, int round) {
        Row p99 = Row.cost("lateness p99, ms");
        double[] measured = {Double.POSITIVE_INFINITY};
        Scenario step = new Scenario(STEADY + " at " + rate, List.of(p99), (trial, values) -> {
            measured[0] = trial.lateness(rate, 2 * plan.sizes().burstMillis()).p99();
            values.put(p99, measured[0]);
        });
        runner.measure(
                step,
                process,
                null,
                new Results(List.of(), List.of()),
                process.contender().toString(),
                round);
        return measured[0];
    }

    /** A drain on loopback calls the workers' code often enough to have it compiled. */
    private List<Scenario> warmUps(Contender contender) {
        List<String> names =
                contender == Contender.BARE_POOL ? List.of("drain") : List.of("drain", "lateness", "schedule");
        return new PeerScenarios(plan.sizes().forWarmUp(), WARM_UP_PACE)
                .all().stream()
                        .filter(scenario -> names.contains(scenario.name()))
                        .toList();
    }
}
