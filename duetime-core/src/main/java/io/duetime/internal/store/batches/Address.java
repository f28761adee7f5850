package io.duetime.internal.store.batches;

import io.duetime.TaskType;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.TypeStore;
import java.util.Comparator;
import java.util.OptionalInt;
import java.util.Set;

/** Names the partition that holds a share of a batch. */
public record Address(String type, int index, int count) implements Comparable<Address> {
    private static final Comparator<Address> ORDER =
            Comparator.comparing(Address::type).thenComparingInt(Address::index);

    public static Address of(Partition partition) {
        return new Address(partition.typeName(), partition.index(), partition.count());
    }

    public static Address decode(String text) {
        String[] parts = text.split(" ", 3);
        return new Address(parts[2], Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
    }

    public String encode() {
        return index + " " + count + " " + type;
    }

    public TypeStore typeIn(Store store) {
        return store.typeAsStored(TaskType.of(type, byte[].class));
    }

    public Needs needs() {
        return new Needs(OptionalInt.of(count), Set.of());
    }

    @Override
    public int compareTo(Address other) {
        return ORDER.compare(this, other);
    }
}
