package io.duetime.internal.store.relay;

import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.relay.Routes.Lease;
import io.duetime.internal.store.relay.Routes.Outcome;
import io.duetime.internal.support.Futures;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a partition's messages, has their couriers deliver them, and acknowledges them. It keeps no state, so any
 * number of callers may run it at once, and one that dies only leaves leases to run out. Thread-safe.
 */
public final class Relay {
    /** The kind of wait in a turn's answer. */
    public static final char WAIT = 'r';

    /** How many runs a worker may have under way for one partition, since some may wait for targets that are away. */
    public static final int RUNS_AT_ONCE = 8;

    private static final Logger log = LoggerFactory.getLogger(Relay.class);
    private static final int ROUTES_AT_ONCE = 16;
    private static final int DELIVERIES_IN_A_ROW = 64;

    private final Map<Character, Courier> couriers;

    /** Takes the courier for each kind's letter. */
    Relay(Map<Character, Courier> couriers) {
        this.couriers = couriers;
    }

    public static Relay of(Store store) {
        return new Relay(Map.of(TaskCourier.KIND, new TaskCourier(store)));
    }

    /**
     * Relays a bounded number of the messages that are due. Each route goes on by itself, so a slow target holds up no
     * other. The future fails only if the source does: a route whose delivery fails backs off.
     */
    public CompletableFuture<?> run(Partition source) {
        Routes routes = new Routes(source);
        return routes.take(ROUTES_AT_ONCE).thenCompose(leases -> deliverAll(routes, leases, DELIVERIES_IN_A_ROW));
    }

    private CompletableFuture<Void> deliverAll(Routes routes, List<Lease> leases, int left) {
        return CompletableFuture.allOf(leases.stream()
                .map(lease -> deliver(routes, lease, left > 1 ? 1 : 0)
                        .thenCompose(next -> deliverAll(routes, next, left - 1)))
                .toArray(CompletableFuture<?>[]::new));
    }

    private CompletableFuture<List<Lease>> deliver(Routes routes, Lease lease, int wanted) {
        Delivery delivery = lease.delivery();
        CompletableFuture<Outcome> sent = Futures.attempt(() -> {
            Courier courier = courierOf(delivery);
            boolean isMarked = courier.leavesMarks() && !delivery.messages().isEmpty();
            return courier.deliver(delivery)
                    .thenApply(done -> isMarked ? Outcome.DELIVERED_AND_MARKED : Outcome.DELIVERED);
        });
        return sent.exceptionally(failure -> Outcome.FAILED).thenCompose(outcome -> {
            Throwable failure = Futures.failureOf(sent);
            return failure == null
                    ? routes.report(lease, outcome, 0, wanted)
                    : reportFailure(routes, lease, failure, wanted);
        });
    }

    private Courier courierOf(Delivery delivery) {
        return Optional.ofNullable(couriers.get(delivery.kind()))
                .orElseThrow(() -> new IllegalStateException("They need a later release of Duetime"));
    }

    private static CompletableFuture<List<Lease>> reportFailure(
            Routes routes, Lease lease, Throwable failure, int wanted) {
        Delivery delivery = lease.delivery();
        if (failure instanceof TokenTooLow tooLow) {
            return routes.report(lease, Outcome.FAILED, tooLow.lowestAccepted, wanted);
        }
        // At tries 1, 2, 4 and so on, so that a long outage does not flood the log.
        if (Integer.bitCount(delivery.tries()) == 1) {
            log.warn(
                    "The messages of {} for {} are not delivered at try {}, and stay for the next: {}",
                    delivery.source(),
                    Checks.quote(delivery.target(), Checks.MAX_ID_BYTES),
                    delivery.tries(),
                    failure.toString());
        }
        return routes.report(lease, Outcome.FAILED, 0, wanted);
    }
}
