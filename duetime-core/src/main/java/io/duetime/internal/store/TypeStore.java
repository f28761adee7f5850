package io.duetime.internal.store;

import io.duetime.GroupOrder;
import io.duetime.LayoutException;
import io.duetime.TaskType;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.records.Layout;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Futures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One type name in Redis. Finds its partitions, by the count that the caller sets or else by the stored one, and
 * spreads writes over them. All of an instance's users of the name share it, so their writes keep their order.
 */
public final class TypeStore {
    private final Store store;
    private final String name;
    private final PendingWrites pendingWrites;
    private final Map<Integer, List<Partition>> byCount = new ConcurrentHashMap<>();
    private final Queue<CompletableFuture<List<Partition>>> waitingForCount = new ArrayDeque<>();
    private volatile Retention retention = Retention.NONE;
    private volatile int countIfNew;
    private volatile @Nullable List<Partition> stored;

    TypeStore(Store store, String name) {
        this.store = store;
        this.name = name;
        this.pendingWrites = new PendingWrites(store.redis());
    }

    public String name() {
        return name;
    }

    public Store store() {
        return store;
    }

    public PendingWrites pendingWrites() {
        return pendingWrites;
    }

    /** Returns the highest format in which this instance has seen the type, or zero if it has not seen it. */
    public int format() {
        List<Partition> known = stored;
        return known == null
                ? 0
                : known.stream()
                        .mapToInt(one -> one.layout().lastSeen().format())
                        .max()
                        .orElseThrow();
    }

    /** Tells whether this instance has seen a partition use the feature. It makes no call. */
    public boolean isKnownToUse(Feature feature) {
        List<Partition> known = stored;
        return known != null && known.stream().anyMatch(one -> one.isKnownToUse(feature));
    }

    /** Returns the partitions once Redis has confirmed that the type meets these needs. Creates a type that is new. */
    public CompletableFuture<List<Partition>> open(Needs needs) {
        return creating(needs, all -> all.get(0).layout().open(needs.features()).thenApply(layout -> all));
    }

    /** Returns the groups with which the type is stored. They never change, so only a type without them is asked again. */
    public CompletableFuture<Optional<GroupOrder>> groups() {
        PartitionLayout first =
                Objects.requireNonNullElse(stored, partitions(1)).get(0).layout();
        Optional<GroupOrder> known = first.lastSeen().groups();
        return known.isPresent()
                ? CompletableFuture.completedFuture(known)
                : first.readAnyCount().thenApply(layout -> layout.flatMap(Layout::groups));
    }

    /** Raises the type to the latest format, whoever uses it. */
    public CompletableFuture<?> upgrade() {
        return creating(Needs.NONE, all -> all.get(0).layout().upgrade().thenApply(done -> all));
    }

    /** Sends each item to its partition, and returns their verdicts in order. Creates a type that is new. */
    public CompletableFuture<byte[]> write(Needs needs, Script script, List<Item> items) {
        long deadline = store.redis().deadline();
        return creating(needs, partitions -> spread(partitions, needs, script.by(needs.actor()), items, deadline));
    }

    /** Like {@link #write}, but for a type that was never used it answers {@link Verdict#NOT_FOUND}. */
    public CompletableFuture<byte[]> writeIfUsed(Needs needs, Script script, List<Item> items) {
        long deadline = store.redis().deadline();
        return existing(needs, partitions -> spread(partitions, needs, script.by(needs.actor()), items, deadline));
    }

    public CompletableFuture<Verdict> writeIfUsed(Needs needs, Script script, Item item) {
        return writeIfUsed(needs, script, List.of(item)).thenApply(verdicts -> Verdict.of(verdicts[0]));
    }

    /** Reads from the partition of this routing key. A type that was never used gives an empty reply. */
    public CompletableFuture<Reply> read(Needs needs, Script script, String routingKey, List<byte[]> arguments) {
        return existing(
                needs,
                partitions -> partitions.isEmpty()
                        ? CompletableFuture.completedFuture(Reply.EMPTY)
                        : Partition.of(partitions, routingKey).read(script, arguments));
    }

    public CompletableFuture<List<Reply>> readAll(Needs needs, Script script, List<byte[]> arguments) {
        return existing(needs, partitions -> Futures.forEach(partitions, one -> one.read(script, arguments)));
    }

    /** Runs an action on the partitions, creating the type if it is new. Actions begin in the order of their calls. */
    public <R> CompletableFuture<R> creating(Needs needs, Function<List<Partition>, CompletableFuture<R>> action) {
        return withPartitions(needs, action, () -> onceCountIsKnown(needs, action));
    }

    /** Runs an action on the partitions, of which a type that was never used may have none. */
    public <R> CompletableFuture<R> existing(Needs needs, Function<List<Partition>, CompletableFuture<R>> action) {
        return withPartitions(
                needs,
                action,
                () -> isAskingForCount()
                        ? onceCountIsKnown(needs, action)
                        : partitions(1)
                                .get(0)
                                .layout()
                                .readAnyCount()
                                .thenCompose(layout -> action.apply(layout.map(found -> adopt(found.partitions()))
                                        .orElse(List.of()))));
    }

    Retention retention() {
        return retention;
    }

    synchronized void setRetention(TaskType<?> type) {
        retention = retention.with(type);
    }

    /** Suggests how many partitions a new type gets if its caller sets no count. The first suggestion wins. */
    synchronized void suggestCount(int count) {
        countIfNew = countIfNew == 0 ? count : countIfNew;
    }

    /** Called when Redis has accepted these partitions. */
    synchronized void confirm(List<Partition> partitions) {
        if (stored == null) {
            adopt(partitions.size());
        }
    }

    /** Called when Redis has another count than these partitions, as it may after losing its data. */
    synchronized void forget(List<Partition> stale) {
        if (stale.equals(stored)) {
            stored = null;
        }
    }

    private <R> CompletableFuture<R> withPartitions(
            Needs needs,
            Function<List<Partition>, CompletableFuture<R>> action,
            Supplier<CompletableFuture<R>> ifCountIsUnknown) {
        if (needs.partitions().isPresent()) {
            List<Partition> own = partitions(needs.partitions().getAsInt());
            // Earlier calls may still be waiting for the stored count, and this one must not overtake them.
            return stored == null && isAskingForCount()
                    ? onceCountIsKnown(needs, ignored -> action.apply(own))
                    : action.apply(own);
        }
        Supplier<CompletableFuture<R>> attempt = () -> {
            List<Partition> known = stored;
            return known != null ? action.apply(known) : ifCountIsUnknown.get();
        };
        // If the type was made anew with another count, the first attempt finds that out.
        return attempt.get()
                .exceptionallyCompose(failure -> Futures.unwrap(failure) instanceof LayoutException
                        ? attempt.get()
                        : CompletableFuture.failedFuture(failure));
    }

    private synchronized boolean isAskingForCount() {
        return !waitingForCount.isEmpty();
    }

    private <R> CompletableFuture<R> onceCountIsKnown(
            Needs needs, Function<List<Partition>, CompletableFuture<R>> action) {
        CompletableFuture<List<Partition>> found = new CompletableFuture<>();
        CompletableFuture<R> result = found.thenCompose(action);
        // The question is prepared before we wait, so that an Error cannot leave waiters for whom nobody asks.
        CompletableFuture<Set<Feature>> question = new CompletableFuture<>();
        Futures.onDone(
                question.thenCompose(wanted -> partitions(Math.max(1, countIfNew))
                                .get(0)
                                .layout()
                                .createAnyCount(wanted))
                        .thenApply(layout -> adopt(layout.partitions())),
                partitions -> {},
                failure -> takeWaiting().forEach(waiter -> waiter.completeExceptionally(failure)));
        Set<Feature> features = needs.features();
        List<Partition> known;
        boolean isFirst;
        synchronized (this) {
            known = stored;
            isFirst = known == null && waitingForCount.isEmpty();
            if (known == null) {
                waitingForCount.add(found);
            }
        }
        if (known != null) {
            found.complete(known);
        } else if (isFirst) {
            question.complete(features);
        }
        return result;
    }

    /** Starts the waiting actions before any later caller can see the partitions. */
    private synchronized List<Partition> adopt(int count) {
        List<Partition> partitions = stored != null ? stored : partitions(count);
        // A waiter leaves the queue only once it is complete, so an Error loses none.
        for (var waiter = waitingForCount.peek(); waiter != null; waiter = waitingForCount.peek()) {
            waiter.complete(partitions);
            var unused = waitingForCount.poll();
        }
        stored = partitions;
        return partitions;
    }

    private synchronized List<CompletableFuture<List<Partition>>> takeWaiting() {
        List<CompletableFuture<List<Partition>>> taken = List.copyOf(waitingForCount);
        waitingForCount.clear();
        return taken;
    }

    private List<Partition> partitions(int count) {
        return byCount.computeIfAbsent(count, unused -> {
            List<Partition> partitions = new ArrayList<>();
            for (int index = 0; index < count; index++) {
                partitions.add(new Partition(this, partitions, index, count));
            }
            return partitions;
        });
    }

    private static CompletableFuture<byte[]> spread(
            List<Partition> partitions, Needs needs, Script script, List<Item> items, long deadline) {
        if (!items.isEmpty() && (partitions.size() == 1 || (items.size() == 1 && !partitions.isEmpty()))) {
            return Partition.of(partitions, items.get(0).routingKey())
                    .lane()
                    .submit(script, items, needs.features(), deadline);
        }
        byte[] verdicts = new byte[items.size()];
        Arrays.fill(verdicts, Verdict.NOT_FOUND.letter());
        Map<Partition, List<Integer>> positions = IntStream.range(0, partitions.isEmpty() ? 0 : items.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        position -> Partition.of(partitions, items.get(position).routingKey())));
        List<CompletableFuture<Void>> parts = new ArrayList<>();
        positions.forEach((partition, own) -> parts.add(partition
                .lane()
                .submit(script, own.stream().map(items::get).toList(), needs.features(), deadline)
                .thenAccept(part -> {
                    for (int i = 0; i < part.length; i++) {
                        verdicts[own.get(i)] = part[i];
                    }
                })));
        return WriteLane.together(parts).thenApply(done -> verdicts);
    }
}
