package io.duetime.delayqueue.internal;

import io.duetime.CancelOutcome;
import io.duetime.Duetime;
import io.duetime.delayqueue.migration.Layout;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands waiting tasks back to Redisson: a batch is held beside its queue, cancelled in Duetime, and then released. */
public final class Outbound {
    /** A task, with its payload in the queue's codec. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Parcel(String taskId, Instant dueAt, byte[] value) {}

    private final LegacyQueue legacy;
    private final Duetime duetime;

    public Outbound(LegacyQueue legacy, Duetime duetime) {
        this.legacy = legacy;
        this.duetime = duetime;
    }

    /** Returns how many were moved. The others have ended since they were read. */
    public long send(List<Parcel> parcels, @Nullable Layout layout) {
        if (parcels.isEmpty()) {
            return 0;
        }
        String batch = legacy.hold(parcels, layout);
        List<Boolean> cancelled = cancel(parcels.stream().map(Parcel::taskId).toList()).stream()
                .map(outcome -> outcome != CancelOutcome.NOT_FOUND)
                .toList();
        legacy.release(batch, cancelled);
        return Collections.frequency(cancelled, true);
    }

    /** Releases the batches whose owners have gone, and returns how many messages that moved. */
    public long finishAbandoned() {
        long moved = 0;
        for (List<String> held = legacy.adoptHeld(); !held.isEmpty(); held = legacy.adoptHeld()) {
            List<String> ids = held.subList(1, held.size());
            cancel(ids);
            // A task that is not found may have run, or been cancelled by the first owner. A repeat is the lesser harm.
            legacy.release(held.get(0), Collections.nCopies(ids.size(), true));
            moved += ids.size();
        }
        return moved;
    }

    private List<CancelOutcome> cancel(List<String> ids) {
        return duetime.queue(Messages.type(legacy.name())).cancelAll(ids);
    }
}
