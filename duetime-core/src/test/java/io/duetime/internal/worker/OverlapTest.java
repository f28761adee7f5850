package io.duetime.internal.worker;

import static io.duetime.internal.support.Ticks.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OverlapTest {
    private static final long MICRO = 1000;
    private static final long SECOND = 1_000_000 * MICRO;

    @Test
    void acrossANetworkTurnsAreSpacedUntilAnAnswerIsNear() {
        Overlap overlap = after(16, 1600 * MICRO);

        assertThat(overlap.nextTurnAt(1, SECOND, SECOND, 1, SECOND)).isEqualTo(SECOND + 100 * MICRO);
        assertThat(overlap.nextTurnAt(1, SECOND, SECOND, 1, SECOND + 900 * MICRO))
                .isEqualTo(SECOND + 900 * MICRO);
        assertThat(overlap.nextTurnAt(1, SECOND, SECOND, 1, SECOND + 1500 * MICRO))
                .isEqualTo(NEVER);
        assertThat(overlap.nextTurnAt(16, SECOND, SECOND, 1, SECOND + 900 * MICRO))
                .isEqualTo(NEVER);
    }

    @Test
    void slowAnswersOfABusyRedisAreNotTakenForANetworkUntilTheyLast() {
        Overlap overlap = after(16, 100 * MICRO);
        overlap.noteRoundTrip(SECOND, SECOND + 5000 * MICRO);
        assertThat(overlap.nextTurnAt(1, 2 * SECOND, 2 * SECOND, 16, 2 * SECOND))
                .isEqualTo(NEVER);

        overlap.noteRoundTrip(11 * SECOND, 11 * SECOND + 5000 * MICRO);
        overlap.noteRoundTrip(22 * SECOND, 22 * SECOND + 5000 * MICRO);
        assertThat(overlap.nextTurnAt(1, 23 * SECOND, 23 * SECOND, 16, 23 * SECOND))
                .isNotEqualTo(NEVER);
    }

    @Test
    void onLoopbackOnlyHalfOfManySlotsIsWorthASecondTurn() {
        Overlap overlap = after(64, 100 * MICRO);

        assertThat(overlap.nextTurnAt(1, SECOND, SECOND, 32, SECOND)).isEqualTo(SECOND);
        assertThat(overlap.nextTurnAt(1, SECOND, SECOND, 31, SECOND)).isEqualTo(NEVER);
        assertThat(overlap.nextTurnAt(1, SECOND, SECOND, 32, 2 * SECOND)).isEqualTo(NEVER);
    }

    private static Overlap after(int slots, long roundTrip) {
        Overlap overlap = new Overlap(slots);
        overlap.noteRoundTrip(0, roundTrip);
        return overlap;
    }
}
