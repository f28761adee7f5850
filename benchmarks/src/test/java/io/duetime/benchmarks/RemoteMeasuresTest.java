package io.duetime.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RemoteMeasuresTest {
    @Test
    void slotsThatStartTogetherAreCountedInWholeRounds() {
        long[] starts =
                LongStream.range(0, 2000).map(task -> task / 200 * 50_000).toArray();

        assertThat(RemoteScenarios.perSecond(starts, 200)).isEqualTo(4000);
    }

    @Test
    void theSteadyRateIsFoundToWithinATenthAlsoForASystemThatIsLateAtLowRates() {
        assertThat(SteadyRate.highest(rate -> rate > 11_000 ? 900 : rate < 3000 ? 90 : 20))
                .isBetween(10_000, 11_000);
        assertThat(SteadyRate.highest(rate -> rate > 11_000 ? 900 : 90)).isZero();
    }
}
