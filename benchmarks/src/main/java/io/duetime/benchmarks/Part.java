package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Report;
import java.io.IOException;
import java.util.List;

/**
 * A part of the benchmark, by the word that chooses it. Each has a section of its own in docs/performance.md.
 *
 * @param rows the names that {@code --rows} takes, or none if the part runs only as a whole
 */
record Part(String name, List<String> rows, Body body) {
    static final List<Part> ALL = List.of(
            new Part("remote", RemotePart.ROWS, RemotePart::run),
            new Part("peers", PeersPart.scenarioNames(), PeersPart::run),
            new Part("related", RelatedPart.ROWS, RelatedPart::run),
            new Part("batches", BatchesPart.ROWS, BatchesPart::run),
            new Part("outbox", OutboxPart.ROWS, OutboxPart::run),
            new Part("history", HistoryPart.ROWS, HistoryPart::run),
            new Part("growth", GrowthPart.scenarioNames(Sizes.FULL), GrowthPart::run),
            new Part("cluster", List.of(), ClusterPart::run),
            new Part("server", ServerPart.ROWS, ServerPart::run),
            new Part("import", List.of(), plan -> ImportPart.run(plan.sizes())));

    interface Body {
        Report run(Plan plan) throws IOException, InterruptedException;
    }

    /** Tells whether {@code --systems} and {@code --rows} leave it anything to measure. */
    boolean isWantedBy(Plan plan) {
        return (comparesSystems() || plan.systems().contains(Contender.DUETIME))
                && (plan.rows().isEmpty() || rows.stream().anyMatch(plan::wants));
    }

    /** Tells whether it runs the same scenarios on each chosen system, which may be an earlier build. */
    boolean comparesSystems() {
        return name.equals("remote") || name.equals("peers");
    }
}
