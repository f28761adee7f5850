package io.duetime.batches;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisException;
import org.redisson.misc.CompletableFutureWrapper;

/** A client whose scripts stop reaching Redis at a chosen one, as if its process had died there. */
final class Line {
    final RedissonClient client;

    private final AtomicInteger scriptsLeft = new AtomicInteger(Integer.MAX_VALUE);
    private volatile boolean sendsTwice;
    private volatile String silentKeys;
    private final AtomicInteger swallowed = new AtomicInteger();

    Line(RedissonClient real) {
        client = proxy(RedissonClient.class, (self, method, arguments) -> {
            Object result = invoke(real, method, arguments);
            return result instanceof RScript scripts
                    ? proxy(RScript.class, (inner, call, values) -> send(scripts, call, values))
                    : result;
        });
    }

    void cutAfter(int scripts) {
        scriptsLeft.set(scripts);
    }

    /** Lets scripts pass again, and tells whether one was stopped. */
    boolean mend() {
        return scriptsLeft.getAndSet(Integer.MAX_VALUE) < 0;
    }

    /** From now on each script runs twice and only the second reply arrives, as after a time-out in Redisson. */
    void sendTwice() {
        sendsTwice = true;
    }

    /** From now on scripts with such keys get no answer, as if their master were away. */
    void silence(String partOfKey) {
        silentKeys = partOfKey;
    }

    boolean hasSwallowedAScript() {
        return swallowedScripts() > 0;
    }

    int swallowedScripts() {
        return swallowed.get();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The proxy hands the futures to its caller.
    private Object send(RScript scripts, Method method, Object[] arguments) throws Throwable {
        if (silentKeys != null && Arrays.toString(arguments).contains(silentKeys)) {
            swallowed.incrementAndGet();
            return new CompletableFutureWrapper<>(new CompletableFuture<>());
        } else if (method.getName().equals("evalShaAsync") && scriptsLeft.decrementAndGet() < 0) {
            return new CompletableFutureWrapper<>(new RedisException("NOPERM the line is cut"));
        } else if (method.getName().equals("evalShaAsync") && sendsTwice && !isTurn(arguments)) {
            return new CompletableFutureWrapper<>(((CompletionStage<?>) invoke(scripts, method, arguments))
                    .thenCompose(first -> (CompletionStage<?>) invoke(scripts, method, arguments)));
        }
        return invoke(scripts, method, arguments);
    }

    /** The answer to a repeated turn asks for another, so a worker whose turns all ran twice would never rest. */
    private static boolean isTurn(Object[] arguments) {
        return Arrays.toString(arguments).contains(":permits");
    }

    private static Object invoke(Object target, Method method, Object[] arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (IllegalAccessException | InvocationTargetException e) {
            throw new IllegalStateException(e);
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
