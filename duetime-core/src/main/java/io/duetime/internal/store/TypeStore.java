package io.duetime.internal.store;

import io.duetime.LayoutException;
import io.duetime.internal.support.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds a type's partitions: the count that the client set, or else the stored one. */
public final class TypeStore {
    private final Store store;
    private final TypeSettings settings;
    private final Backlog backlog;
    private final List<CompletableFuture<List<Partition>>> waiting = new ArrayList<>();
    private volatile @Nullable List<Partition> known;

    TypeStore(Store store, TypeSettings settings) {
        this.store = store;
        this.settings = settings;
        this.backlog = new Backlog(store.settings().callTimeout());
        if (settings.partitions().isPresent()) {
            known = build(settings.partitions().getAsInt());
        }
    }

    public String name() {
        return settings.name();
    }

    public Backlog backlog() {
        return backlog;
    }

    /** Creates the type if it is new. */
    public CompletableFuture<List<Partition>> partitions() {
        return creating(CompletableFuture::completedFuture);
    }

    /** Like {@link #partitions}, and has Redis confirm the layout. */
    public CompletableFuture<List<Partition>> verifiedPartitions() {
        return creating(partitions -> partitions.get(0).open().thenApply(done -> partitions));
    }

    Store store() {
        return store;
    }

    TypeSettings settings() {
        return settings;
    }

    /** Runs an action on the partitions, creating the type if it is new. Actions begin in the order of their calls. */
    <R> CompletableFuture<R> creating(Function<List<Partition>, CompletableFuture<R>> action) {
        return againIfRelaid(() -> {
            List<Partition> partitions = known;
            return partitions != null ? action.apply(partitions) : whenAdopted(action);
        });
    }

    /** Runs an action on the partitions, of which a type that was never used may have none. */
    <R> CompletableFuture<R> existing(Function<List<Partition>, CompletableFuture<R>> action) {
        return againIfRelaid(() -> {
            List<Partition> partitions = known;
            if (partitions != null || isAdopting()) {
                return partitions != null ? action.apply(partitions) : whenAdopted(action);
            }
            return build(1).get(0).storedLayout().thenCompose(layout -> {
                return action.apply(layout.isEmpty() ? List.of() : adopt(Layout.partitions(name(), layout)));
            });
        });
    }

    /** Called when Redis has another layout than these partitions, as it may after losing its data. */
    synchronized void forget(List<Partition> stale) {
        if (settings.partitions().isEmpty() && stale.equals(known)) {
            known = null;
        }
    }

    private <R> CompletableFuture<R> againIfRelaid(Supplier<CompletableFuture<R>> attempt) {
        if (settings.partitions().isPresent()) {
            return attempt.get();
        }
        return attempt.get()
                .exceptionallyCompose(failure -> Futures.unwrap(failure) instanceof LayoutException
                        ? attempt.get()
                        : CompletableFuture.failedFuture(failure));
    }

    private synchronized boolean isAdopting() {
        return !waiting.isEmpty();
    }

    private <R> CompletableFuture<R> whenAdopted(Function<List<Partition>, CompletableFuture<R>> action) {
        CompletableFuture<List<Partition>> turn = new CompletableFuture<>();
        CompletableFuture<R> result = turn.thenCompose(action);
        List<Partition> partitions;
        boolean isFirst;
        synchronized (this) {
            partitions = known;
            isFirst = partitions == null && waiting.isEmpty();
            if (partitions == null) {
                waiting.add(turn);
            }
        }
        if (partitions != null) {
            turn.complete(partitions);
        } else if (isFirst) {
            Partition first = build(store.partitionsOfNewType(name())).get(0);
            Futures.onDone(
                    first.createLayout().thenApply(layout -> Layout.partitions(name(), layout)),
                    this::adopt,
                    failure -> takeWaiting().forEach(waiter -> waiter.completeExceptionally(failure)));
        }
        return result;
    }

    /** Starts the waiting actions before any later caller can see the partitions. */
    private synchronized List<Partition> adopt(int count) {
        List<Partition> partitions = known != null ? known : build(count);
        while (!waiting.isEmpty()) {
            takeWaiting().forEach(waiter -> waiter.complete(partitions));
        }
        known = partitions;
        return partitions;
    }

    private synchronized List<CompletableFuture<List<Partition>>> takeWaiting() {
        List<CompletableFuture<List<Partition>>> taken = List.copyOf(waiting);
        waiting.clear();
        return taken;
    }

    private List<Partition> build(int count) {
        List<Partition> partitions = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            partitions.add(new Partition(this, partitions, index, count));
        }
        return partitions;
    }
}
