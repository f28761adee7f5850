package io.duetime.benchmarks.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class LedgerTest {
    private final Ledger ledger = new Ledger(2);
    private final SampleTask past = ledger.expect(0, System.currentTimeMillis() - 60_000);
    private final SampleTask future = ledger.expect(1, System.currentTimeMillis() + 3_600_000);

    @Test
    void aRepeatDoesNotStandInForALostTask() {
        ledger.accept(past.payload());
        ledger.accept(past.payload());

        assertThatThrownBy(() -> ledger.awaitLateness(0)).hasMessage("only 1 of 2 tasks ran in time");
    }

    @Test
    void anEarlyRunHasNegativeLateness() throws InterruptedException {
        ledger.accept(past.payload());
        ledger.accept(future.payload());

        long[] micros = ledger.awaitLateness(0);

        assertThat(micros[0]).isGreaterThanOrEqualTo(60_000_000);
        assertThat(micros[1]).isNegative();
    }

    @Test
    void aParkedTaskThatRunsFailsTheMeasurementAtOnce() {
        ledger.accept(SampleTask.parked(0).payload());

        assertThatThrownBy(() -> ledger.awaitRuns(Long.MAX_VALUE)).hasMessageContaining("not due");
    }
}
