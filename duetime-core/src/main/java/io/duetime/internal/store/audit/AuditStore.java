package io.duetime.internal.store.audit;

import io.duetime.AuditEntry;
import io.duetime.AuditLog;
import io.duetime.Page;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.paging.Slice;
import io.duetime.internal.store.records.Layout;
import io.duetime.internal.store.transport.Keys;
import io.duetime.internal.store.transport.Redis;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Json;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Unique;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A namespace's audit log, which lies on one master. */
public final class AuditStore implements AuditLog {
    private static final Script ADD = Script.write("audit/add-entry");
    private static final Script READ = Script.harmless("audit/read-entries");
    private static final int MAX_ENTRIES = 50_000;
    private static final int MAX_BYTES = 16 << 20;
    private static final int MAX_ENTRY_BYTES = 1 << 20;
    private static final int JSON_AT = 1 + Double.BYTES;

    record Content(String actor, String action, Map<String, String> details, List<String> ids) {}

    private record Entry(
            long number, Instant at, String actor, String action, Map<String, String> details, List<String> ids)
            implements AuditEntry {}

    private final Redis redis;
    private final Keys keys;
    private final int maxEntries;
    private final int maxBytes;

    public AuditStore(Redis redis) {
        this(redis, MAX_ENTRIES, MAX_BYTES);
    }

    AuditStore(Redis redis, int maxEntries, int maxBytes) {
        this.redis = redis;
        this.keys = Keys.ofAudit(redis.settings().namespace());
        this.maxEntries = maxEntries;
        this.maxBytes = maxBytes;
    }

    @Override
    public CompletableFuture<Void> addAsync(
            String actor, String action, Map<String, String> details, List<String> ids) {
        byte[] json = Json.encode(new Content(
                Checks.notNull("actor", actor),
                Checks.notNull("action", action),
                Checks.notNull("details", details),
                Checks.each("ids", ids, id -> Checks.notNull("id", id))));
        Checks.between("size of the audit entry in bytes", json.length, 0, MAX_ENTRY_BYTES);
        return call(ADD, List.of(Bytes.of(Unique.id()), json, Bytes.of(maxEntries), Bytes.of(maxBytes)))
                // The caller's own stages must not run on one of Redisson's threads.
                .whenCompleteAsync((reply, failure) -> {}, redis.callbackThreads())
                .thenAccept(reply -> {});
    }

    @Override
    public Page<AuditEntry> list(@Nullable String cursor, int limit) {
        Checks.between("page size", limit, 1, Checks.MAX_PAGE_SIZE);
        if (cursor != null && !cursor.matches("\\d{1,15}")) {
            throw new IllegalArgumentException("cursor " + Checks.quote(cursor) + " is not from an earlier page");
        }
        Reply reply = Futures.await(call(READ, List.of(Bytes.of(cursor == null ? "+inf" : cursor), Bytes.of(limit))));
        List<Reply> found = reply.nestedFrom(1);
        return new Slice<>(
                found.stream().map(AuditStore::decode).flatMap(Optional::stream).toList(),
                reply.number(0) == 0
                        ? Optional.empty()
                        : Optional.of(Long.toString(found.get(found.size() - 1).number(0))));
    }

    private CompletableFuture<Reply> call(Script script, List<byte[]> arguments) {
        return redis.call(redis.request(script, arguments), keys, Layout.NONE);
    }

    /** Leaves out a record that is damaged or from a later release. */
    private static Optional<AuditEntry> decode(Reply found) {
        byte[] record = found.bytes(1);
        if (record.length < JSON_AT || record[0] != 1) {
            return Optional.empty();
        }
        Instant time = Micros.instant((long) ByteBuffer.wrap(record).getDouble(1));
        return Json.decode(Arrays.copyOfRange(record, JSON_AT, record.length), Content.class)
                .map(own -> new Entry(found.number(0), time, own.actor(), own.action(), own.details(), own.ids()));
    }
}
