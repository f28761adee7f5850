package io.duetime.benchmarks;

import java.util.List;
import java.util.Set;

/**
 * What the command line asks for.
 *
 * @param rows names of scenarios, or none for all
 */
record Plan(Sizes sizes, List<Contender> systems, Set<String> rows, Profiling profiling) {
    boolean wants(String name) {
        return rows.isEmpty() || rows.contains(name);
    }

    List<Scenario> chosen(List<Scenario> scenarios) {
        return scenarios.stream().filter(scenario -> wants(scenario.name())).toList();
    }
}
