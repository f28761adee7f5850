package io.duetime.internal.outbox;

import io.duetime.Duetime;
import io.duetime.DuetimeException;
import io.duetime.internal.check.Checks;
import io.duetime.internal.queue.Queues;
import io.duetime.internal.store.Store;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Ticks;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** All that {@code duetime-jdbc} needs of one {@link Duetime} instance. Thread-safe. */
public final class OutboxPort {
    /** A {@link Duetime} that has a port. */
    public interface Owner {
        OutboxPort outboxPort();
    }

    private final Store store;
    private final Changes changes;
    private final boolean hasManualRuns;
    private final List<BooleanSupplier> relays = new CopyOnWriteArrayList<>();

    public OutboxPort(Store store, Queues queues, boolean hasManualRuns) {
        this.store = store;
        this.changes = new Changes(store, queues);
        this.hasManualRuns = hasManualRuns;
    }

    public static OutboxPort of(Duetime duetime) {
        if (Checks.notNull("duetime", duetime) instanceof Owner owner) {
            return owner.outboxPort();
        }
        throw new IllegalArgumentException("An outbox needs the instance that Duetime.builder made, but got a "
                + duetime.getClass().getName());
    }

    public Changes changes() {
        return changes;
    }

    /** Takes the table's number: a positive one of up to 52 bits, which no other outbox table has. */
    public Courier courier(long table, Courier.Listener listener) {
        return new Courier(store, table, listener);
    }

    /** Returns the test clock's time in microseconds, which stands in for the database's clock too. */
    public OptionalLong testTime() {
        Clock clock = store.settings().testClock();
        return clock == null ? OptionalLong.empty() : OptionalLong.of(Micros.of(clock.instant()));
    }

    /** Tells whether nothing may happen except during {@link Duetime#runDue}. */
    public boolean hasManualRuns() {
        return hasManualRuns;
    }

    /**
     * Makes {@link Duetime#runDue} call this relay, which tells whether it delivered any row.
     *
     * @return the way to end that
     */
    public Runnable includeInRunDue(BooleanSupplier relay) {
        relays.add(relay);
        return () -> relays.remove(relay);
    }

    /** Lets the relays and the workers take turns, since a handler may write further rows. */
    public void runDue(Duration timeout, Consumer<Duration> runWorkers) {
        long deadline = Ticks.after(timeout);
        relayAll();
        runWorkers.accept(timeout);
        while (relayAll()) {
            Duration left = Duration.ofNanos(deadline - Ticks.now());
            if (left.toMillis() <= 0) {
                throw new DuetimeException("Outbox rows were still coming after " + timeout.toMillis() + " ms", null);
            }
            runWorkers.accept(left);
        }
    }

    private boolean relayAll() {
        boolean hasDelivered = false;
        for (BooleanSupplier relay : relays) {
            hasDelivered |= relay.getAsBoolean();
        }
        return hasDelivered;
    }
}
