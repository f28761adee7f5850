package io.duetime.delayqueue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.TypeStats;
import io.duetime.delayqueue.message.Layout;
import io.duetime.delayqueue.migration.Inspection;
import io.duetime.delayqueue.migration.Migration;
import io.duetime.delayqueue.migration.MoveReport;
import io.duetime.testsupport.SharedRedis;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.redisson.client.codec.StringCodec;
import org.redisson.codec.Kryo5Codec;

/** Bytes that are easy to misread. */
class LayoutTest {
    private final String queue = SharedRedis.namespace();
    private final Duetime duetime =
            Duetime.builder(SharedRedis.redisson()).namespace(queue).build();
    private final Migration migration = Migration.of(duetime, SharedRedis.redisson());

    @AfterEach
    void close() {
        duetime.close();
    }

    @Test
    void anOldIdMayBeginWithAnyByte() {
        for (long id = 0; id < 256; id++) {
            add(
                    ByteBuffer.allocate(17)
                            .order(ByteOrder.nativeOrder())
                            .putLong(id)
                            .putLong(1)
                            .put((byte) 'm')
                            .array(),
                    1);
        }

        assertThat(migration.inspect(queue).pending(Layout.OLD)).isEqualTo(256);
        assertThat(migration.importQueue(queue).moved()).isEqualTo(256);
        assertThat(Fixtures.payloads(duetime, queue)).containsOnly("m");
    }

    @Test
    void kryoIsNotTrustedWithTheBytesOfOtherCodecs() {
        // The first two are Strings as MarshallingCodec writes them.
        List<String> stored = List.of("\u0004>\u0007{\"a\":1}", "\u0004>\u000242", "\n{\"orderId\":1}");
        SharedRedis.redisson().getQueue(queue, StringCodec.INSTANCE).addAll(stored);

        MoveReport report = migration.codec(new Kryo5Codec()).importQueue(queue);

        assertThat(report.moved()).isZero();
        assertThat(report.leftovers().listed()).hasSize(3).first().asString().contains("MarshallingCodec");
    }

    @Test
    void aMalformedMemberStaysAndDoesNotStopTheBridge() {
        Fixtures.idleQueue(SharedRedis.redisson(), queue).offer("m", 0, TimeUnit.SECONDS);
        add("junk".getBytes(UTF_8), 1);

        try (Node node = new Node(
                SharedRedis.redisson(), queue, "duetime.delayqueue.bridge=true", "duetime.delayqueue.codec=string")) {
            node.listen(queue, message -> {}).start();
            Fixtures.soon().until(() -> node.total(queue, TypeStats.Total.COMPLETED) == 1);
        }

        Inspection rest = migration.inspect(queue);
        assertThat(rest.pending()).isOne();
        assertThat(rest.leftovers().listed())
                .singleElement()
                .asString()
                .contains("junk", "neither of Redisson's layouts");
    }

    private void add(byte[] member, long due) {
        SharedRedis.server().call("ZADD", "redisson_delay_queue_timeout:{" + queue + "}", due, member);
        SharedRedis.server().call("RPUSH", "redisson_delay_queue:{" + queue + "}", member);
    }
}
