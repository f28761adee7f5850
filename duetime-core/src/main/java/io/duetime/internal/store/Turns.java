package io.duetime.internal.store;

import io.duetime.HandlerOptions;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Unique;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** One worker's turns at one partition. */
public final class Turns {
    /** The most claims, ended runs and renewals, each, in one turn. */
    public static final int MAX_ITEMS = 250;

    private static final Duration MIN_PATIENCE = Duration.ofMillis(250);

    private final Partition partition;
    private final byte[] worker;
    private final HandlerOptions options;
    private final byte[] limits;
    private final Duration patience;

    public Turns(Partition partition, String worker, HandlerOptions options) {
        this.partition = partition;
        this.worker = Bytes.of(worker);
        this.options = options;
        this.limits = LimitShares.share(options.limits(), partition);
        // A lost reply is asked for again well before the leases end.
        this.patience = Collections.max(
                List.of(MIN_PATIENCE, Collections.min(List.of(options.lease().dividedBy(6), Request.USUAL_PATIENCE))));
    }

    /** Returns the turn, which must be sent until it is answered, and before any later one. Ended runs come first. */
    public Supplier<CompletableFuture<TurnResult>> prepare(int slots, List<Report> reports) {
        List<byte[]> arguments = new ArrayList<>(3 + 2 * reports.size());
        arguments.add(ByteBuffer.allocate(19)
                .putShort((short) slots)
                .putDouble((double) Micros.of(options.lease()))
                .put((byte) options.maxLostWorkers())
                .putLong(Unique.number())
                .array());
        arguments.add(limits);
        arguments.add(History.encode(worker, reports));
        for (Report report : reports) {
            arguments.add(Bytes.of(report.claim().id()));
            arguments.add(report.encode());
        }
        Request request = partition.request(Script.TURN, worker, arguments, 0, patience);
        return () ->
                partition.change(request.until(partition.redis().deadline())).thenApply(TurnResult::of);
    }
}
