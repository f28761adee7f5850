package io.duetime.internal.store;

import io.duetime.LayoutException;
import io.duetime.internal.check.Checks;
import io.duetime.internal.support.Futures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One partition of a type. Opens it before its first change, and again if Redis loses it. */
public final class Partition {
    private static final Logger log = LoggerFactory.getLogger(Partition.class);
    private static final Duration REGISTRY_WAIT = Duration.ofSeconds(1);

    private final TypeStore type;
    private final List<Partition> siblings;
    private final int index;
    private final int count;
    private final byte[] ownLayout;
    private final Redis redis;
    private final Keys keys;
    private final WriteLane lane;
    private @Nullable CompletableFuture<?> opening;
    private volatile boolean isOpen;

    Partition(TypeStore type, List<Partition> siblings, int index, int count) {
        this.type = type;
        this.siblings = siblings;
        this.index = index;
        this.count = count;
        this.ownLayout = Layout.of(count);
        this.redis = type.store().redis();
        this.keys = Keys.ofPartition(redis.settings().namespace(), type.name(), index, count);
        this.lane = new WriteLane(this, redis);
    }

    static Partition of(List<Partition> partitions, String routingKey) {
        return partitions.get(Routing.bucket(routingKey, partitions.size()));
    }

    int index() {
        return index;
    }

    int count() {
        return count;
    }

    String typeName() {
        return type.name();
    }

    WriteLane lane() {
        return lane;
    }

    Redis redis() {
        return redis;
    }

    String address() {
        return Keys.address(type.name(), index);
    }

    String channel() {
        return Keys.channel(redis.settings().namespace(), type.name());
    }

    CompletableFuture<Long> time() {
        return call(Script.READ_TIME, List.of()).thenApply(reply -> reply.number(0));
    }

    /** Creates nothing: a partition that does not exist gives an empty reply. */
    CompletableFuture<Reply> read(Script script, List<byte[]> arguments) {
        return onLayoutFault(
                call(script, arguments),
                () -> siblings.get(0).storedLayout().thenApply(layout -> {
                    if (!layout.isEmpty()) {
                        check(layout);
                    }
                    return Reply.EMPTY;
                }));
    }

    Request request(Script script, byte[] caller, List<byte[]> arguments, long deadline, Duration patience) {
        return new Request(script, keys, redis.envelop(ownLayout, caller, arguments), deadline, patience);
    }

    CompletableFuture<Reply> change(Request request) {
        CompletableFuture<Reply> reply = isOpen ? redis.call(request) : open().thenCompose(done -> redis.call(request));
        return onLayoutFault(reply, () -> reopen().thenCompose(done -> redis.call(request)));
    }

    CompletableFuture<String> storedLayout() {
        return call(Script.OPEN, List.of(Bytes.of("read"))).thenApply(reply -> reply.text(0));
    }

    /** Returns the layout, which is an earlier client's if there was one. */
    CompletableFuture<String> createLayout() {
        return storeSettings("create");
    }

    synchronized CompletableFuture<?> open() {
        if (opening == null || opening.isCompletedExceptionally()) {
            opening = openLayout()
                    .thenAccept(this::check)
                    .thenCompose(done -> announce())
                    .thenRun(() -> isOpen = true);
        }
        return opening;
    }

    private synchronized CompletableFuture<?> reopen() {
        if (isOpen) {
            log.warn(
                    "Redis has lost or changed {}, as after a flush, an eviction or a restart without persistence."
                            + " Tasks that were stored there are gone",
                    this);
            isOpen = false;
            opening = null;
        }
        return open();
    }

    /** Only partition 0 can tell a wrong count from a new partition, but one that exists does not depend on it. */
    private CompletableFuture<String> openLayout() {
        if (index == 0) {
            return createLayout();
        }
        return storeSettings("read")
                .thenCompose(layout -> !layout.isEmpty()
                        ? CompletableFuture.completedFuture(layout)
                        : siblings.get(0).createLayout().thenAccept(this::check).thenCompose(done -> createLayout()));
    }

    private CompletableFuture<String> storeSettings(String mode) {
        // The application's NameMapper may have renamed the channel.
        String mappedChannel = redis.topic(channel()).getChannelNames().get(0);
        List<byte[]> arguments = Stream.of(mode, "channel", mappedChannel, "address", address())
                .map(Bytes::of)
                .collect(Collectors.toCollection(ArrayList::new));
        type.settings()
                .retention()
                .forEach((field, value) -> Collections.addAll(arguments, Bytes.of(field), Bytes.of(value)));
        return call(Script.OPEN, arguments).thenApply(reply -> reply.text(0));
    }

    /** The registry may lie on another master, which must not hold up this one. */
    private CompletableFuture<Void> announce() {
        return CompletableFuture.allOf(
                        type.store().registry().addType(type.name()),
                        type.store().serverCheck().inspect(keys))
                .exceptionally(failure -> null)
                .completeOnTimeout(null, REGISTRY_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void check(String layout) {
        try {
            Layout.check(type.name(), layout, count);
        } catch (LayoutException e) {
            type.forget(siblings);
            throw e;
        }
    }

    private CompletableFuture<Reply> call(Script script, List<byte[]> arguments) {
        return redis.call(script, keys, redis.envelop(ownLayout, Bytes.EMPTY, arguments));
    }

    private static CompletableFuture<Reply> onLayoutFault(
            CompletableFuture<Reply> reply, Supplier<CompletableFuture<Reply>> remedy) {
        return reply.exceptionallyCompose(failure -> Futures.unwrap(failure) instanceof LayoutFault
                ? remedy.get()
                : CompletableFuture.failedFuture(failure));
    }

    @Override
    public String toString() {
        return "partition " + index + " of type " + Checks.quote(type.name());
    }
}
