package io.duetime.internal.worker;

import io.duetime.BatchBuilder;
import io.duetime.BatchInfo;
import io.duetime.BatchResult;
import io.duetime.Shard;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskType;
import io.duetime.internal.batches.RunsBatch;
import io.duetime.internal.check.Checks;
import io.duetime.internal.followups.FollowUpList;
import io.duetime.internal.followups.FollowUps;
import io.duetime.internal.history.RunNotes;
import io.duetime.internal.payload.StepResults;
import io.duetime.internal.store.records.BatchTag;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.records.Routing;
import io.duetime.internal.store.records.Sharding;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.tasks.TaskStore;
import io.duetime.internal.store.turns.Report;
import io.duetime.internal.store.turns.Turns;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** What a handler sees of its run. Thread-safe. */
final class RunContext implements TaskContext {
    private final Shared shared;
    private final String type;
    private final Turns.Claim claim;
    private final @Nullable Body body;
    private final int maxAttempts;
    private final FollowUpList followUps = new FollowUpList();
    private final Steps steps;
    private final StepResults results;
    private @Nullable RunsBatch batch;
    private final long claimedAt = Ticks.now();
    private final TaskStore tasks;
    private volatile @Nullable RunNotes notes;
    private volatile long leaseUntil;
    private volatile boolean cancelled;
    private volatile boolean interrupted;
    private volatile boolean lost;
    private volatile boolean toldLost;

    RunContext(Shared shared, String type, Turns.Claim claim, int maxAttempts, TaskStore tasks, StepResults results) {
        this.shared = shared;
        this.type = type;
        this.claim = claim;
        this.maxAttempts = maxAttempts;
        this.body = Body.decode(claim.body());
        this.steps = new Steps(claim, tasks, () -> toldLost = true);
        this.results = results;
        this.tasks = tasks;
    }

    Turns.Claim claim() {
        return claim;
    }

    /** Returns null if the task's stored body is damaged. */
    @Nullable
    Body body() {
        return body;
    }

    FollowUpList followUps() {
        return followUps;
    }

    void leaseUntil(long tick) {
        leaseUntil = tick;
    }

    void markCancelled() {
        cancelled = true;
    }

    void markInterrupted() {
        interrupted = true;
    }

    void markLost() {
        lost = true;
    }

    /** Tells whether {@link #isLost} has said yes. The handler may then have stopped early, even if the lease holds. */
    boolean wasToldLost() {
        return toldLost;
    }

    @Override
    public String type() {
        return type;
    }

    @Override
    public String id() {
        return Grouped.nameOf(claim.id());
    }

    @Override
    public Optional<String> group() {
        return Grouped.groupOfTask(claim.id());
    }

    @Override
    public int priority() {
        return body == null ? 0 : body.priority();
    }

    @Override
    public int attempt() {
        return claim.state().failures() + 1;
    }

    @Override
    public boolean isLastAttempt() {
        return attempt() >= maxAttempts;
    }

    @Override
    public Instant dueAt() {
        return Micros.instant(claim.state().due());
    }

    @Override
    public Instant startedAt() {
        return Micros.instant(claim.state().started());
    }

    @Override
    public Duration lateness() {
        return Micros.duration(claim.state().started() - claim.state().ready());
    }

    @Override
    public Optional<String> scheduleName() {
        return Routing.scheduleOf(claim.id()).map(Grouped::nameOf);
    }

    @Override
    public Shard shard() {
        return Sharding.shardOf(claim.id()).orElseGet(TaskContext.super::shard);
    }

    @Override
    public BatchBuilder batch(String name) {
        return shared.batches().begin(Checks.name("batch name", name) + "-" + idempotencyKey());
    }

    @Override
    public Optional<String> batchId() {
        return BatchTag.of(claim.body()).map(BatchTag::id);
    }

    @Override
    public Optional<BatchInfo> currentBatch() {
        return ownBatch().flatMap(RunsBatch::read);
    }

    @Override
    public <T> BatchResult addToBatch(TaskType<T> type, Iterable<? extends Task<? extends T>> members) {
        return ownBatch()
                .orElseThrow(() -> new IllegalStateException(this + " is no member of a batch, so it cannot add any"))
                .add(type, members);
    }

    private synchronized Optional<RunsBatch> ownBatch() {
        if (batch == null) {
            batch = BatchTag.of(claim.body())
                    .map(tag -> shared.batches().ofRun(tag, idempotencyKey()))
                    .orElse(null);
        }
        return Optional.ofNullable(batch);
    }

    @Override
    public Map<String, String> headers() {
        return body == null ? Map.of() : body.headers();
    }

    @Override
    public String idempotencyKey() {
        return Body.idempotencyKeyOf(
                shared.store().settings().namespace(), type, claim.id(), body == null ? 0 : body.incarnation());
    }

    @Override
    public long fencingToken() {
        return claim.state().token();
    }

    @Override
    public boolean isCancelled() {
        return cancelled;
    }

    @Override
    public boolean wasInterrupted() {
        return interrupted;
    }

    @Override
    public boolean isLost() {
        if (lost || Ticks.now() > leaseUntil) {
            toldLost = true;
        }
        return toldLost;
    }

    @Override
    public void once(String name, Step step) throws Exception {
        Checks.notNull("step", step);
        steps.once(name, () -> lost, () -> {
            step.run();
            return new byte[0];
        });
    }

    @Override
    public <R> R once(String name, Class<R> resultType, Callable<R> step) throws Exception {
        Checks.notNull("result type", resultType);
        Checks.notNull("step", step);
        byte[] result = steps.once(name, () -> lost, () -> results.encode(step.call(), resultType));
        // We decode the stored bytes even on the first run, so that every run sees the same value.
        return results.decode(result, resultType);
    }

    @Override
    public <T> void followWith(TaskType<T> next, Task<? extends T> task) {
        new FollowUps(shared.queues(), tasks.type(), tasks.needs()).add(followUps, claim.id(), next, task);
    }

    @Override
    public void result(@Nullable Object value) {
        notes().ifPresent(own -> own.result(value, this));
    }

    @Override
    public void log(String format, @Nullable Object... arguments) {
        notes().ifPresent(own -> own.log(format, arguments));
    }

    @Override
    public void progress(long done, long total) {
        notes().ifPresent(own -> own.progress(done, total));
    }

    /** Adds what the handler has noted to the run's report. Later notes are lost. */
    Report withNotes(Report report) {
        RunNotes own = notes;
        return own == null ? report : report.withNotes(own.end(report.kind() == Verdict.COMPLETED));
    }

    private synchronized Optional<RunNotes> notes() {
        if (notes == null && tasks.type().isKnownToUse(Feature.HISTORY)) {
            notes = new RunNotes(claim, claimedAt, tasks.type(), shared.queues().instanceCodec());
        }
        return Optional.ofNullable(notes);
    }

    @Override
    public String toString() {
        return "Task " + Checks.quote(id(), Checks.MAX_ID_BYTES)
                + group().map(name -> " in group " + Checks.quote(name)).orElse("") + " of type " + Checks.quote(type);
    }
}
