package io.duetime.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.internal.support.Ticks;
import org.junit.jupiter.api.Test;

class FetchingTest {
    private final Fetching fetching = new Fetching();

    @Test
    void anEmptyAnswerThatPassesTheOneWithTheLastTasksEndsNothing() {
        fetching.noteTurn(10);

        fetching.noteAnswer(true, 30, 40, 20);
        assertThat(fetching.since()).isEqualTo(10);

        fetching.noteAnswer(true, 20, 50, Ticks.NEVER);
        assertThat(fetching.since()).isEqualTo(Ticks.NEVER);
    }

    @Test
    void itMovesOnThoughSomeTurnIsAlwaysInFlight() {
        fetching.noteTurn(10);

        fetching.noteAnswer(true, 20, 40, 30);
        fetching.noteAnswer(true, 30, 50, 45);

        assertThat(fetching.since()).isEqualTo(20);
    }

    @Test
    void aBacklogKeepsItWhereItBegan() {
        fetching.noteTurn(10);

        fetching.noteAnswer(false, 20, 30, Ticks.NEVER);

        assertThat(fetching.since()).isEqualTo(10);
    }
}
