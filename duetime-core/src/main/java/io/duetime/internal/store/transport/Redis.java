package io.duetime.internal.store.transport;

import io.duetime.LayoutException;
import io.duetime.StoreException;
import io.duetime.UpgradeBlockedException;
import io.duetime.internal.store.records.Layout;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Threads;
import io.duetime.internal.support.Ticks;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.redisson.api.BatchOptions;
import org.redisson.api.RBatch;
import org.redisson.api.RScript;
import org.redisson.api.RScriptAsync;
import org.redisson.api.RTopic;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.ByteArrayCodec;
import org.redisson.client.codec.StringCodec;

/** Sends scripts through the application's Redisson client. Thread-safe. */
public final class Redis {
    /** One variant of a script, with all that Redis needs to run it. */
    record Command(ScriptSource source, List<Object> keys, Object[] arguments, boolean needsReplicas) {
        String routingKey() {
            return (String) keys.get(0);
        }
    }

    private final RedissonClient client;
    private final RScript scripts;
    private final StoreSettings settings;
    private final Executor background;
    private final Executor callbackThreads = Threads.onDemand("duetime-callback");
    private final Watchdog watchdog = new Watchdog();
    private final AtomicLong sequence = new AtomicLong();
    private volatile boolean closed;

    public Redis(RedissonClient client, StoreSettings settings, Executor background) {
        this.client = client;
        this.scripts = client.getScript(ByteArrayCodec.INSTANCE);
        this.settings = settings;
        this.background = background;
    }

    public StoreSettings settings() {
        return settings;
    }

    public Watchdog watchdog() {
        return watchdog;
    }

    /** Returns threads for the application's callbacks, which must not run on Redisson's threads or on our own. */
    public Executor callbackThreads() {
        return callbackThreads;
    }

    public Executor background() {
        return background;
    }

    /** Returns the name under which scripts must publish, as the application's NameMapper may rename a channel. */
    public String mappedChannel(String name) {
        return topic(name).getChannelNames().get(0);
    }

    /** Returns the tick at which a call that starts now times out. */
    public long deadline() {
        return Ticks.after(settings.callTimeout());
    }

    /** Returns the test clock's time or else this machine's, which unlike a tick moves on while the JVM is frozen. */
    public long roughMillis() {
        Clock testClock = settings.testClock();
        return testClock == null ? System.currentTimeMillis() : testClock.millis();
    }

    public void close() {
        closed = true;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Tells whether a call failed for want of an answer, and not because Redis refused it or its script broke. */
    public static boolean isOutage(Throwable failure) {
        if (failure instanceof LayoutException || failure instanceof UpgradeBlockedException) {
            return false;
        }
        Throwable cause = failure.getCause();
        return failure instanceof StoreException && (cause == null || Fault.of(cause) == Fault.PASSING);
    }

    /** Makes a request that has no receipt. */
    public Request request(Script script, List<byte[]> arguments) {
        return request(script, arguments, Bytes.EMPTY, deadline());
    }

    public Request request(Script script, List<byte[]> arguments, byte[] caller, long deadline) {
        Clock testClock = settings.testClock();
        return new Request(
                script,
                arguments,
                caller,
                testClock == null ? Micros.NONE : Micros.of(testClock.instant()),
                sequence.incrementAndGet(),
                deadline,
                Request.USUAL_RESEND_AFTER,
                new AtomicInteger());
    }

    /** Sends the script's variant for this layout, until it is answered or the request's time is up. */
    public CompletableFuture<Reply> call(Request request, Keys keys, Layout layout) {
        if (closed) {
            return CompletableFuture.failedFuture(new IllegalStateException("This Duetime instance is closed"));
        }
        ScriptSource source = request.script().variant(layout.features());
        boolean needsReplicas = settings.replicas() > 0
                && switch (request.script().effect()) {
                    case HARMLESS -> false;
                    case WRITE -> true;
                    case PROGRESS -> layout.format() > 1;
                };
        return new Call(this, request, new Command(source, keys.of(source), request.encode(layout), needsReplicas))
                .start();
    }

    RTopic topic(String name) {
        return client.getTopic(name, StringCodec.INSTANCE);
    }

    CompletableFuture<?> send(Command command) {
        return command.needsReplicas() ? sendConfirmed(command) : bySha(scripts, command);
    }

    /** For a server that lacks the script. A Redisson batch cannot load one, so we first send it without WAIT. */
    CompletableFuture<?> sendWithText(Command command) {
        CompletableFuture<?> reply = scripts.evalAsync(
                        command.routingKey(),
                        RScript.Mode.READ_WRITE,
                        command.source().text(),
                        RScript.ReturnType.VALUE,
                        command.keys(),
                        command.arguments())
                .toCompletableFuture();
        return command.needsReplicas() ? reply.thenCompose(unconfirmed -> sendConfirmed(command)) : reply;
    }

    @SuppressWarnings("deprecation") // Redisson 3.20 has only syncSlaves.
    private CompletableFuture<Object> sendConfirmed(Command command) {
        RBatch batch = client.createBatch(BatchOptions.defaults()
                .syncSlaves(settings.replicas(), settings.replicaTimeout().toMillis(), TimeUnit.MILLISECONDS));
        CompletableFuture<Object> reply = bySha(batch.getScript(ByteArrayCodec.INSTANCE), command);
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
    private static CompletableFuture<Object> bySha(RScriptAsync target, Command command) {
        return target.evalShaAsync(
                        command.routingKey(),
                        RScript.Mode.READ_WRITE,
                        command.source().sha(),
                        RScript.ReturnType.VALUE,
                        command.keys(),
                        command.arguments())
                .toCompletableFuture();
    }
}
