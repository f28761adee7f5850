package io.duetime.internal.batches;

import io.duetime.BatchCounts;
import io.duetime.BatchInfo;
import io.duetime.BatchState;
import io.duetime.FinalStepInfo;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.batches.Address;
import io.duetime.internal.store.batches.MemberCounts;
import io.duetime.internal.store.batches.Share;
import io.duetime.internal.store.batches.ShareStore;
import io.duetime.internal.store.batches.StepKind;
import io.duetime.internal.store.batches.StoredBatch;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Micros;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A batch's record, together with the shares that could be read. */
final class BatchView implements BatchInfo {
    private static final Logger log = LoggerFactory.getLogger(BatchView.class);

    private record Step(String type, String id, Optional<String> group, FinalStepInfo.State state)
            implements FinalStepInfo {}

    private final StoredBatch batch;
    private final Map<Address, Share> shares;
    private final SortedMap<String, MemberCounts> byType = new TreeMap<>();
    private final MemberCounts sum;

    private BatchView(StoredBatch batch, Map<Address, Share> shares) {
        this.batch = batch;
        this.shares = shares;
        batch.shares().forEach((address, lastKnown) -> {
            Share share = shares.get(address);
            MemberCounts counts = share == null ? lastKnown : share.counts();
            if (counts.total() > 0) {
                byType.merge(address.type(), counts, MemberCounts::plus);
            }
        });
        this.sum = byType.values().stream().reduce(MemberCounts.NONE, MemberCounts::plus);
    }

    /** Makes one call to each partition, side by side. One whose master is away hides no batch. */
    static List<BatchInfo> read(Store store, List<StoredBatch> batches) {
        Map<Address, List<StoredBatch>> byAddress = new HashMap<>();
        Map<Long, Map<Address, Share>> found = new HashMap<>();
        for (StoredBatch batch : batches) {
            found.put(batch.key(), new ConcurrentHashMap<>());
            batch.shares()
                    .keySet()
                    .forEach(address -> byAddress
                            .computeIfAbsent(address, unused -> new ArrayList<>())
                            .add(batch));
        }
        Function<StoredBatch, Map<Address, Share>> sharesOf = batch -> Objects.requireNonNull(found.get(batch.key()));
        Futures.await(Futures.forEach(
                List.copyOf(byAddress.entrySet()),
                own -> new ShareStore(store)
                        .read(own.getKey(), own.getValue())
                        .thenAccept(shares -> {
                            for (int i = 0; i < shares.size(); i++) {
                                sharesOf.apply(own.getValue().get(i)).put(own.getKey(), shares.get(i));
                            }
                        })
                        .exceptionally(failure -> {
                            log.debug("Could not read the counts of batches in {}", own.getKey(), failure);
                            return null;
                        })));
        return batches.stream()
                .<BatchInfo>map(batch -> new BatchView(batch, sharesOf.apply(batch)))
                .toList();
    }

    @Override
    public String id() {
        return batch.id();
    }

    @Override
    public BatchState state() {
        return batch.state();
    }

    @Override
    public long total() {
        return sum.total();
    }

    @Override
    public long completed() {
        return sum.completed();
    }

    @Override
    public long dead() {
        return sum.dead();
    }

    @Override
    public long cancelled() {
        return sum.cancelled();
    }

    @Override
    public Map<String, BatchCounts> byType() {
        return Collections.unmodifiableMap(byType);
    }

    @Override
    public boolean hasCurrentCounts() {
        return shares.size() == batch.shares().size();
    }

    @Override
    public Set<String> waitsForTypes() {
        Set<String> types = new TreeSet<>();
        byType.forEach((type, counts) -> {
            if (counts.unfinished() > 0) {
                types.add(type);
            }
        });
        Stream.concat(then().stream(), orElse().stream())
                .filter(step -> step.state() == FinalStepInfo.State.UNFINISHED)
                .forEach(step -> types.add(step.type()));
        return Collections.unmodifiableSet(types);
    }

    @Override
    public Instant createdAt() {
        return Micros.instant(batch.createdAt());
    }

    @Override
    public Optional<Instant> sealedAt() {
        return Micros.optionalInstant(batch.sealedAt());
    }

    @Override
    public Optional<Instant> deadline() {
        return Micros.optionalInstant(batch.isSealed() ? Micros.NONE : batch.deadline());
    }

    @Override
    public Optional<Instant> endedAt() {
        return Micros.optionalInstant(state().hasEnded() ? batch.endedAt() : Micros.NONE);
    }

    @Override
    public Optional<Instant> keptUntil() {
        return endedAt().map(end -> end.plus(Micros.duration(batch.keepFor())));
    }

    @Override
    public boolean awaitsReplays() {
        return batch.awaitsReplays() && cancelled() == 0;
    }

    @Override
    public Optional<FinalStepInfo> then() {
        return step(StepKind.THEN, awaitsReplays() || state() == BatchState.OPEN || state() == BatchState.RUNNING);
    }

    @Override
    public Optional<FinalStepInfo> orElse() {
        return step(StepKind.OR_ELSE, !state().hasEnded());
    }

    private Optional<FinalStepInfo> step(StepKind kind, boolean mayStillCome) {
        return Optional.ofNullable(batch.steps().get(kind)).map(step -> {
            Share share = shares.get(step.address());
            String letter = share == null || share.stateOf(kind).isEmpty() ? step.state() : share.stateOf(kind);
            FinalStepInfo.State state = switch (letter) {
                case "d", "u" -> FinalStepInfo.State.UNFINISHED;
                case "e" -> FinalStepInfo.State.ENDED;
                case "t" -> FinalStepInfo.State.ID_TAKEN;
                default -> mayStillCome ? FinalStepInfo.State.PENDING : FinalStepInfo.State.UNUSED;
            };
            return new Step(
                    step.address().type(), Grouped.nameOf(step.storedId()), Grouped.groupOf(step.storedId()), state);
        });
    }

    @Override
    public String toString() {
        return "BatchInfo[id=" + id() + ", state=" + state() + ", total=" + total() + ", completed=" + completed()
                + ", dead=" + dead() + ", cancelled=" + cancelled() + ", unfinished=" + unfinished() + "]";
    }
}
