package io.duetime.internal.store.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.LayoutException;
import io.duetime.StoreException;
import io.duetime.UpgradeBlockedException;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.redisson.client.RedisConnectionException;
import org.redisson.client.RedisException;

class OutageTest {
    @Test
    void silenceAndABrokenConnectionAreAnOutage() {
        assertThat(Redis.isOutage(new StoreException("no answer", true, null))).isTrue();
        assertThat(Redis.isOutage(new StoreException("failed", true, new RedisConnectionException("reset"))))
                .isTrue();
    }

    @Test
    void aRefusalIsNone() {
        assertThat(Redis.isOutage(new LayoutException("another count"))).isFalse();
        assertThat(Redis.isOutage(new UpgradeBlockedException("still in use", Instant.EPOCH)))
                .isFalse();
        assertThat(Redis.isOutage(new StoreException("refused", false, new RedisException("NOPERM"))))
                .isFalse();
    }
}
