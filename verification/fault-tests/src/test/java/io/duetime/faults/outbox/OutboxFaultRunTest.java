package io.duetime.faults.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.duetime.testsupport.DatabaseKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Reports go to {@code target/fault-runs}. {@code -Dfaults.seed=N} gives other faults and changes. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class OutboxFaultRunTest {
    private static final int VIOLATIONS_SHOWN = 10;

    @Test
    void committedChangesHappenOnceUnderEachKindOfFault() throws Exception {
        runAndCheck(Plan.brief());
    }

    @Test
    @Tag("long")
    void longRunOnPostgreSqlAndCluster() throws Exception {
        runAndCheck(Plan.full(DatabaseKind.POSTGRESQL, Plan.Redis.CLUSTER));
    }

    @Test
    @Tag("long")
    void longRunOnMariaDbAndSentinel() throws Exception {
        runAndCheck(Plan.full(DatabaseKind.MARIADB, Plan.Redis.SENTINEL));
    }

    private static void runAndCheck(Plan plan) throws Exception {
        DatabaseKind database = plan.database();
        if (!database.isInstalled() && System.getenv("CI") == null) {
            System.out.println("SKIPPED: the outbox's fault run on " + database + ", as " + database.advice() + ".");
            assumeTrue(false, database.advice());
        }
        Instant began = Instant.now();
        Evidence evidence = FaultRun.of(plan);
        List<Checker.Violation> violations = Checker.check(evidence);
        String report = report(plan, evidence, violations, Duration.between(began, Instant.now()));
        Path directory = Files.createDirectories(Path.of("target", "fault-runs"));
        Files.writeString(directory.resolve("outbox-" + database + "-" + plan.redis() + ".txt"), report);
        System.out.println(report);

        assertThat(violations.stream().limit(VIOLATIONS_SHOWN)).as("%s", report).isEmpty();
        assertThat(evidence.committed().stream().map(Entry::action).distinct()).containsOnly(Entry.Action.values());
    }

    private static String report(Plan plan, Evidence evidence, List<Checker.Violation> violations, Duration time) {
        List<String> lines = new ArrayList<>(List.of(
                "The outbox on " + plan.database() + " and " + plan.redis() + ", seed " + Plan.SEED + ", "
                        + time.toSeconds() + " s",
                "  faults: " + (plan.rounds() * FaultRun.Fault.values().length + 1),
                "  committed changes: " + evidence.committed().size(),
                "  tasks stored: " + evidence.stored(),
                "  runs: " + evidence.runs().size(),
                "  repeated runs: "
                        + (evidence.runs().size() - Set.copyOf(evidence.runs()).size())));
        for (Checker.Breach breach : Checker.Breach.values()) {
            lines.add("  " + breach + ": "
                    + violations.stream().filter(one -> one.breach() == breach).count());
        }
        return String.join("\n", lines) + "\n";
    }
}
