package io.duetime.faults.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.faults.run.Violation.Kind;
import java.nio.file.Files;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;

/**
 * Only {@code ./test storm} runs these. The properties of {@link FaultRunTest}'s long runs apply, and
 * {@code faults.flood} is the flood's tasks per second. A storm has 10,000 tasks for each of its {@code faults.count},
 * unless {@code faults.tasks} gives their number.
 */
@Tag("long")
@Tag("storm")
@Timeout(value = 60, unit = TimeUnit.MINUTES)
@TestMethodOrder(MethodOrderer.MethodName.class)
class StormTest {
    private static final StormTable table = new StormTable();

    @Test
    void stormOnOneServer() throws Exception {
        keepsThePromises(Setup.SINGLE);
    }

    @Test
    void stormOnSentinel() throws Exception {
        keepsThePromises(Setup.SENTINEL);
    }

    @Test
    void stormOnCluster() throws Exception {
        keepsThePromises(Setup.CLUSTER);
    }

    @Test
    void findsPlantedFaults() throws Exception {
        Result result = Result.of(Plan.tinyStorm(), Plants::plantAll);

        assertThat(result.violations())
                .extracting(Violation::kind)
                .containsOnly(
                        Kind.LOST,
                        Kind.EARLY,
                        Kind.OUT_OF_ORDER,
                        Kind.GROUP_CONCURRENCY_EXCEEDED,
                        Kind.GROUP_RATE_EXCEEDED,
                        Kind.LEFT_OVER,
                        Kind.OUTBOX,
                        Kind.HEAP_GREW,
                        Kind.REDIS_GREW);
    }

    private static void keepsThePromises(Setup setup) throws Exception {
        Plan plan = Plan.storm(setup);
        table.expect(setup);
        Result result;
        try {
            result = Result.of(plan);
            table.add(result);
        } finally {
            Files.writeString(plan.reportFile().resolveSibling("storm.md"), table.markdown());
        }

        result.assertClean();
        Journals journals = result.figures().journals();
        assertThat(result.figures().runsOnTheRelease()).isPositive();
        assertThat(journals.outboxVerdicts()).singleElement().matches(verdict -> verdict.committedChanges() > 0);
        assertThat(journals.memory(Event.Heap.class))
                .as("heaps, first measured after a round of faults")
                .isNotEmpty();
    }
}
