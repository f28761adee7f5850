package io.duetime.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    @Test
    void theMedianOfAnEvenCountLiesBetweenTheMiddleTwo() {
        assertThat(Summary.of(List.of(9.0, 1.0, 2.0))).isEqualTo(new Summary(2, 1, 9));
        assertThat(Summary.of(List.of(9.0, 1.0, 2.0, 4.0))).isEqualTo(new Summary(3, 1, 9));
    }

    @Test
    void valuesKeepThreeDigits() {
        assertThat(Stream.of(61_249.0, 999.7, 11.0, 1.256, 0.0021834, 0.0, 1 / 0.0)
                        .map(Numbers::text))
                .containsExactly("61,200", "1,000", "11", "1.26", "0.00218", "0", "n/a");
    }

    @Test
    void percentilesLeaveOutTheFirstTenth() {
        long[] micros = LongStream.range(0, 1000)
                .map(i -> i < 100 ? 5_000_000 : (i - 99) * 100)
                .toArray();

        Lateness lateness = Lateness.ofMicros(micros);

        Percentage precision = Percentage.withPercentage(0.2);
        assertThat(lateness.p50()).isCloseTo(45, precision);
        assertThat(lateness.p99()).isCloseTo(89.1, precision);
        assertThat(lateness.max()).isCloseTo(90, precision);
    }

    @Test
    void anEarlyTaskCountsWhereverItIs() {
        assertThat(Lateness.ofMicros(new long[] {-1, 0, 0, 0, 0, 0, 0, 0, 0, -700})
                        .early())
                .isEqualTo(2);
    }
}
