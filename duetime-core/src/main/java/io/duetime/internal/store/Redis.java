package io.duetime.internal.store;

import io.duetime.StoreException;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Ticks;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.redisson.api.BatchOptions;
import org.redisson.api.RBatch;
import org.redisson.api.RScript;
import org.redisson.api.RScriptAsync;
import org.redisson.api.RTopic;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.ByteArrayCodec;
import org.redisson.client.codec.StringCodec;

/** Sends scripts through the application's Redisson client. */
final class Redis {
    private final RedissonClient client;
    private final RScript scripts;
    private final StoreSettings settings;
    private final Executor background;
    private final Watchdog watchdog = new Watchdog();
    private final AtomicLong sequence = new AtomicLong();
    private volatile boolean closed;

    Redis(RedissonClient client, StoreSettings settings, Executor background) {
        this.client = client;
        this.scripts = client.getScript(ByteArrayCodec.INSTANCE);
        this.settings = settings;
        this.background = background;
    }

    StoreSettings settings() {
        return settings;
    }

    Watchdog watchdog() {
        return watchdog;
    }

    Executor background() {
        return background;
    }

    RTopic topic(String name) {
        return client.getTopic(name, StringCodec.INSTANCE);
    }

    long deadline() {
        return Ticks.after(settings.callTimeout());
    }

    void close() {
        closed = true;
    }

    boolean isClosed() {
        return closed;
    }

    /** Puts the envelope that {@code lib/call.lua} reads before the arguments. */
    Object[] envelop(byte[] layout, byte[] caller, List<byte[]> arguments) {
        Clock testClock = settings.testClock();
        return envelop(layout, testClock == null ? Micros.NONE : Micros.of(testClock.instant()), caller, arguments);
    }

    Object[] envelop(byte[] layout, long time, byte[] caller, List<byte[]> arguments) {
        Object[] all = new Object[arguments.size() + 1];
        all[0] = ByteBuffer.allocate(2 * Double.BYTES + 3 + layout.length + caller.length)
                .putDouble((double) time)
                .putDouble((double) sequence.incrementAndGet())
                .put((byte) layout.length)
                .put(layout)
                .put((byte) (1 + caller.length))
                .put((byte) '@')
                .put(caller)
                .array();
        for (int i = 1; i < all.length; i++) {
            all[i] = arguments.get(i - 1);
        }
        return all;
    }

    CompletableFuture<Reply> call(Script script, Keys keys, Object[] arguments) {
        return call(new Request(script, keys, arguments, deadline(), Request.USUAL_PATIENCE));
    }

    CompletableFuture<Reply> call(Request request) {
        if (closed) {
            return CompletableFuture.failedFuture(new IllegalStateException("This Duetime instance is closed"));
        }
        return new Call(this, request).start();
    }

    boolean needsReplicas(Request request) {
        return settings.replicas() > 0 && request.script().isWrite();
    }

    CompletableFuture<?> send(Request request) {
        return needsReplicas(request) ? sendConfirmed(request) : bySha(scripts, request);
    }

    /** For a server that lacks the script. A batch cannot load it, so a confirmed write goes on as a resend. */
    CompletableFuture<?> sendWithText(Request request) {
        CompletableFuture<?> reply = scripts.evalAsync(
                        routingKey(request),
                        RScript.Mode.READ_WRITE,
                        request.script().source().text(),
                        RScript.ReturnType.VALUE,
                        request.keys(),
                        request.arguments())
                .toCompletableFuture();
        return needsReplicas(request) ? reply.thenCompose(unconfirmed -> sendConfirmed(request)) : reply;
    }

    private CompletableFuture<Object> sendConfirmed(Request request) {
        RBatch batch = client.createBatch(BatchOptions.defaults().sync(settings.replicas(), settings.replicaTimeout()));
        CompletableFuture<Object> reply = bySha(batch.getScript(ByteArrayCodec.INSTANCE), request);
        return batch.executeAsync().toCompletableFuture().thenCompose(result -> {
            if (result.getSyncedSlaves() < settings.replicas()) {
                throw new StoreException(
                        "Only " + result.getSyncedSlaves() + " of " + settings.replicas()
                                + " replicas confirmed the write within "
                                + settings.replicaTimeout().toMillis() + " ms; the outcome is unknown",
                        true,
                        null);
            }
            return reply;
        });
    }

    /** Reads go to the master too, since a replica may lag. */
    private static CompletableFuture<Object> bySha(RScriptAsync target, Request request) {
        return target.evalShaAsync(
                        routingKey(request),
                        RScript.Mode.READ_WRITE,
                        request.script().source().sha(),
                        RScript.ReturnType.VALUE,
                        request.keys(),
                        request.arguments())
                .toCompletableFuture();
    }

    private static String routingKey(Request request) {
        return (String) request.keys().get(0);
    }
}
