package io.duetime.internal.store.batches;

import io.duetime.internal.store.Item;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.records.BatchTag;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.records.Layout;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Changes and reads what the partitions hold of batches: members, their counts, and final steps that have started. */
public final class ShareStore {
    private static final Script ADD = Script.write("batches/add-members").sharing(Script.Sharing.NONE);

    /** A member with a group costs Redis about four times as much to store, so fewer go into one call. */
    private static final Script ADD_IN_GROUPS = ADD.maxItems(125);

    private static final Script VISIT = Script.of("batches/visit-share", Script.Effect.PROGRESS);
    private static final Script START_STEP = Script.of("batches/start-step", Script.Effect.PROGRESS);
    private static final Script READ = Script.harmless("batches/read-shares");
    private static final Script LIST_DEAD = Script.harmless("batches/list-dead-members");

    /** A share after a visit, and whether the batch's need takes further visits. */
    public record Visit(Share share, boolean hasMore) {}

    private final Store store;

    public ShareStore(Store store) {
        this.store = store;
    }

    /** Stores members of one partition in order. Returns the verdicts of {@code add-members.lua}. */
    public CompletableFuture<byte[]> add(BatchTag batch, long ticket, List<Member> members) {
        byte[] tag = batch.encode();
        byte[] admission = ByteBuffer.allocate(Long.BYTES + Double.BYTES)
                .putLong(batch.key())
                .putDouble((double) ticket)
                .array();
        Set<Feature> features = EnumSet.of(Feature.BATCHES);
        List<Item> items = new ArrayList<>(members.size());
        for (Member member : members) {
            features.addAll(member.features());
            items.add(Item.ofTask(member.storedId(), member.options(admission), Body.withField(member.body(), tag)));
        }
        boolean hasGroups = features.contains(Feature.FAIR_GROUPS) || features.contains(Feature.ORDERED_GROUPS);
        return members.get(0)
                .partition()
                .lane()
                .submit(
                        hasGroups ? ADD_IN_GROUPS : ADD,
                        items,
                        features,
                        store.redis().deadline());
    }

    public CompletableFuture<Visit> visit(StoredBatch batch, Address address) {
        return visit(batch.key(), batch.ticket(), batch.need(), address)
                .thenApply(reply -> new Visit(Share.read(batch, address, reply.nested(1)), reply.number(0) == 1));
    }

    /** Removes a part of a share whose batch has no record any more. Tells whether more is left. */
    public CompletableFuture<Boolean> purge(long key, Address address) {
        return visit(key, 0, StoredBatch.PURGE, address).thenApply(reply -> reply.number(0) == 1);
    }

    public CompletableFuture<Verdict> start(StoredBatch batch, BatchStore.DueStep due) {
        StoredBatch.Step step = Objects.requireNonNull(batch.steps().get(due.kind()));
        List<byte[]> arguments = List.of(
                StoredBatch.bytesOf(batch.key()),
                due.kind().letter(),
                Bytes.of(step.storedId()),
                due.options(),
                due.body());
        Set<Feature> features = Layout.of(1, Layout.LATEST_FORMAT, step.marks()).features();
        return change(step.address(), START_STEP, arguments, features)
                .thenApply(reply -> Verdict.of(reply.bytes(0)[0]));
    }

    /** Returns this partition's share of each batch. */
    public CompletableFuture<List<Share>> read(Address address, List<StoredBatch> batches) {
        List<byte[]> keys =
                batches.stream().map(batch -> StoredBatch.bytesOf(batch.key())).toList();
        return read(address, READ, keys)
                .thenApply(reply -> IntStream.range(0, batches.size())
                        .mapToObj(
                                at -> Share.read(batches.get(at), address, reply.isEmpty() ? reply : reply.nested(at)))
                        .toList());
    }

    /** Returns the dead keys of a share's dead members, after this one. */
    public CompletableFuture<List<String>> deadKeys(long key, Address address, String after, int limit) {
        return read(address, LIST_DEAD, List.of(StoredBatch.bytesOf(key), Bytes.of(after), Bytes.of(limit)))
                .thenApply(reply ->
                        IntStream.range(0, reply.size()).mapToObj(reply::text).toList());
    }

    private CompletableFuture<Reply> visit(long key, long ticket, String need, Address address) {
        return change(
                address,
                VISIT,
                List.of(StoredBatch.bytesOf(key), Bytes.of(ticket), Bytes.of(need)),
                Set.of(Feature.BATCHES));
    }

    private CompletableFuture<Reply> read(Address address, Script script, List<byte[]> arguments) {
        return address.typeIn(store)
                .existing(address.needs(), all -> all.get(address.index()).read(script, arguments));
    }

    private CompletableFuture<Reply> change(
            Address address, Script script, List<byte[]> arguments, Set<Feature> features) {
        return address.typeIn(store)
                .creating(
                        address.needs(),
                        all -> all.get(address.index()).change(store.redis().request(script, arguments), features));
    }
}
