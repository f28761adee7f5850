package io.duetime.test;

import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RedissonClient;

/** The state in which the first test found a cached application context, to be restored for each later one. */
final class Snapshot {
    private record State(Instant time, TestNamespace keys, Map<String, byte[]> dump) {}

    private final TestKit kit;
    private final String namespace;
    private final Supplier<RedissonClient> redisson;
    private @Nullable State state;

    Snapshot(TestKit kit, String namespace, Supplier<RedissonClient> redisson) {
        this.kit = kit;
        this.namespace = namespace;
        this.redisson = redisson;
    }

    synchronized void takeOrRestore() {
        if (state != null) {
            kit.startOver(state.time());
            state.keys().restore(state.dump());
            return;
        }
        if (!kit.duetime().namespace().equals(namespace)) {
            throw new IllegalStateException("the application builds its own Duetime bean, so the test cannot set its"
                    + " clock: let the starter build it, or apply the beans of Consumer<Duetime.Builder> last");
        }
        TestNamespace keys = new TestNamespace(redisson.get(), namespace);
        state = new State(kit.now(), keys, keys.dump());
    }
}
