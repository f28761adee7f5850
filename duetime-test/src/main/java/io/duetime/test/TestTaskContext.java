package io.duetime.test;

import io.duetime.BatchBuilder;
import io.duetime.BatchInfo;
import io.duetime.BatchResult;
import io.duetime.Duetime;
import io.duetime.LeaseLostException;
import io.duetime.PayloadCodec;
import io.duetime.RunRecord;
import io.duetime.Shard;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskType;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.helpers.MessageFormatter;

/**
 * A {@link TaskContext} for calling a handler directly, with no Redis. Mutable: the setters return this context, and
 * finished steps are remembered, so that a second call with it acts as a retry.
 */
public final class TestTaskContext implements TaskContext {
    private record Steps(long done, long total) implements RunRecord.Progress {}

    private final String type;
    private final String id;
    private final String idempotencyKey = UUID.randomUUID().toString();
    private final Map<String, String> headers = new ConcurrentHashMap<>();
    private final Map<String, byte[]> steps = Collections.synchronizedMap(new LinkedHashMap<>());
    private final List<Map.Entry<String, Task<?>>> followUps = new CopyOnWriteArrayList<>();
    private PayloadCodec codec = PayloadCodec.json();
    private int attempt = 1;
    private boolean lastAttempt;
    private Instant dueAt = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private Duration lateness = Duration.ZERO;
    private @Nullable String scheduleName;
    private @Nullable String group;
    private int priority;
    private Shard shard = Shard.of(0, 1);
    private final List<String> logLines = new CopyOnWriteArrayList<>();
    private volatile @Nullable Object result;
    private volatile RunRecord.@Nullable Progress progress;
    private @Nullable TestBatch batch;
    private @Nullable Duetime duetime;
    private volatile boolean cancelled;
    private volatile boolean lost;

    private TestTaskContext(String type, String id) {
        this.type = Objects.requireNonNull(type, "type");
        this.id = Objects.requireNonNull(id, "id");
    }

    /** Returns the context of a first attempt that is due now and on time. */
    public static TestTaskContext of(String type, String id) {
        return new TestTaskContext(type, id);
    }

    @Override
    public String type() {
        return type;
    }

    @Override
    public String id() {
        return id;
    }

    public TestTaskContext group(String value) {
        group = Objects.requireNonNull(value, "group");
        return this;
    }

    @Override
    public Optional<String> group() {
        return Optional.ofNullable(group);
    }

    public TestTaskContext priority(int value) {
        priority = value;
        return this;
    }

    @Override
    public int priority() {
        return priority;
    }

    /** Makes the task a member of this batch. What it adds is only remembered: see {@link #addedToBatch}. */
    public TestTaskContext inBatch(String batchId) {
        batch = new TestBatch(Objects.requireNonNull(batchId, "batchId"));
        return this;
    }

    /** Sets the instance on which {@link #batch} submits and {@link #currentBatch} reads. */
    public TestTaskContext duetime(Duetime value) {
        duetime = Objects.requireNonNull(value, "duetime");
        return this;
    }

    @Override
    public BatchBuilder batch(String name) {
        return requireDuetime().batch(name + "-" + idempotencyKey);
    }

    @Override
    public Optional<String> batchId() {
        return Optional.ofNullable(batch).map(TestBatch::id);
    }

    @Override
    public Optional<BatchInfo> currentBatch() {
        return batchId().flatMap(batchId -> requireDuetime().batches().find(batchId));
    }

    @Override
    public <T> BatchResult addToBatch(TaskType<T> memberType, Iterable<? extends Task<? extends T>> members) {
        if (batch == null) {
            throw new IllegalStateException("the task is no member of a batch: call inBatch on this context");
        }
        return batch.add(memberType, members);
    }

    /** Returns the members of a type that the handler has added, in order. */
    public <T> List<Task<T>> addedToBatch(TaskType<T> memberType) {
        return batch == null ? List.of() : batch.added(memberType);
    }

    private Duetime requireDuetime() {
        if (duetime == null) {
            throw new IllegalStateException(
                    "batches lie in Redis: pass the test's instance to duetime on this context");
        }
        return duetime;
    }

    /** Sets the attempt, from 1. The fencing token grows with it. */
    public TestTaskContext attempt(int value) {
        if (value < 1) {
            throw new IllegalArgumentException("attempt must be at least 1, but is " + value);
        }
        attempt = value;
        return this;
    }

    @Override
    public int attempt() {
        return attempt;
    }

    public TestTaskContext lastAttempt(boolean value) {
        lastAttempt = value;
        return this;
    }

    @Override
    public boolean isLastAttempt() {
        return lastAttempt;
    }

    public TestTaskContext dueAt(Instant value) {
        dueAt = Objects.requireNonNull(value, "dueAt");
        return this;
    }

    @Override
    public Instant dueAt() {
        return dueAt;
    }

    @Override
    public Instant startedAt() {
        return dueAt.plus(lateness);
    }

    public TestTaskContext lateness(Duration value) {
        lateness = Objects.requireNonNull(value, "lateness");
        return this;
    }

    @Override
    public Duration lateness() {
        return lateness;
    }

    public TestTaskContext scheduleName(String value) {
        scheduleName = Objects.requireNonNull(value, "scheduleName");
        return this;
    }

    @Override
    public Optional<String> scheduleName() {
        return Optional.ofNullable(scheduleName);
    }

    public TestTaskContext shard(int index, int count) {
        shard = Shard.of(index, count);
        return this;
    }

    @Override
    public Shard shard() {
        return shard;
    }

    /** Sets the codec of step results, for classes that need the application's mapper. Default: {@link PayloadCodec#json()}. */
    public TestTaskContext codec(PayloadCodec value) {
        codec = Objects.requireNonNull(value, "codec");
        return this;
    }

    public TestTaskContext header(String key, String value) {
        headers.put(key, value);
        return this;
    }

    @Override
    public Map<String, String> headers() {
        return Map.copyOf(headers);
    }

    @Override
    public String idempotencyKey() {
        return idempotencyKey;
    }

    @Override
    public long fencingToken() {
        return attempt;
    }

    /** Marks the run as cancelled. May be called while the handler runs; it interrupts nothing. */
    public TestTaskContext cancel() {
        cancelled = true;
        return this;
    }

    @Override
    public boolean isCancelled() {
        return cancelled;
    }

    /** Marks the lease as lost, so that {@link #once} throws. May be called while the handler runs. */
    public TestTaskContext loseLease() {
        lost = true;
        return this;
    }

    @Override
    public boolean isLost() {
        return lost;
    }

    /** Returns the names of the finished steps, in order. */
    public List<String> finishedSteps() {
        return List.copyOf(steps.keySet());
    }

    @Override
    public void once(String name, Step step) throws Exception {
        once(name, Boolean.class, () -> {
            step.run();
            return true;
        });
    }

    @Override
    public <R> R once(String name, Class<R> resultType, Callable<R> step) throws Exception {
        byte[] recorded = steps.get(name);
        if (recorded == null) {
            requireLease(name);
            recorded = codec.encode(step.call(), resultType);
            requireLease(name);
            steps.put(name, recorded);
        }
        // As in a real run, the first caller too gets what was stored.
        @SuppressWarnings("unchecked") // Class.cast would refuse the box of a primitive type.
        R decoded = (R) codec.decode(recorded, resultType);
        return decoded;
    }

    @Override
    public void result(@Nullable Object value) {
        result = value;
    }

    /** Returns what the handler last set as its result. */
    public Optional<Object> result() {
        return Optional.ofNullable(result);
    }

    @Override
    public void log(String format, @Nullable Object... arguments) {
        logLines.add(MessageFormatter.basicArrayFormat(format, arguments));
    }

    /** Returns all lines that the handler has logged, with none cut. */
    public List<String> logLines() {
        return List.copyOf(logLines);
    }

    @Override
    public void progress(long done, long total) {
        progress = new Steps(done, total);
    }

    /** Returns what the handler last said of its progress. */
    public Optional<RunRecord.Progress> progress() {
        return Optional.ofNullable(progress);
    }

    @Override
    public <T> void followWith(TaskType<T> next, Task<? extends T> task) {
        followUps.add(Map.entry(next.name(), task));
    }

    /** Returns the follow-ups of this type that were asked for, in order, also by calls of the handler that then threw. */
    @SuppressWarnings("unchecked") // followWith took only tasks of this type.
    public <T> List<Task<T>> followUps(TaskType<T> of) {
        return followUps.stream()
                .filter(one -> one.getKey().equals(of.name()))
                .map(one -> (Task<T>) one.getValue())
                .toList();
    }

    private void requireLease(String step) {
        if (lost) {
            throw new LeaseLostException("step " + step + " of " + type + " task " + id + ": the lease is lost");
        }
    }
}
