package io.duetime.internal.outbox;

import io.duetime.internal.store.Needs;
import io.duetime.internal.store.records.Feature;
import java.nio.ByteBuffer;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A row on its way to Redis, with its decoded content.
 *
 * @param needs what it requires of the stored type
 */
record Parcel(Row row, Change change, Needs needs) {
    /** An operator who retries a row accepts the type's stored partition count. */
    static Parcel of(Row row, Change change) {
        Needs declared = change.needs();
        return new Parcel(
                row, change, row.isRetried() ? new Needs(OptionalInt.empty(), declared.features()) : declared);
    }

    /** For a retried row that declares fair groups where the type has ordered ones, or the reverse. */
    Parcel withOtherGroups() {
        Set<Feature> features =
                needs.features().stream().map(one -> one.rival().orElse(one)).collect(Collectors.toSet());
        return new Parcel(row, change, new Needs(needs.partitions(), features));
    }

    boolean hasGroups() {
        return needs.features().contains(Feature.FAIR_GROUPS)
                || needs.features().contains(Feature.ORDERED_GROUPS);
    }

    /** The row's id comes first, so that a marker leads back to its row. */
    byte[] marker() {
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(row.id())
                .putLong(change.nonce())
                .array();
    }

    static long rowIdOf(byte[] marker) {
        return ByteBuffer.wrap(marker).getLong();
    }
}
