package io.duetime.faults.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Journals, servers' logs and reports go to {@code target/fault-runs}. System properties change the runs:
 *
 * <ul>
 *   <li>All: {@code faults.seed} gives other faults and calls. {@code faults.distance} delays the workers' replies by
 *       that many milliseconds, so that they have more turns in flight.
 *   <li>The short run and the three long ones: {@code faults.kinds=CUT,KILL_MASTER} narrows the faults.
 *       {@code faults.rate} and {@code faults.members} are the tasks and the batches' members per second.
 *   <li>The three long ones: {@code faults.count} is the number of faults.
 *   <li>The short one: {@code faults.setup=SENTINEL}, and for a busy machine {@code faults.timing=DEFAULT}.
 * </ul>
 */
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class FaultRunTest {
    @Test
    void keepsThePromisesUnderEachKindOfFault() throws Exception {
        runAndCheck(Plan.brief(Setup.valueOf(System.getProperty("faults.setup", "CLUSTER"))));
    }

    @Test
    @Tag("long")
    void longRunOnOneServer() throws Exception {
        keepsThePromisesAndRecoversInTime(Plan.full(Setup.SINGLE));
    }

    @Test
    @Tag("long")
    void longRunOnSentinel() throws Exception {
        keepsThePromisesAndRecoversInTime(Plan.full(Setup.SENTINEL));
    }

    @Test
    @Tag("long")
    void longRunOnCluster() throws Exception {
        keepsThePromisesAndRecoversInTime(Plan.full(Setup.CLUSTER));
    }

    @Test
    @Tag("long")
    void defaultLeaseOnOneServer() throws Exception {
        keepsThePromisesAndRecoversInTime(Plan.atDefaultLease(Setup.SINGLE));
    }

    @Test
    @Tag("long")
    void defaultLeaseOnSentinel() throws Exception {
        keepsThePromisesAndRecoversInTime(Plan.atDefaultLease(Setup.SENTINEL));
    }

    private static void keepsThePromisesAndRecoversInTime(Plan plan) throws Exception {
        Figures figures = runAndCheck(plan);

        Duration bound = plan.timing().lease().plusSeconds(1);
        if (!figures.faultsOf(FaultKind.KILL_WORKER).isEmpty()) {
            assertThat(figures.restartsAfter(FaultKind.KILL_WORKER))
                    .isNotEmpty()
                    .allSatisfy(restart -> assertThat(restart).isLessThanOrEqualTo(bound));
        }
        assertThat(figures.restartsAfterTakeover())
                .allSatisfy(restart -> assertThat(restart).isLessThanOrEqualTo(bound));
        assertThat(figures.backlogShares())
                .hasSize(Fleet.WORKERS)
                .allSatisfy(share -> assertThat(share).isBetween(25.0, 42.0));
    }

    private static Figures runAndCheck(Plan plan) throws Exception {
        Result result = Result.of(plan);
        result.assertClean();
        return result.figures();
    }
}
