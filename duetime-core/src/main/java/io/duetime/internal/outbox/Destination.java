package io.duetime.internal.outbox;

import io.duetime.LayoutException;
import io.duetime.TaskType;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.records.Routing;
import io.duetime.internal.support.Futures;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Where one type's rows go.
 *
 * @param refusals why the stored type can never meet some of the needs that rows declare
 */
record Destination(List<Partition> partitions, Map<Needs, String> refusals) {
    /** Opens the type for each of these needs in turn, which creates or raises it if need be. */
    static CompletableFuture<Destination> open(TypeStore type, Collection<Needs> declared) {
        Map<Needs, String> refusals = new ConcurrentHashMap<>();
        CompletableFuture<List<Partition>> opened = CompletableFuture.completedFuture(List.of());
        for (Needs needs : declared) {
            opened = opened.thenCompose(earlier -> type.open(needs).exceptionallyCompose(failure -> {
                if (!(Futures.unwrap(failure) instanceof LayoutException conflict)) {
                    return CompletableFuture.failedFuture(failure);
                }
                // If the type cannot be opened as it is stored either, it needs a later release, and the rows wait.
                refusals.put(needs, String.valueOf(conflict.getMessage()));
                return type.open(Needs.NONE);
            }));
        }
        return opened.thenApply(partitions -> new Destination(partitions, refusals));
    }

    Partition partitionOf(Parcel parcel) {
        return Partition.of(partitions, Routing.keyOf(parcel.change().storedId()));
    }

    /** Returns the route that the row would have if its writer had declared the type's stored kind of groups. */
    long routeOf(Parcel parcel, String namespace) {
        return parcel.change()
                .route(namespace, parcel.row().type(), partitions.get(0).isKnownToUse(Feature.ORDERED_GROUPS));
    }

    static TypeStore storeOf(Store store, String type) {
        return store.typeAsStored(TaskType.of(type, byte[].class));
    }
}
