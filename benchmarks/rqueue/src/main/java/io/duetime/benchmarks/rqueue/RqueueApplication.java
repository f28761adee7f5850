package io.duetime.benchmarks.rqueue;

import com.github.sonus21.rqueue.annotation.RqueueListener;
import com.github.sonus21.rqueue.config.SimpleRqueueListenerContainerFactory;
import java.util.function.Consumer;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;

/** A Spring Boot application with one Rqueue listener. The other settings are in application.properties. */
@EnableAutoConfiguration
public class RqueueApplication {
    static final String QUEUE = "bench";

    private volatile Consumer<String> handler = payload -> {};

    @Bean
    static SimpleRqueueListenerContainerFactory simpleRqueueListenerContainerFactory() {
        SimpleRqueueListenerContainerFactory factory = new SimpleRqueueListenerContainerFactory();
        factory.setAutoStartup(false);
        factory.setPollingInterval(10);
        return factory;
    }

    @RqueueListener(value = QUEUE, concurrency = "${slots}", batchSize = "${slots}")
    public void onTask(String payload) {
        handler.accept(payload);
    }

    void handleWith(Consumer<String> handler) {
        this.handler = handler;
    }
}
