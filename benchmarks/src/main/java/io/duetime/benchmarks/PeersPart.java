package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Chart;
import io.duetime.benchmarks.report.Report;
import io.duetime.benchmarks.report.Results;
import io.duetime.benchmarks.report.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Duetime beside its peers. In each round every scenario runs on one system after the other. */
final class PeersPart {
    private static final int HEAP_MEGABYTES = 1024;
    private static final int PACE = 200;
    private static final int WARM_UP_PACE = 2000;

    private PeersPart() {}

    static List<String> scenarioNames() {
        return new PeerScenarios(Sizes.FULL, PACE)
                .all().stream().map(Scenario::name).toList();
    }

    static Report run(Plan plan) throws IOException {
        PeerScenarios definitions = new PeerScenarios(plan.sizes(), PACE);
        List<Scenario> scenarios = plan.chosen(definitions.all());
        List<String> columns = plan.systems().stream().map(Contender::toString).toList();
        Results results = new Results(Scenario.rowsOf(scenarios), columns);
        String setting = Setting.describe(plan.systems(), plan.sizes().rounds());
        Runner runner = new Runner(plan.profiling());
        List<SubjectProcess> processes = new ArrayList<>();
        try {
            for (Contender contender : plan.systems()) {
                SubjectProcess process = plan.process(contender, HEAP_MEGABYTES, "peers");
                processes.add(process);
                runner.warmUp(process, warmUps(plan), plan.sizes().warmUpMillis());
            }
            for (int round = 1; round <= plan.sizes().rounds(); round++) {
                for (Scenario scenario : scenarios) {
                    for (SubjectProcess process : processes) {
                        if (PeerScenarios.applies(scenario, process.contender())) {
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
                Collections.rotate(processes, -1);
            }
        } finally {
            processes.forEach(SubjectProcess::close);
        }
        String own = Contender.DUETIME.toString();
        return new Report(
                "peers",
                setting
                        + Tables.comparison(results, own, PeerScenarios.PEERS)
                        + plan.sinceEarlier(results)
                        + Tables.verdicts(results, definitions.targets()),
                Chart.svg(results, definitions.charted(), own::equals),
                !results.failures().isEmpty());
    }

    /** The drain in order stands in for the shuffled one, which runs the same code and may block Redis. */
    private static List<Scenario> warmUps(Plan plan) {
        return new PeerScenarios(plan.sizes().forWarmUp(), WARM_UP_PACE)
                .all().stream()
                        .filter(scenario -> switch (scenario.name()) {
                            case "shuffled" -> false;
                            case "drain" -> plan.wants("drain") || plan.wants("shuffled");
                            default -> plan.wants(scenario.name());
                        })
                        .toList();
    }
}
