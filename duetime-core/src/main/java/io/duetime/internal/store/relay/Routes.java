package io.duetime.internal.store.relay;

import io.duetime.internal.store.Partition;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Unique;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Leases a partition's routes, and reports on their deliveries. {@code exchange.lua} is the other side. */
final class Routes {
    private static final Script EXCHANGE = Script.of("relay/exchange", Script.Effect.PROGRESS);

    /** How a delivery ended. */
    enum Outcome {
        FAILED(0),
        DELIVERED(1),
        DELIVERED_AND_MARKED(2);

        private final int code;

        Outcome(int code) {
            this.code = code;
        }
    }

    /** A delivery, and the claim id that proves that its route is still ours. */
    record Lease(Delivery delivery, long claim) {}

    private final Partition source;

    Routes(Partition source) {
        this.source = source;
    }

    CompletableFuture<List<Lease>> take(int wanted) {
        return exchange(wanted, List.of());
    }

    /** Gives the route back, and takes others, or the same one if it has more messages. */
    CompletableFuture<List<Lease>> report(Lease lease, Outcome outcome, long lowestToken, int wanted) {
        byte[] report = ByteBuffer.allocate(Long.BYTES + 1 + Short.BYTES + 2 * Double.BYTES)
                .putLong(lease.claim())
                .putDouble((double) lease.delivery().token())
                .put((byte) outcome.code)
                .putShort((short) lease.delivery().messages().size())
                .putDouble((double) lowestToken)
                .array();
        return exchange(wanted, List.of(Bytes.of(lease.delivery().route()), report));
    }

    private CompletableFuture<List<Lease>> exchange(int wanted, List<byte[]> report) {
        long claim = Unique.number();
        List<byte[]> arguments = new ArrayList<>(report);
        arguments.add(
                0,
                ByteBuffer.allocate(Long.BYTES + 1)
                        .putLong(claim)
                        .put((byte) wanted)
                        .array());
        return source.change(source.redis().request(EXCHANGE, arguments), Set.of())
                .thenApply(reply -> reply.nestedFrom(0).stream()
                        .map(route -> new Lease(deliveryOf(route), claim))
                        .toList());
    }

    private Delivery deliveryOf(Reply route) {
        Reply stored = route.nested(4);
        List<Delivery.Message> messages = new ArrayList<>(stored.size());
        for (int at = 0; at < stored.size(); at++) {
            ByteBuffer message = ByteBuffer.wrap(stored.bytes(at));
            // A damaged message comes without content, and its courier decides what to do with it.
            boolean isWhole = message.remaining() > Double.BYTES;
            long postedAt = isWhole ? Bytes.takeTime(message) : 0;
            byte[] content = isWhole ? Bytes.take(message, message.remaining()) : Bytes.EMPTY;
            messages.add(new Delivery.Message(route.number(3) + at, postedAt, content));
        }
        return new Delivery(source, route.text(0), route.number(1), (int) route.number(2), messages);
    }
}
