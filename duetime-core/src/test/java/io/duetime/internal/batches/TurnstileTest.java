package io.duetime.internal.batches;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.StoreException;
import io.duetime.internal.support.Ticks;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TurnstileTest {
    private final Turnstile turnstile = new Turnstile();
    private final List<CompletableFuture<String>> made = new ArrayList<>();

    @Test
    void aCallThatEndsLetsTheNextThroughEvenIfItFailed() {
        List<CompletableFuture<String>> results = pass(4, Ticks.NEVER);
        assertThat(made).hasSize(2);

        made.get(1).completeExceptionally(new IllegalStateException());
        made.get(2).complete("third");

        assertThat(made).hasSize(4);
        assertThat(results.get(1)).isCompletedExceptionally();
        assertThat(results.get(2)).isCompletedWithValue("third");
    }

    @Test
    void whileRedisAnswersLateCallsAreStillMade() {
        pass(2, Ticks.NEVER);
        List<CompletableFuture<String>> late = pass(3, Ticks.now());

        for (int call = 0; call < 5; call++) {
            made.get(call).complete("answer");
        }

        assertThat(late).allSatisfy(result -> assertThat(result).isCompletedWithValue("answer"));
    }

    @Test
    void whileRedisIsAwayAnyNumberOfCallsPastTheirDeadlineFailUnmade() {
        pass(2, Ticks.NEVER);
        List<CompletableFuture<String>> late = pass(5_000, Ticks.now());

        made.get(0).completeExceptionally(new StoreException("No answer", false, null));

        assertThat(made).hasSize(2);
        assertThat(late).allMatch(CompletableFuture::isCompletedExceptionally);
    }

    private List<CompletableFuture<String>> pass(int calls, long deadline) {
        return Stream.generate(() -> turnstile.pass(deadline, () -> {
                    made.add(new CompletableFuture<>());
                    return made.get(made.size() - 1);
                }))
                .limit(calls)
                .toList();
    }
}
