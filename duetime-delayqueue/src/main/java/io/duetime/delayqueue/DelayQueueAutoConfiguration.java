package io.duetime.delayqueue;

import io.duetime.Duetime;
import io.duetime.delayqueue.internal.Bridge;
import io.duetime.delayqueue.internal.LegacyRedis;
import io.duetime.delayqueue.internal.MessageCodec;
import io.duetime.delayqueue.internal.Messages;
import io.duetime.spring.DuetimeAutoConfiguration;
import io.duetime.spring.DuetimeRedis;
import io.duetime.spring.DuetimeWorkers;
import org.redisson.api.RedissonClient;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

/** Defines the {@link RedisDelayQueueProducer} and {@link RedisDelayedQueueInit} beans. */
@AutoConfiguration(after = DuetimeAutoConfiguration.class)
@ConditionalOnBean(Duetime.class)
@EnableConfigurationProperties(DelayQueueProperties.class)
public final class DelayQueueAutoConfiguration {
    DelayQueueAutoConfiguration() {}

    // The bean names are prefixed, since an application may still have its own classes of these names.
    @Bean
    @ConditionalOnMissingBean
    RedisDelayQueueProducer duetimeDelayQueueProducer(
            Duetime duetime,
            DelayQueueProperties properties,
            ObjectProvider<DuetimeRedis> redis,
            ObjectProvider<MessageWriter> writer) {
        Destination destination = new DuetimeDestination(duetime);
        if (properties.writeTo() == DelayQueueProperties.WriteTo.LEGACY) {
            destination = new LegacyDestination(duetime, redis.getObject().client(), properties);
        }
        return new RedisDelayQueueProducer(writer.getIfAvailable(() -> Messages::json), destination);
    }

    @Bean
    Bridges duetimeDelayQueueBridges(
            Duetime duetime, DelayQueueProperties properties, ObjectProvider<DuetimeRedis> redis) {
        if (!properties.bridge()) {
            return new Bridges(null);
        }
        RedissonClient client = redis.getObject().client();
        LegacyRedis legacy = new LegacyRedis(client, duetime.namespace());
        MessageCodec codec = properties.codecFor(client);
        return new Bridges(queue -> Bridge.start(legacy.queue(queue), duetime, codec));
    }

    @Bean
    @ConditionalOnMissingBean
    RedisDelayedQueueInit duetimeDelayedQueueInit(
            ListableBeanFactory beans, DuetimeWorkers workers, Bridges bridges, DelayQueueProperties properties) {
        return new RedisDelayedQueueInit(beans, workers, bridges, properties);
    }
}
