package io.duetime.internal.groups;

import io.duetime.GroupInfo;
import io.duetime.Limits;
import io.duetime.Page;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Item;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.controls.LimitShares;
import io.duetime.internal.store.paging.Index;
import io.duetime.internal.store.paging.Pager;
import io.duetime.internal.store.records.DueTime;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Calls the scripts that change and read groups as a whole. */
public final class GroupStore {
    private static final Script CHANGE = Script.write("groups/change-group");
    private static final Script READ = Script.harmless("groups/read-groups");
    private static final Script READ_LINE = Script.harmless("groups/read-line");
    private static final int PLACE_BYTES = 17;
    private static final int MAX_GROUPS_PER_PAGE = 250;

    /** A waiting task's place in its group's line, followed by its stored id. */
    record InLine(byte[] member) {
        String id() {
            return Bytes.text(Arrays.copyOfRange(member, PLACE_BYTES, member.length));
        }

        String cursor() {
            return new Index.Position(0, member).cursor();
        }
    }

    private final TypeStore type;
    private final Needs needs;

    public GroupStore(TypeStore type, Needs needs) {
        this.type = type;
        this.needs = needs;
    }

    public CompletableFuture<Page<GroupInfo>> list(@Nullable String cursor, int limit) {
        Checks.between("page size", limit, 1, Checks.MAX_PAGE_SIZE);
        return new Pager<GroupInfo>(Index.GROUPS, READ, (name, found) -> Optional.of(StoredGroup.of(name, found)))
                .page(type, needs, cursor, Math.min(limit, MAX_GROUPS_PER_PAGE));
    }

    CompletableFuture<GroupInfo> read(String group) {
        return type.read(needs, READ, group, List.of(Bytes.of(group)))
                .thenApply(
                        reply -> reply.isEmpty() ? StoredGroup.unused(group) : StoredGroup.of(group, reply.nested(0)));
    }

    CompletableFuture<List<InLine>> line(String group, @Nullable String cursor, int count) {
        byte[] after =
                cursor == null ? Bytes.EMPTY : Index.Position.ofCursor(cursor).member();
        return type.read(needs, READ_LINE, group, List.of(Bytes.of(group), Bytes.of(count), after))
                .thenApply(reply -> IntStream.range(0, reply.size())
                        .mapToObj(at -> new InLine(reply.bytes(at)))
                        .toList());
    }

    /** Returns the stored ids of the group's running tasks. They have no index, so this reads all leases of its partition. */
    List<String> running(String group) {
        Set<String> ids = new LinkedHashSet<>();
        List<Partition> partitions = Futures.await(type.existing(needs, CompletableFuture::completedFuture));
        if (!partitions.isEmpty()) {
            Index.LEASES.walk(Partition.of(partitions, group), page -> {
                page.stream()
                        .map(Index.Entry::name)
                        .filter(id -> Grouped.groupOfTask(id).equals(Optional.of(group)))
                        .forEach(ids::add);
                // A renewed lease moves to the end, so a walk that went on after a short page might never stop.
                return page.size() == Checks.MAX_PAGE_SIZE;
            });
        }
        return List.copyOf(ids);
    }

    CompletableFuture<?> pause(String group, Optional<DueTime> end) {
        ByteBuffer value = ByteBuffer.allocate(DueTime.BYTES);
        end.ifPresentOrElse(time -> time.appendTo(value), () -> value.putDouble(1, Double.POSITIVE_INFINITY));
        return change(group, "pause", value.array());
    }

    CompletableFuture<?> pauseAtLeast(String group, DueTime end) {
        ByteBuffer value = ByteBuffer.allocate(DueTime.BYTES);
        end.appendTo(value);
        return change(group, "extend", value.array());
    }

    CompletableFuture<?> resume(String group) {
        return change(group, "resume", Bytes.EMPTY);
    }

    CompletableFuture<?> overrideLimits(String group, Optional<Limits> limits) {
        return change(group, "limits", limits.map(LimitShares::whole).orElse(Bytes.EMPTY));
    }

    private CompletableFuture<?> change(String group, String what, byte[] value) {
        return type.write(needs, CHANGE, List.of(Item.of(group, group, Bytes.of(what), value)));
    }
}
