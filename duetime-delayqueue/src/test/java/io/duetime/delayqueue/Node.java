package io.duetime.delayqueue;

import io.duetime.Admin;
import io.duetime.Duetime;
import io.duetime.TypeStats;
import io.duetime.spring.DuetimeAutoConfiguration;
import java.util.concurrent.TimeUnit;
import org.redisson.api.RedissonClient;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** An application with listeners, on a client that outlives it. */
final class Node implements AutoCloseable {
    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

    private int listeners;

    interface Body {
        void invoke(String message) throws Exception;
    }

    Node(RedissonClient redisson, String namespace, String... properties) {
        TestPropertyValues.of(properties).and("duetime.namespace=" + namespace).applyTo(context);
        context.registerBean(RedissonClient.class, () -> redisson, bean -> bean.setDestroyMethodName(""));
    }

    Node listen(String queue, Body body) {
        return bean("listener" + listeners++, new RedisDelayedQueueListener() {
            @Override
            public void invoke(String msg) throws Exception {
                body.invoke(msg);
            }

            @Override
            public QueueName getRedisDelayQueueEnum() {
                return () -> queue;
            }
        });
    }

    Node bean(String name, Object bean) {
        context.getBeanFactory().registerSingleton(name, bean);
        return this;
    }

    Node start() {
        context.register(DuetimeAutoConfiguration.class, DelayQueueAutoConfiguration.class);
        context.refresh();
        return this;
    }

    <T> T get(Class<T> type) {
        return context.getBean(type);
    }

    boolean add(Object message, long delayMillis, String queue) {
        return get(RedisDelayQueueProducer.class).addDelayQueue(message, delayMillis, TimeUnit.MILLISECONDS, queue);
    }

    Admin admin() {
        return get(Duetime.class).admin();
    }

    long total(String queue, TypeStats.Total total) {
        return admin().stats(queue).total(total);
    }

    @Override
    public void close() {
        context.close();
    }
}
