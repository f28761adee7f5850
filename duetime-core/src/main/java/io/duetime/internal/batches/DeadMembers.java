package io.duetime.internal.batches;

import io.duetime.Batches;
import io.duetime.Page;
import io.duetime.TaskInfo;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.batches.Address;
import io.duetime.internal.store.batches.BatchStore;
import io.duetime.internal.store.batches.ShareStore;
import io.duetime.internal.store.batches.StoredBatch;
import io.duetime.internal.store.paging.Slice;
import io.duetime.internal.store.tasks.TaskStore;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one page of a batch's dead members, share by share. The page ends early once its payloads take 4 MiB. */
final class DeadMembers {
    private static final int MAX_BYTES = 4 << 20;

    private record Found(String type, TaskInfo task) implements Batches.DeadMember {}

    /** The last dead member that a page has dealt with. */
    private record Position(Address address, String deadKey) {
        static Position of(String cursor) {
            try {
                ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(cursor));
                return new Position(
                        Address.decode(Bytes.text(Bytes.takeSized(bytes))),
                        Bytes.text(Bytes.take(bytes, bytes.remaining())));
            } catch (IllegalArgumentException | BufferUnderflowException | IndexOutOfBoundsException e) {
                throw new IllegalArgumentException(
                        "cursor " + Checks.quote(cursor) + " is not from a page of dead members", e);
            }
        }

        String cursor() {
            byte[] where = Bytes.of(address.encode());
            byte[] key = Bytes.of(deadKey);
            ByteBuffer bytes = Bytes.putSized(ByteBuffer.allocate(Short.BYTES + where.length + key.length), where);
            return Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(bytes.put(key).array());
        }
    }

    private DeadMembers() {}

    static Page<Batches.DeadMember> page(Store store, String id, @Nullable String cursor, int limit) {
        Position last = cursor == null ? null : Position.of(cursor);
        List<Batches.DeadMember> items = new ArrayList<>();
        StoredBatch batch =
                Futures.await(new BatchStore(store.redis()).find(id)).orElse(null);
        if (batch == null) {
            return new Slice<>(List.of(), Optional.empty());
        }
        long bytes = 0;
        for (Address address : (last == null ? batch.shares() : batch.shares().tailMap(last.address())).keySet()) {
            String after = last != null && last.address().equals(address) ? last.deadKey() : "";
            int room = bytes < MAX_BYTES ? limit - items.size() : 0;
            List<String> keys = Futures.await(new ShareStore(store).deadKeys(batch.key(), address, after, room + 1));
            List<Optional<TaskInfo>> tasks = keys.isEmpty() || room == 0
                    ? List.of()
                    : Futures.await(new TaskStore(address.typeIn(store), address.needs())
                            .findDead(keys.subList(0, Math.min(room, keys.size()))));
            for (int i = 0; i < tasks.size(); i++) {
                last = new Position(address, keys.get(i));
                tasks.get(i).ifPresent(task -> items.add(new Found(address.type(), task)));
                bytes += tasks.get(i).map(task -> task.payload().length).orElse(0);
            }
            if (keys.size() > tasks.size()) {
                return new Slice<>(List.copyOf(items), Optional.ofNullable(last).map(Position::cursor));
            }
        }
        return new Slice<>(List.copyOf(items), Optional.empty());
    }
}
