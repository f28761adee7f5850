package io.duetime.internal.store.batches;

import io.duetime.Page;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.paging.Slice;
import io.duetime.internal.store.records.BatchTag;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.Layout;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.transport.Keys;
import io.duetime.internal.store.transport.Redis;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Unique;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The records of a namespace's batches, which lie on one master. Their members are counted in a {@link ShareStore}. */
public final class BatchStore {
    public static final int MAX_SHARES = 1024;

    private static final Script OPEN = Script.write("batches/open-batch");
    private static final Script ADMIT = Script.write("batches/admit-members");
    private static final Script SEAL = Script.write("batches/seal-batch");
    private static final Script CANCEL = Script.write("batches/cancel-batch");
    private static final Script CONCLUDE = Script.write("batches/conclude-review");
    private static final Script LOAD = Script.harmless("batches/load-batch");
    private static final Script LIST = Script.harmless("batches/list-batches");
    private static final Script TAKE_AGENDA = Script.harmless("batches/take-agenda");

    /** What a batch is created with. */
    public record Terms(
            Duration submitWithin, Duration keepFor, boolean thenAfterReplays, Map<StepKind, Member> steps) {}

    /** The batch that has the id, and whether reviews are long overdue. */
    public record Opened(StoredBatch batch, boolean isAgendaNeglected) {}

    /** Sums up the members without ids in a submit's chunk. Only chunks that have such members are numbered. */
    public record Fingerprint(int chunk, byte[] hash) {}

    /** The answer of {@code admit-members.lua}. */
    public record Admission(Verdict verdict, long ticket) {}

    /** A final step that is due, with the arguments of {@code schedule.lua}. */
    public record DueStep(StepKind kind, byte[] options, byte[] body) {}

    /** The batch after a review, unless it is gone. */
    public record Conclusion(Optional<StoredBatch> batch, List<DueStep> dueSteps) {}

    /** The batches to review now, and the microseconds until the next one, or {@link Micros#NONE}. */
    public record Agenda(List<Long> keys, long nextIn) {}

    private final Redis redis;
    private final Keys keys;

    public BatchStore(Redis redis) {
        this.redis = redis;
        this.keys = Keys.ofBatches(redis.settings().namespace());
    }

    /** Creates a batch with this key, unless the id is in use. */
    public CompletableFuture<Opened> open(String id, long key, Terms terms) {
        List<byte[]> arguments = new ArrayList<>(List.of(
                Bytes.of(id),
                StoredBatch.bytesOf(key),
                Bytes.of(Micros.of(terms.submitWithin())),
                Bytes.of(Micros.of(terms.keepFor())),
                flag(terms.thenAfterReplays())));
        byte[] tag = new BatchTag(key, false, id).encode();
        terms.steps()
                .forEach((kind, step) -> Collections.addAll(
                        arguments,
                        kind.letter(),
                        Bytes.of(Address.of(step.partition()).encode()),
                        Bytes.of(step.features().stream()
                                .map(feature -> String.valueOf(feature.mark()))
                                .collect(Collectors.joining())),
                        Bytes.of(step.storedId()),
                        step.options(Bytes.EMPTY),
                        Body.withField(step.body(), tag)));
        return call(OPEN, arguments)
                .thenApply(reply -> new Opened(StoredBatch.read(reply.nested(1)).orElseThrow(), reply.number(0) == 1));
    }

    public CompletableFuture<Admission> admit(
            long key, boolean isSubmit, @Nullable Fingerprint fingerprint, Collection<Partition> partitions) {
        List<byte[]> arguments = new ArrayList<>(List.of(
                StoredBatch.bytesOf(key),
                Bytes.of(isSubmit ? "submit" : "member"),
                Bytes.of(MAX_SHARES),
                fingerprint == null ? Bytes.EMPTY : Bytes.of(fingerprint.chunk()),
                fingerprint == null ? Bytes.EMPTY : fingerprint.hash()));
        partitions.forEach(one -> arguments.add(Bytes.of(Address.of(one).encode())));
        return call(ADMIT, arguments)
                .thenApply(
                        reply -> new Admission(Verdict.of(reply.bytes(0)[0]), reply.size() > 1 ? reply.number(1) : 0));
    }

    public CompletableFuture<Verdict> seal(long key, int fingerprints, Map<Partition, Long> added) {
        List<byte[]> arguments = new ArrayList<>(List.of(StoredBatch.bytesOf(key), Bytes.of(fingerprints)));
        added.forEach((partition, count) ->
                Collections.addAll(arguments, Bytes.of(Address.of(partition).encode()), Bytes.of(count)));
        return call(SEAL, arguments).thenApply(reply -> Verdict.of(reply.bytes(0)[0]));
    }

    /** Returns the batch's key, if this call cancelled it. */
    public CompletableFuture<Optional<Long>> cancel(String id) {
        return call(CANCEL, List.of(Bytes.of(id), Bytes.of(Unique.id())))
                .thenApply(
                        reply -> reply.isEmpty() ? Optional.empty() : Optional.of(StoredBatch.keyOf(reply.bytes(0))));
    }

    public CompletableFuture<Optional<StoredBatch>> load(long key) {
        return call(LOAD, List.of(Bytes.of("key"), StoredBatch.bytesOf(key))).thenApply(StoredBatch::read);
    }

    public CompletableFuture<Optional<StoredBatch>> find(String id) {
        return call(LOAD, List.of(Bytes.of("id"), Bytes.of(id))).thenApply(StoredBatch::read);
    }

    /** Reports what a review found in all shares of the batch as it had loaded it. */
    public CompletableFuture<Conclusion> conclude(StoredBatch batch, boolean isNeedMet, List<Share> shares) {
        List<byte[]> arguments = new ArrayList<>(List.of(
                StoredBatch.bytesOf(batch.key()), Bytes.of(batch.ticket()), Bytes.of(batch.need()), flag(isNeedMet)));
        for (Share share : shares) {
            Collections.addAll(
                    arguments,
                    Bytes.of(share.address().encode()),
                    share.counts().encode(),
                    Bytes.of(share.then()),
                    Bytes.of(share.orElse()));
        }
        return call(CONCLUDE, arguments)
                .thenApply(reply -> new Conclusion(
                        StoredBatch.read(reply.nested(0)),
                        reply.nestedFrom(1).stream()
                                .map(step -> new DueStep(StepKind.ofLetter(step.text(0)), step.bytes(1), step.bytes(2)))
                                .toList()));
    }

    public CompletableFuture<Agenda> takeAgenda() {
        return call(TAKE_AGENDA, List.of()).thenApply(reply -> new Agenda(keysFrom(reply, 1), reply.number(0)));
    }

    public CompletableFuture<Page<StoredBatch>> list(boolean onlyUnfinished, @Nullable String cursor, int limit) {
        if (cursor != null && !cursor.matches("\\p{XDigit}{32}")) {
            throw new IllegalArgumentException("cursor " + Checks.quote(cursor) + " is not from a page of batches");
        }
        byte[] after = cursor == null ? Bytes.EMPTY : HexFormat.of().parseHex(cursor);
        return call(LIST, List.of(Bytes.of(onlyUnfinished ? "unfinished" : "all"), after, Bytes.of(limit)))
                .thenApply(reply -> new Slice<>(
                        reply.nestedFrom(1).stream()
                                .flatMap(batch -> StoredBatch.read(batch).stream())
                                .toList(),
                        Optional.of(HexFormat.of().formatHex(reply.bytes(0))).filter(next -> !next.isEmpty())));
    }

    static List<Long> keysFrom(Reply reply, int first) {
        return IntStream.range(first, reply.size())
                .mapToObj(at -> StoredBatch.keyOf(reply.bytes(at)))
                .toList();
    }

    private static byte[] flag(boolean value) {
        return value ? Bytes.of(1) : Bytes.EMPTY;
    }

    private CompletableFuture<Reply> call(Script script, List<byte[]> arguments) {
        return redis.call(redis.request(script, arguments), keys, Layout.NONE);
    }
}
