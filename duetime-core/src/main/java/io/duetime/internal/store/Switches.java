package io.duetime.internal.store;

import io.duetime.Limits;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** What an operator sets on all partitions of a type. */
public final class Switches {
    static final String PAUSED = "paused";
    static final String OVERRIDE = "override";

    private final TypeStore type;

    public Switches(TypeStore type) {
        this.type = type;
    }

    public CompletableFuture<?> pause() {
        return type.creating(partitions -> set(partitions, PAUSED, partition -> Bytes.of(1)));
    }

    public CompletableFuture<?> resume() {
        return type.existing(partitions -> set(partitions, PAUSED, partition -> Bytes.EMPTY));
    }

    public CompletableFuture<?> overrideLimits(Limits limits) {
        return type.creating(partitions -> set(partitions, OVERRIDE, one -> LimitShares.share(limits, one)));
    }

    public CompletableFuture<?> resetLimits() {
        return type.existing(partitions -> set(partitions, OVERRIDE, partition -> Bytes.EMPTY));
    }

    private static CompletableFuture<List<byte[]>> set(
            List<Partition> partitions, String field, Function<Partition, byte[]> value) {
        return CompletableFuture.completedFuture(partitions)
                .thenCompose(all -> Writes.together(all.stream()
                        .map(one -> one.lane()
                                .submit(
                                        Script.CONFIGURE,
                                        List.of(Item.of(field, field, value.apply(one))),
                                        one.redis().deadline()))
                        .toList()));
    }
}
