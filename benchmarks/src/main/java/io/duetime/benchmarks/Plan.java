package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Results;
import io.duetime.benchmarks.report.Tables;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the command line asks for.
 *
 * @param rows names of scenarios, or none for all
 * @param against the build that {@link Contender#EARLIER} runs, if it is among the systems
 */
record Plan(
        Sizes sizes,
        List<Contender> systems,
        Set<String> rows,
        Profiling profiling,
        @Nullable EarlierBuild against) {
    SubjectProcess process(Contender contender, int heapMegabytes, String part) throws IOException {
        return new SubjectProcess(contender, contender.command(heapMegabytes, against), part);
    }

    boolean wants(String name) {
        return rows.isEmpty() || rows.contains(name);
    }

    List<Scenario> chosen(List<Scenario> scenarios) {
        return scenarios.stream().filter(scenario -> wants(scenario.name())).toList();
    }

    /** Returns a table of today's ratios to the earlier build, if there is one. */
    String sinceEarlier(Results results) {
        return against == null
                ? ""
                : Tables.ratios(
                        results,
                        Contender.DUETIME.toString(),
                        Contender.EARLIER.toString(),
                        "today to " + against.commit());
    }
}
