package io.duetime.internal.history;

import io.duetime.PayloadCodec;
import io.duetime.RunRecord;
import io.duetime.TaskContext;
import io.duetime.internal.store.Item;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.records.EventFields;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.store.turns.Turns;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Ticks;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.MessageFormatter;

/**
 * The result, log and progress of one run. They reach Redis with the run's report, and while the run lasts, log and
 * progress are also sent in the background. Nothing here throws into the handler or makes it wait. Thread-safe.
 */
public final class RunNotes {
    private static final Logger log = LoggerFactory.getLogger(TaskContext.class);
    private static final Script NOTE = Script.harmless("history/note-run");
    private static final int MAX_RESULT_BYTES = 16 << 10;

    /** Most runs end sooner than this, and so cost no call of their own. */
    private static final long FIRST_SEND_MILLIS = 200;

    private static final long LATER_SEND_MILLIS = 1000;

    private final Turns.Claim claim;
    private final long claimedAt;
    private final TypeStore type;
    private final PayloadCodec codec;
    private final RunLog lines = new RunLog();

    private byte[] progress = Bytes.EMPTY;
    private byte[] result = Bytes.EMPTY;
    private RunRecord.@Nullable Cut resultCut;
    private boolean hasNews;
    private boolean isSending;
    private boolean hasEnded;

    /** {@code claimedAt} is the tick at which the claim arrived. */
    public RunNotes(Turns.Claim claim, long claimedAt, TypeStore type, PayloadCodec codec) {
        this.claim = claim;
        this.claimedAt = claimedAt;
        this.type = type;
        this.codec = codec;
    }

    public void result(@Nullable Object value, TaskContext run) {
        try {
            byte[] bytes =
                    value == null ? null : value instanceof byte[] raw ? raw : codec.encode(value, value.getClass());
            if (bytes != null && bytes.length > MAX_RESULT_BYTES) {
                log.warn(
                        "{} has a result of {} bytes, which is dropped: the limit is {}",
                        run,
                        bytes.length,
                        MAX_RESULT_BYTES);
                setResult(Bytes.EMPTY, RunRecord.Cut.RESULT_TOO_LARGE);
            } else {
                setResult(bytes == null ? Bytes.EMPTY : EventFields.of(EventFields.RESULT, bytes), null);
            }
        } catch (IOException | RuntimeException | StackOverflowError e) {
            log.warn("{} has a result that the codec cannot write, so it is dropped", run, e);
            setResult(Bytes.EMPTY, RunRecord.Cut.RESULT_UNWRITABLE);
        }
    }

    public void log(@Nullable String format, @Nullable Object @Nullable [] arguments) {
        String text = String.valueOf(MessageFormatter.basicArrayFormat(format, arguments));
        synchronized (this) {
            lines.add(now(), text);
            sendSoon();
        }
    }

    public synchronized void progress(long done, long total) {
        progress = EventFields.start(EventFields.PROGRESS, 2 * Long.BYTES)
                .putLong(done)
                .putLong(total)
                .array();
        sendSoon();
    }

    /** Returns the fields for the run's report. Only a run that asks to complete its task passes on its result. */
    public synchronized byte[] end(boolean hasCompleted) {
        hasEnded = true;
        ByteArrayOutputStream fields = new ByteArrayOutputStream();
        if (hasCompleted && resultCut != null) {
            fields.writeBytes(Cuts.field(resultCut));
        }
        writeProgressAndLog(fields);
        fields.writeBytes(hasCompleted ? result : Bytes.EMPTY);
        return fields.toByteArray();
    }

    private synchronized void setResult(byte[] field, RunRecord.@Nullable Cut cut) {
        result = field;
        resultCut = cut;
    }

    private void writeProgressAndLog(ByteArrayOutputStream fields) {
        fields.writeBytes(progress);
        if (lines.isShortened()) {
            fields.writeBytes(Cuts.field(RunRecord.Cut.LOG_SHORTENED));
        }
        lines.writeTo(fields);
    }

    /** Returns about Redis's time. */
    private long now() {
        Clock testClock = type.store().settings().testClock();
        return testClock != null
                ? Micros.of(testClock.instant())
                : claim.state().started() + (Ticks.now() - claimedAt) / 1000;
    }

    private synchronized void sendSoon() {
        hasNews = true;
        if (!isSending) {
            isSending = true;
            sendAfter(FIRST_SEND_MILLIS);
        }
    }

    private void sendAfter(long millis) {
        CompletableFuture.delayedExecutor(
                        millis, TimeUnit.MILLISECONDS, type.store().background())
                .execute(this::send);
    }

    /** Goes on once a second for as long as there is news. A note that failed counts as news. */
    private void send() {
        ByteArrayOutputStream fields = new ByteArrayOutputStream();
        synchronized (this) {
            isSending = hasNews && !hasEnded && !type.store().redis().isClosed();
            if (!isSending) {
                return;
            }
            hasNews = false;
            fields.writeBytes(EventFields.ofRun(claim.state(), Micros.NONE));
            writeProgressAndLog(fields);
        }
        byte[] claimId =
                ByteBuffer.allocate(Long.BYTES).putLong(claim.state().claim()).array();
        Futures.onDone(
                Futures.attempt(() ->
                        type.writeIfUsed(Needs.NONE, NOTE, Item.ofTask(claim.id(), claimId, fields.toByteArray()))),
                verdict -> sendAfter(LATER_SEND_MILLIS),
                failure -> {
                    log.debug("Could not store the progress of a run of type {}", type.name(), failure);
                    synchronized (this) {
                        hasNews = true;
                    }
                    sendAfter(LATER_SEND_MILLIS);
                });
    }
}
