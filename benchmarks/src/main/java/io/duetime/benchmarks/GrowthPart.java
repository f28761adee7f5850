package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Chart;
import io.duetime.benchmarks.report.Report;
import io.duetime.benchmarks.report.Results;
import io.duetime.benchmarks.report.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Duetime alone under growing load, with producer and worker together in a small heap. */
final class GrowthPart {
    private static final int HEAP_MEGABYTES = 128;

    private GrowthPart() {}

    static List<String> scenarioNames(Sizes sizes) {
        return Stream.concat(
                        Stream.of(BacklogScenarios.NAME),
                        new LoadScenarios(sizes).all().stream().map(Scenario::name))
                .toList();
    }

    static Report run(Plan plan) throws IOException {
        String own = Contender.DUETIME.toString();
        StringBuilder markdown = new StringBuilder(
                Setting.describe(List.of(Contender.DUETIME), plan.sizes().rounds()));
        BacklogScenarios backlogs = new BacklogScenarios(plan.sizes());
        Results backlogResults = backlogs.newResults();
        LoadScenarios loads = new LoadScenarios(plan.sizes());
        List<Scenario> chosenLoads = plan.chosen(loads.all());
        Results loadResults = new Results(Scenario.rowsOf(chosenLoads), List.of(own));
        String chart = null;
        Runner runner = new Runner(plan.profiling());
        try (SubjectProcess process = plan.process(Contender.DUETIME, HEAP_MEGABYTES, "growth")) {
            runner.warmUp(process, warmUps(plan), plan.sizes().warmUpMillis());
            if (plan.wants(BacklogScenarios.NAME)) {
                measureBacklogs(backlogs, plan.sizes().rounds(), runner, process, backlogResults);
                markdown.append(Tables.figures(backlogResults))
                        .append(Tables.verdicts(backlogResults, backlogs.targets()));
                chart = Chart.svg(backlogResults, backlogs.charted(), column -> true);
            }
            chosenLoads.forEach(scenario -> runner.measure(scenario, process, null, loadResults, own, 1));
        }
        if (!chosenLoads.isEmpty()) {
            markdown.append("Other loads, one round each:\n\n")
                    .append(Tables.figures(loadResults))
                    .append(Tables.verdicts(loadResults, loads.targets()));
        }
        boolean failed =
                !backlogResults.failures().isEmpty() || !loadResults.failures().isEmpty();
        return new Report("growth", markdown.toString(), chart, failed);
    }

    /** Keeps a server per backlog, so that their rounds can alternate. */
    private static void measureBacklogs(
            BacklogScenarios scenarios, int rounds, Runner runner, SubjectProcess process, Results results) {
        List<Server> started = new ArrayList<>();
        Map<String, Server> filled = new LinkedHashMap<>();
        try {
            for (int backlog : scenarios.backlogs()) {
                Server server = new RedisServer();
                started.add(server);
                String column = BacklogScenarios.column(backlog);
                if (backlog == 0 || runner.measure(scenarios.fill(backlog), process, server, results, column, 1)) {
                    filled.put(column, server);
                }
            }
            for (int round = 1; round <= rounds; round++) {
                for (Scenario scenario : scenarios.perRound()) {
                    for (Map.Entry<String, Server> server : filled.entrySet()) {
                        runner.measure(scenario, process, server.getValue(), results, server.getKey(), round);
                    }
                }
            }
        } finally {
            started.forEach(Server::close);
        }
    }

    private static List<Scenario> warmUps(Plan plan) {
        Set<String> names = Set.of("drain", "bulk", "fast", "schedules");
        Sizes sizes = plan.sizes().forWarmUp();
        return Stream.concat(new PeerScenarios(sizes, 0).all().stream(), new LoadScenarios(sizes).all().stream())
                .filter(scenario -> names.contains(scenario.name()))
                .toList();
    }
}
