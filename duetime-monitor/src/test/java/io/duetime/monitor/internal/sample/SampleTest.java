package io.duetime.monitor.internal.sample;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.testsupport.AwayTypes;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SampleTest {
    @Test
    @Timeout(60)
    void typesOnALostMasterWaitTogether() {
        String namespace = SharedRedis.namespace();
        try (Duetime healthy = Duetime.builder(SharedRedis.redisson())
                        .namespace(namespace)
                        .build();
                Duetime reader = Duetime.builder(AwayTypes.client(SharedRedis.redisson(), 3))
                        .namespace(namespace)
                        .callTimeout(Duration.ofHours(1))
                        .build()) {
            List.of("away-1", "away-2", "away-3", "here").forEach(healthy.admin()::pause);

            Sample sample = Sample.read(reader);

            assertThat(sample.types()).extracting(type -> type.stats().type()).containsExactly("here");
            assertThat(sample.failure()).contains("type away-3");
        }
    }
}
