package io.duetime.internal.outbox;

import io.duetime.DuetimeException;
import io.duetime.LayoutException;
import io.duetime.StoreException;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.records.Layout;
import io.duetime.internal.store.transport.Keys;
import io.duetime.internal.store.transport.Redis;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Removes the markers by which Redis knows the rows that it has applied. A marker goes only after a look at the table
 * has shown that its row is gone, so it does not matter who delivered or deleted the row, or whether that node lives.
 */
public final class Markers {
    private static final Logger log = LoggerFactory.getLogger(Markers.class);
    private static final Script TIDY = Script.harmless("outbox/tidy");
    private static final Script TYPES = Script.harmless("outbox/types");
    private static final int MARKERS_PER_CALL = 1000;

    /** The outbox's table. */
    public interface Rows<E extends Exception> {
        /** Returns those of these ids that a committed row has. */
        Set<Long> existing(List<Long> ids) throws E;
    }

    /** What {@code tidy.lua} answers. */
    private record Found(boolean hasMoreToDrop, long retired, List<byte[]> unchecked) {}

    private final Store store;
    private final long table;
    private final Map<Partition, Long> stamps;
    private final Keys registry;
    private final Set<Partition> watched = ConcurrentHashMap.newKeySet();
    private final Set<String> listedTypes = ConcurrentHashMap.newKeySet();

    Markers(Store store, long table, Map<Partition, Long> stamps) {
        this.store = store;
        this.table = table;
        this.stamps = stamps;
        this.registry = Keys.ofRegistry(store.settings().namespace());
    }

    /** Tidies the partitions that may have markers, as far as this instance knows. For one thread at a time. */
    public <E extends Exception> void tidy(Rows<E> rows) throws E {
        Map<Partition, CompletableFuture<Found>> firstCalls = new LinkedHashMap<>();
        for (Partition partition : List.copyOf(watched)) {
            watched.remove(partition);
            firstCalls.put(partition, call(partition, 0, List.of()));
        }
        Set<Partition> unfinished = new HashSet<>(firstCalls.keySet());
        try {
            for (Map.Entry<Partition, CompletableFuture<Found>> first : firstCalls.entrySet()) {
                if (tidy(first.getKey(), first.getValue(), rows)) {
                    unfinished.remove(first.getKey());
                }
            }
        } finally {
            watched.addAll(unfinished);
        }
    }

    /** Has the next tidying visit every type that has had rows, where a node that is gone may have left markers. */
    public void watchAllTypes() {
        listedTypes.clear();
        String cursor = "0";
        do {
            Reply reply = Futures.await(callTypes(cursor, ""));
            cursor = reply.text(0);
            Reply names = reply.nested(1);
            for (int i = 0; i < names.size(); i++) {
                listedTypes.add(names.text(i));
                watchType(names.text(i));
            }
        } while (!cursor.equals("0"));
    }

    /** Call before and after a delivery. Listing the type does not hold the delivery up, as its master may be away. */
    void watch(Partition partition) {
        watched.add(partition);
        String type = partition.typeName();
        if (listedTypes.add(type)) {
            Futures.onDone(callTypes("", type), done -> {}, failure -> listedTypes.remove(type));
        }
    }

    private void watchType(String type) {
        try {
            watched.addAll(Futures.await(
                    Destination.storeOf(store, type).existing(Needs.NONE, CompletableFuture::completedFuture)));
        } catch (DuetimeException e) {
            log.debug("Could not look for the outbox's markers in type {}", type, e);
        }
    }

    /** Tells whether the partition needs no further visit. */
    private <E extends Exception> boolean tidy(Partition partition, CompletableFuture<Found> firstCall, Rows<E> rows)
            throws E {
        try {
            Found found = Futures.await(firstCall);
            int kept = 0;
            boolean hasMore = found.hasMoreToDrop() || !found.unchecked().isEmpty();
            while (hasMore) {
                Set<Long> existing = rows.existing(
                        found.unchecked().stream().map(Parcel::rowIdOf).toList());
                List<byte[]> gone = found.unchecked().stream()
                        .filter(marker -> !existing.contains(Parcel.rowIdOf(marker)))
                        .toList();
                kept += found.unchecked().size() - gone.size();
                boolean wasFullPage = found.unchecked().size() == MARKERS_PER_CALL;
                found = Futures.await(call(partition, kept, gone));
                hasMore = wasFullPage || found.hasMoreToDrop();
            }
            return kept == 0 && found.retired() == 0 && found.unchecked().isEmpty();
        } catch (LayoutException e) {
            // The type was made anew with another count, or raised by a later release, whose nodes tidy it.
            return true;
        } catch (StoreException e) {
            log.debug("Could not tidy the outbox's markers in {}", partition, e);
            return false;
        }
    }

    private CompletableFuture<Found> call(Partition partition, int skipped, List<byte[]> gone) {
        List<byte[]> arguments = new ArrayList<>(List.of(Bytes.of(table), Bytes.of(skipped)));
        arguments.addAll(gone);
        return partition.read(TIDY, arguments).thenApply(reply -> {
            if (reply.isEmpty()) {
                return new Found(false, 0, List.of());
            }
            stamps.put(partition, reply.number(0));
            Reply markers = reply.nested(3);
            return new Found(
                    reply.number(1) == 1,
                    reply.number(2),
                    IntStream.range(0, markers.size()).mapToObj(markers::bytes).toList());
        });
    }

    private CompletableFuture<Reply> callTypes(String cursor, String added) {
        Redis redis = store.redis();
        return redis.call(redis.request(TYPES, List.of(Bytes.of(cursor), Bytes.of(added))), registry, Layout.NONE);
    }
}
