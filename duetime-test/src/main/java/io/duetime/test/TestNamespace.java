package io.duetime.test;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.redisson.api.RedissonClient;
import org.redisson.api.options.KeysScanOptions;
import org.redisson.client.codec.ByteArrayCodec;

/** The keys of a namespace that belongs to one test, which may therefore be deleted. */
final class TestNamespace {
    private final RedissonClient redisson;
    private final String name;

    TestNamespace(RedissonClient redisson, String name) {
        this.redisson = redisson;
        this.name = name;
    }

    static String newName() {
        return "test-" + UUID.randomUUID();
    }

    Map<String, byte[]> dump() {
        Map<String, byte[]> dump = new HashMap<>();
        for (String key : keys()) {
            byte[] value = redisson.getBucket(key, ByteArrayCodec.INSTANCE).dump();
            if (value != null) {
                dump.put(key, value);
            }
        }
        return dump;
    }

    void restore(Map<String, byte[]> dump) {
        clear();
        dump.forEach(
                (key, value) -> redisson.getBucket(key, ByteArrayCodec.INSTANCE).restoreAndReplace(value));
    }

    void clear() {
        keys().forEach(key -> redisson.getBucket(key).delete());
    }

    private Iterable<String> keys() {
        return redisson.getKeys()
                .getKeys(KeysScanOptions.defaults()
                        .pattern("duetime:" + name + ":*")
                        .chunkSize(1000));
    }
}
