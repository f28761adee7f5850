package io.duetime.internal.store;

import io.duetime.StoreException;
import io.duetime.internal.support.Futures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Spreads items over a type's partitions, and gathers their verdicts in order. */
final class Writes {
    static final byte YES = 'Y';
    static final byte NOT_FOUND = 'N';

    private Writes() {}

    /** Creates the type if it is new. */
    static CompletableFuture<byte[]> creating(TypeStore type, Script script, List<Item> items) {
        long deadline = type.store().redis().deadline();
        return type.creating(partitions -> spread(partitions, script, items, deadline));
    }

    /** Answers "not found" for a type that was never used. */
    static CompletableFuture<byte[]> existing(TypeStore type, Script script, List<Item> items) {
        long deadline = type.store().redis().deadline();
        return type.existing(partitions -> spread(partitions, script, items, deadline));
    }

    static CompletableFuture<Byte> one(TypeStore type, Script script, Item item) {
        return existing(type, script, List.of(item)).thenApply(verdicts -> verdicts[0]);
    }

    private static CompletableFuture<byte[]> spread(
            List<Partition> partitions, Script script, List<Item> items, long deadline) {
        if (partitions.isEmpty() || items.isEmpty()) {
            byte[] verdicts = new byte[items.size()];
            Arrays.fill(verdicts, NOT_FOUND);
            return CompletableFuture.completedFuture(verdicts);
        } else if (partitions.size() == 1 || items.size() == 1) {
            return Partition.of(partitions, items.get(0).routingKey()).lane().submit(script, items, deadline);
        }
        Map<Partition, List<Integer>> positions = IntStream.range(0, items.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        position -> Partition.of(partitions, items.get(position).routingKey())));
        byte[] verdicts = new byte[items.size()];
        List<CompletableFuture<Void>> parts = new ArrayList<>();
        positions.forEach((partition, own) -> parts.add(partition
                .lane()
                .submit(script, own.stream().map(items::get).toList(), deadline)
                .thenAccept(part -> {
                    for (int i = 0; i < part.length; i++) {
                        verdicts[own.get(i)] = part[i];
                    }
                })));
        return together(parts).thenApply(done -> verdicts);
    }

    /** Fails as refused only if every part was. */
    static <T> CompletableFuture<List<T>> together(List<CompletableFuture<T>> parts) {
        return Futures.all(parts).exceptionallyCompose(failure -> {
            Throwable cause = Futures.unwrap(failure);
            boolean nothingWritten = parts.stream()
                    .allMatch(part -> part.handle((value, own) -> own != null && !isUnknown(own))
                            .join());
            return CompletableFuture.failedFuture(nothingWritten || isUnknown(cause) ? cause : Write.partial(cause));
        });
    }

    private static boolean isUnknown(Throwable failure) {
        return Futures.unwrap(failure) instanceof StoreException store && store.isOutcomeUnknown();
    }
}
