package io.duetime.internal.store.paging;

import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sorted sets that can be listed. */
public enum Index {
    DUE,
    LEASES,
    NAMES,
    KEPT,
    DEAD,
    /** The dead, the earliest first. */
    DEATHS,
    GROUPS;

    private static final Script PAGE = Script.harmless("common/page");
    private static final Script MEASURE = Script.harmless("common/measure");

    /** A place in an index, which stays valid when its entry is gone. */
    public record Position(long score, byte[] member) {
        private static final int MAX_CURSOR_CHARS = 4096;

        public static Position ofCursor(String cursor) {
            try {
                Checks.between("length", cursor.length(), 1, MAX_CURSOR_CHARS);
                ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(cursor));
                return new Position(bytes.getLong(), Bytes.take(bytes, bytes.remaining()));
            } catch (IllegalArgumentException | BufferUnderflowException e) {
                throw new IllegalArgumentException(
                        "cursor " + Checks.quote(cursor) + " is not from an earlier page", e);
            }
        }

        public String cursor() {
            ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES + member.length)
                    .putLong(score)
                    .put(member);
            return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
        }
    }

    public record Entry(Partition partition, Position position) {
        public String name() {
            return Bytes.text(position.member());
        }
    }

    Comparator<Entry> order() {
        Comparator<Position> ascending =
                Comparator.comparingLong(Position::score).thenComparing(Position::member, Arrays::compareUnsigned);
        return Comparator.comparing(Entry::position, this == KEPT || this == DEAD ? ascending.reversed() : ascending);
    }

    /** Returns the first entries over all of a type's partitions that follow a position. */
    public CompletableFuture<List<Entry>> first(TypeStore type, Needs needs, @Nullable Position from, int count) {
        return type.existing(
                needs,
                partitions ->
                        Merge.first(count, this, partitions, from, type.store().background()));
    }

    /** Goes through the whole index of one partition, a page at a time, for as long as the action returns true. */
    public void walk(Partition partition, Predicate<List<Entry>> action) {
        List<Entry> page = Futures.await(after(partition, null, Checks.MAX_PAGE_SIZE));
        while (!page.isEmpty() && action.test(page)) {
            page = Futures.await(after(partition, page.get(page.size() - 1).position(), Checks.MAX_PAGE_SIZE));
        }
    }

    /** Returns the size in bytes of each member's details. */
    CompletableFuture<Reply> measure(Partition partition, List<byte[]> members) {
        List<byte[]> arguments = new ArrayList<>(List.of(Bytes.of(name().toLowerCase(Locale.ROOT))));
        arguments.addAll(members);
        return partition.read(MEASURE, arguments);
    }

    public CompletableFuture<List<Entry>> after(Partition partition, @Nullable Position position, int count) {
        List<byte[]> arguments = new ArrayList<>(List.of(Bytes.of(name().toLowerCase(Locale.ROOT)), Bytes.of(count)));
        if (position != null) {
            Collections.addAll(arguments, Bytes.of(position.score()), position.member());
        }
        return partition
                .read(PAGE, arguments)
                .thenApply(reply -> IntStream.range(0, reply.size() / 2)
                        .mapToObj(i -> new Entry(partition, new Position(reply.number(2 * i + 1), reply.bytes(2 * i))))
                        .toList());
    }
}
