package io.duetime;

import io.duetime.internal.check.Checks;
import org.jspecify.annotations.Nullable;

/** Which part of an occurrence's work a task has. See {@link Schedule#shards(int)}. Immutable. */
public final class Shard {
    /** The most shards that a schedule may have. */
    static final int MAX_COUNT = 256;

    private final int index;
    private final int count;

    private Shard(int index, int count) {
        this.count = Checks.between("shards", count, 1, MAX_COUNT);
        this.index = Checks.between("shard index", index, 0, count - 1);
    }

    public static Shard of(int index, int count) {
        return new Shard(index, count);
    }

    /** Returns its number, from 0 to one less than the count. */
    public int index() {
        return index;
    }

    /** Returns how many shards its occurrence was created with. A later change of the schedule does not alter that. */
    public int count() {
        return count;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shard shard && shard.index == index && shard.count == count;
    }

    @Override
    public int hashCode() {
        return index * MAX_COUNT + count;
    }

    @Override
    public String toString() {
        return "shard " + index + " of " + count;
    }
}
