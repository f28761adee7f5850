package io.duetime.spring.observability;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.RetryPolicy;
import io.duetime.Task;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** A worker in real time, whose handler ignores its interrupt until this is closed. */
final class StuckHandler implements AutoCloseable {
    private final CompletableFuture<Void> release = new CompletableFuture<>();

    StuckHandler(Duetime duetime) {
        Duration moment = Duration.ofMillis(50);
        duetime.worker()
                .handle(
                        Apps.MAIL,
                        HandlerOptions.defaults()
                                .retry(RetryPolicy.delays(Duration.ofHours(1)))
                                .timeout(moment)
                                .stuckGrace(moment),
                        (text, context) -> release.join())
                .start();
        duetime.queue(Apps.MAIL).schedule(Task.of("hello"));
    }

    @Override
    public void close() {
        release.complete(null);
    }
}
