package io.duetime.routedelay.tasks;

import io.duetime.spring.DuetimeRedis;
import org.redisson.api.RBucket;
import org.redisson.api.RMap;
import org.redisson.api.RedissonClient;
import org.redisson.codec.TypedJsonJacksonCodec;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** The example's own keys in Redis, which hold JSON. */
@Component
class SharedState {
    private final RedissonClient redisson;
    private final String prefix;

    SharedState(DuetimeRedis redis, @Value("${duetime.namespace}") String namespace) {
        this.redisson = redis.client();
        this.prefix = namespace + ":";
    }

    <T> RBucket<T> value(String name, Class<T> type) {
        return redisson.getBucket(prefix + name, new TypedJsonJacksonCodec(type));
    }

    <T> RMap<String, T> map(String name, Class<T> type) {
        return redisson.getMap(prefix + name, new TypedJsonJacksonCodec(String.class, type));
    }
}
