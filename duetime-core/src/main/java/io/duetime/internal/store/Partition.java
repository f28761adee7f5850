package io.duetime.internal.store;

import io.duetime.StoreException;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.records.Layout;
import io.duetime.internal.store.records.Routing;
import io.duetime.internal.store.transport.Keys;
import io.duetime.internal.store.transport.Redis;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Request;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.store.transport.StaleLayout;
import io.duetime.internal.store.transport.WakeUps;
import io.duetime.internal.support.Futures;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** One partition of a type. Sends each script in the variant for the partition's layout, and follows when that changes. */
public final class Partition {
    private static final Script READ_TIME = Script.harmless("common/read-time");

    /** A raise changes the layout twice, for the format and for the mark, and other clients may add marks too. */
    private static final int MAX_LAYOUT_CHANGES = 5;

    private final TypeStore type;
    private final int index;
    private final int count;
    private final Redis redis;
    private final Keys keys;
    private final WriteLane lane;
    private final PartitionLayout layout;

    Partition(TypeStore type, List<Partition> siblings, int index, int count) {
        this.type = type;
        this.index = index;
        this.count = count;
        this.redis = type.store().redis();
        this.keys = Keys.ofPartition(redis.settings().namespace(), type.name(), index, count);
        this.lane = new WriteLane(this);
        this.layout = new PartitionLayout(type, this, siblings);
    }

    public static Partition of(List<Partition> partitions, String routingKey) {
        return partitions.get(Routing.bucket(routingKey, partitions.size()));
    }

    public int index() {
        return index;
    }

    public int count() {
        return count;
    }

    public String typeName() {
        return type.name();
    }

    public WriteLane lane() {
        return lane;
    }

    public Redis redis() {
        return redis;
    }

    /** Tells whether the partition had the feature's mark when this instance last read its layout. */
    public boolean isKnownToUse(Feature feature) {
        return layout.lastSeen().features().contains(feature);
    }

    /** Passes on the hints that scripts publish for this partition. Returns the way to stop that. */
    public Runnable listen(WakeUps.Listener listener) {
        return type.store().wakeUps().listen(channel(), address(), listener);
    }

    public CompletableFuture<Long> time() {
        return redis.call(redis.request(READ_TIME, List.of()), keys, Layout.NONE)
                .thenApply(reply -> reply.number(0));
    }

    /** Creates nothing: a partition that does not exist gives an empty reply. */
    public CompletableFuture<Reply> read(Script script, List<byte[]> arguments) {
        return read(redis.request(script, arguments), layout.lastSeen(), MAX_LAYOUT_CHANGES);
    }

    /** Sees to it that the partition exists and has these features. That takes a call only the first time. */
    public CompletableFuture<Layout> open(Set<Feature> features) {
        Layout open = layout.ifOpen(features);
        return open != null ? CompletableFuture.completedFuture(open) : layout.open(features);
    }

    /** Opens the partition if need be, so that it exists and has these features, and then sends the request. */
    public CompletableFuture<Reply> change(Request request, Set<Feature> features) {
        Layout open = layout.ifOpen(features);
        return open != null
                ? change(request, features, open, MAX_LAYOUT_CHANGES)
                : openAndChange(request, features, MAX_LAYOUT_CHANGES);
    }

    /** Returns the time of this partition's server, even if there is a test clock. */
    CompletableFuture<Long> realTime() {
        return redis.call(redis.request(READ_TIME, List.of()).onRedisClock(), keys, Layout.NONE)
                .thenApply(reply -> reply.number(0));
    }

    Keys keys() {
        return keys;
    }

    PartitionLayout layout() {
        return layout;
    }

    String address() {
        return Keys.address(type.name(), index);
    }

    String channel() {
        return Keys.channel(redis.settings().namespace(), type.name());
    }

    private CompletableFuture<Reply> read(Request request, Layout assumed, int changesLeft) {
        return redis.call(request, keys, assumed).exceptionallyCompose(failure -> {
            if (changesLeft == 0 || !(Futures.unwrap(failure) instanceof StaleLayout)) {
                return CompletableFuture.failedFuture(failure);
            }
            return layout.read()
                    .thenCompose(stored -> stored.map(found -> read(request, found, changesLeft - 1))
                            .orElse(CompletableFuture.completedFuture(Reply.EMPTY)));
        });
    }

    private CompletableFuture<Reply> change(Request request, Set<Feature> features, Layout assumed, int changesLeft) {
        return redis.call(request, keys, assumed).exceptionallyCompose(failure -> {
            if (changesLeft == 0 || !(Futures.unwrap(failure) instanceof StaleLayout stale)) {
                return CompletableFuture.failedFuture(failure);
            }
            layout.close(assumed, stale.isMissing());
            return openAndChange(request, features, changesLeft - 1);
        });
    }

    private CompletableFuture<Reply> openAndChange(Request request, Set<Feature> features, int changesLeft) {
        return layout.open(features)
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(withOutcomeOf(request, failure)))
                .thenCompose(opened -> change(request, features, opened, changesLeft));
    }

    /** A failed opening writes no task, but an earlier send of the request may have. Then the outcome is unknown. */
    private static Throwable withOutcomeOf(Request request, Throwable failure) {
        Throwable cause = Futures.unwrap(failure);
        return request.isOutcomeUnknown()
                ? new StoreException(
                        "A send got no reply, so the outcome is unknown. The next one failed: " + cause.getMessage(),
                        true,
                        cause)
                : cause;
    }

    @Override
    public String toString() {
        return "partition " + index + " of type " + Checks.quote(type.name());
    }
}
