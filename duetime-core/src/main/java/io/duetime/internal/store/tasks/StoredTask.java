package io.duetime.internal.store.tasks;

import io.duetime.DeadReason;
import io.duetime.GroupBlock;
import io.duetime.Shard;
import io.duetime.TaskInfo;
import io.duetime.TaskState;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.records.BatchTag;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.records.Routing;
import io.duetime.internal.store.records.Sharding;
import io.duetime.internal.store.records.State;
import io.duetime.internal.store.records.StepLog;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Micros;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A task as {@code find.lua} or {@code find-dead.lua} read it. Absent times are {@link Micros#NONE}. */
record StoredTask(
        String namespace,
        String type,
        String storedId,
        TaskState state,
        State record,
        Body body,
        Optional<String> batchId,
        long readyAt,
        long leaseEnd,
        long endAt,
        String error,
        long successorAt,
        byte[] steps,
        Optional<GroupBlock> blockedBy,
        @Nullable Death death)
        implements TaskInfo {

    record Death(String key, DeadReason reason) {}

    static Optional<TaskInfo> live(TypeStore type, String id, Reply found) {
        if (found.isEmpty() || !found.text(0).equals("live")) {
            return Optional.empty();
        }
        long readyAt = found.number(3);
        State record = Objects.requireNonNullElse(State.decode(found.bytes(1)), State.fresh(Math.max(0, readyAt)));
        TaskState state =
                readyAt >= 0 ? TaskState.WAITING : found.number(4) >= 0 ? TaskState.COMPLETED : TaskState.RUNNING;
        byte[] successor = found.bytes(6);
        long successorAt = successor.length == Double.BYTES ? Bytes.takeTime(ByteBuffer.wrap(successor)) : Micros.NONE;
        Body body = Body.decodeOrRaw(found.bytes(2));
        return Optional.of(new StoredTask(
                type.store().settings().namespace(),
                type.name(),
                id,
                state,
                record,
                body,
                BatchTag.of(found.bytes(2)).map(BatchTag::id),
                readyAt,
                found.number(9),
                found.number(4),
                found.text(5),
                successorAt,
                found.bytes(7),
                found.optionalText(8).map(GroupBlock::valueOf),
                null));
    }

    static Optional<TaskInfo> dead(TypeStore type, String key, Reply found) {
        long diedAt = found.number(0);
        if (diedAt < 0) {
            return Optional.empty();
        }
        DeadReason reason = DeadReason.UNREADABLE;
        State record = null;
        String error;
        byte[] steps = Bytes.EMPTY;
        try {
            ByteBuffer stored = ByteBuffer.wrap(found.bytes(1));
            stored.get();
            reason = Verdict.deadReason(stored.get());
            record = State.decode(Bytes.take(stored, stored.getInt()));
            error = Bytes.text(Bytes.take(stored, stored.getInt()));
            steps = Bytes.take(stored, stored.getInt());
        } catch (BufferUnderflowException e) {
            error = "The dead task's record is damaged";
        }
        return Optional.of(new StoredTask(
                type.store().settings().namespace(),
                type.name(),
                DeadStore.idOf(key),
                TaskState.DEAD,
                record != null ? record : State.fresh(diedAt),
                Body.decodeOrRaw(found.bytes(2)),
                BatchTag.of(found.bytes(2)).map(BatchTag::id),
                Micros.NONE,
                Micros.NONE,
                diedAt,
                error,
                Micros.NONE,
                steps,
                Optional.empty(),
                new Death(key, reason)));
    }

    @Override
    public String id() {
        return Grouped.nameOf(storedId);
    }

    @Override
    public Optional<String> group() {
        return Grouped.groupOfTask(storedId);
    }

    @Override
    public int priority() {
        return body.priority();
    }

    @Override
    public String version() {
        return Body.versionOf(body.incarnation());
    }

    @Override
    public String idempotencyKey() {
        return Body.idempotencyKeyOf(namespace, type, storedId, body.incarnation());
    }

    @Override
    public Set<String> finishedSteps() {
        return Collections.unmodifiableSet(StepLog.decode(steps).keySet());
    }

    @Override
    public Instant dueAt() {
        return Micros.instant(record.due());
    }

    @Override
    public Optional<Instant> nextRunAt() {
        return Micros.optionalInstant(readyAt);
    }

    @Override
    public Optional<Instant> startedAt() {
        return Micros.optionalInstant(record.token() == 0 ? Micros.NONE : record.started());
    }

    @Override
    public Optional<Instant> endedAt() {
        return Micros.optionalInstant(endAt);
    }

    @Override
    public Optional<Instant> expiresAt() {
        return Micros.optionalInstant(body.expiresAt());
    }

    @Override
    public int attempts() {
        return record.failures() + (state == TaskState.RUNNING || state == TaskState.COMPLETED ? 1 : 0);
    }

    @Override
    public int lostWorkers() {
        return record.losses();
    }

    @Override
    public Optional<String> lastError() {
        return error.isEmpty() ? Optional.empty() : Optional.of(error);
    }

    @Override
    public Optional<String> owner() {
        return state == TaskState.RUNNING ? Optional.of(Bytes.text(record.owner())) : Optional.empty();
    }

    @Override
    public Optional<Instant> leaseEndsAt() {
        return Micros.optionalInstant(leaseEnd);
    }

    @Override
    public boolean isCancelled() {
        return state == TaskState.RUNNING && record.isCancelled();
    }

    @Override
    public Optional<Instant> successorDueAt() {
        return Micros.optionalInstant(successorAt);
    }

    @Override
    public Optional<String> scheduleName() {
        return Routing.scheduleOf(storedId).map(Grouped::nameOf);
    }

    @Override
    public Optional<Shard> shard() {
        return Sharding.shardOf(storedId);
    }

    @Override
    public Map<String, String> headers() {
        return body.headers();
    }

    @Override
    public byte[] payload() {
        return body.payload().clone();
    }

    @Override
    public Optional<DeadReason> deadReason() {
        return Optional.ofNullable(death).map(Death::reason);
    }

    @Override
    public Optional<String> deadKey() {
        return Optional.ofNullable(death).map(Death::key);
    }

    @Override
    public String toString() {
        return "TaskInfo[id=" + id() + ", state=" + state + ", dueAt=" + dueAt() + ", attempts=" + attempts() + "]";
    }
}
