package io.duetime.internal.outbox;

import io.duetime.internal.store.Partition;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Ticks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Takes the rows of one table to Redis. It remembers the partitions' stamps, and which ones are failing. Thread-safe. */
public final class Courier {
    private static final Script APPLY = Script.write("outbox/apply");
    private static final int MAX_BYTES_PER_CALL = 1 << 20;

    /** A task with a group costs Redis about four times as much to store. */
    private static final int MAX_ROWS_WITH_GROUPS = 125;

    /** Hears what became of rows. It may be called on any thread, and must not block. */
    public interface Listener {
        /** Redis has applied these rows, now or earlier, so they are to be deleted. */
        void delivered(List<Row> rows);

        /** Rows that a pass left behind may go now. */
        void unblocked();
    }

    private final Store store;
    private final long table;
    private final Listener listener;
    private final Attempts attempts;
    private final Markers markers;
    private final Map<Partition, Long> stamps = new ConcurrentHashMap<>();

    Courier(Store store, long table, Listener listener) {
        this.store = store;
        this.table = table;
        this.listener = listener;
        this.attempts = new Attempts(listener::unblocked);
        this.markers = new Markers(store, table, stamps);
    }

    /** Begins a pass that leaves behind the rows of any partition which is slow or failing. */
    public Pass pass() {
        return new Pass(this, false);
    }

    /** Begins a pass that tries every partition, and waits for each answer. */
    public Pass thoroughPass() {
        return new Pass(this, true);
    }

    public Markers markers() {
        return markers;
    }

    /** Says why rows were left behind, if that has happened lately. */
    public Optional<String> obstacle() {
        return attempts.obstacle();
    }

    Store store() {
        return store;
    }

    Attempts attempts() {
        return attempts;
    }

    Map<Partition, Long> copyOfStamps() {
        return Map.copyOf(stamps);
    }

    /**
     * Applies rows in order, in as many calls as they need.
     *
     * @param stamp the partition's, as it was known before the rows were read
     * @param readAt the tick at which that read had ended
     * @return false if Redis wants the remaining rows to be read again
     */
    CompletableFuture<Boolean> apply(Partition partition, List<Parcel> parcels, long stamp, long readAt) {
        markers.watch(partition);
        long sinceRead = store.settings().testClock() == null ? (Ticks.now() - readAt) / 1000 : 0;
        List<byte[]> arguments = new ArrayList<>(List.of(Bytes.of(stamp), Bytes.of(table)));
        Set<Feature> features = EnumSet.noneOf(Feature.class);
        int limit = Math.min(parcels.size(), parcels.get(0).hasGroups() ? MAX_ROWS_WITH_GROUPS : APPLY.maxItems());
        int count = 0;
        for (int bytes = 0; count < limit && bytes < MAX_BYTES_PER_CALL; count++) {
            Parcel parcel = parcels.get(count);
            Change change = parcel.change();
            Collections.addAll(
                    arguments,
                    parcel.marker(),
                    new byte[] {change.kind().letter},
                    Bytes.of(change.storedId()),
                    change.options(parcel.row().ageMicros() + sinceRead),
                    change.body(),
                    change.line());
            features.addAll(parcel.needs().features());
            bytes += change.body().length;
        }
        return partition
                .change(store.redis().request(APPLY, arguments), features)
                .thenCompose(reply -> {
                    int applied = (int) reply.number(0);
                    stamps.put(partition, reply.number(1));
                    markers.watch(partition);
                    listener.delivered(parcels.subList(0, applied).stream()
                            .map(Parcel::row)
                            .toList());
                    return applied == 0 || applied == parcels.size()
                            ? CompletableFuture.completedFuture(applied > 0)
                            : apply(partition, parcels.subList(applied, parcels.size()), stamp, readAt);
                });
    }
}
