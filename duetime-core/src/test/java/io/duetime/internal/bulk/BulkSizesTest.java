package io.duetime.internal.bulk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BulkSizesTest {
    @Test
    void theSizesAreThoseOfTheManual() {
        assertThat(limits(500, 10)).containsExactly(500, 125, 32, 8, 2, 1, 1, 1, 1, 1);
        assertThat(limits(500, 3)).containsExactly(500, 23, 1);
        assertThat(limits(500, 2)).containsExactly(500, 1);
        assertThat(new BulkSizes(500, 1).afterFailures(1)).isEqualTo(1);
    }

    @Test
    void theyShrinkAtEachFailureAndTheLastAttemptIsAlone() {
        for (int size : new int[] {1, 2, 3, 7, 100, 10_000}) {
            for (int attempts = 2; attempts < 30; attempts++) {
                List<Integer> limits = limits(size, attempts);
                assertThat(limits).startsWith(size).endsWith(1).isSortedAccordingTo(Comparator.reverseOrder());
                assertThat(limits).filteredOn(limit -> limit > 1).doesNotHaveDuplicates();
            }
        }
    }

    private static List<Integer> limits(int size, int attempts) {
        return IntStream.range(0, attempts)
                .mapToObj(new BulkSizes(size, attempts)::afterFailures)
                .toList();
    }
}
