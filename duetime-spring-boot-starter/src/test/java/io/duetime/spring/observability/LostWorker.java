package io.duetime.spring.observability;

import static io.duetime.spring.observability.Apps.MAIL;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.testsupport.SharedRedis;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.redisson.api.RedissonClient;

/** A worker that loses its connection for good while it runs a task. */
final class LostWorker {
    private LostWorker() {}

    static void leaveATaskInMidRun(Duetime app, Clock clock) throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch cutOff = new CountDownLatch(1);
        RedissonClient redisson = SharedRedis.server().newClient();
        try (Duetime lost = Duetime.builder(redisson)
                .namespace(app.namespace())
                .testClock(clock)
                .callTimeout(Duration.ofSeconds(2))
                .build()) {
            app.queue(MAIL).schedule(Task.of("hello"));
            lost.worker()
                    .shutdownGrace(Duration.ZERO)
                    .handle(MAIL, (text, context) -> {
                        started.countDown();
                        cutOff.await();
                    })
                    .start();
            assertThat(started.await(1, TimeUnit.MINUTES)).isTrue();
            redisson.shutdown();
            cutOff.countDown();
        }
        // A worker's presence runs out by the real clock, which this spares the test.
        String presence = SharedRedis.server()
                .call("KEYS", "duetime:" + app.namespace() + ":*:presence")
                .texts()
                .get(0);
        SharedRedis.server().call("DEL", presence);
    }
}
