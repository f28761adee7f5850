package io.duetime.dashboard.internal.auth;

import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Status;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets an address try {@value #FREE_FAILURES} wrong tokens, and then one per {@link #PACE}. Attempts wait for their
 * turn, so failures never close the door: the right token passes too when its turn comes. It needs no turn if it has
 * come from that address before. Thread-safe.
 */
final class SignInThrottle {
    static final int FREE_FAILURES = 10;
    static final Duration PACE = Duration.ofSeconds(1);
    static final Duration LONGEST_WAIT = Duration.ofSeconds(3);

    private static final Logger LOG = LoggerFactory.getLogger(SignInThrottle.class);
    private static final int MAX_ADDRESSES = 10_000;

    /** An attempt that waits holds one of the server's threads. */
    private final Semaphore waitingRoom = new Semaphore(8);

    /** Apart from the failures, so that attempts from many addresses cannot push the trusted ones out. */
    private final Map<String, Boolean> trusted = recentlyUsed();

    private final Map<String, Failures> failures = recentlyUsed();
    private final LongSupplier nanoTime;

    SignInThrottle(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /** Call when a request from this address has shown the token, or a session. */
    synchronized void trust(String address) {
        trusted.put(address, true);
    }

    /**
     * Returns when the caller may learn whether its token is right.
     *
     * @param digest stands for the token that was offered
     * @throws Problem if too many attempts wait already
     */
    void awaitTurn(String address, String digest, boolean isRight) {
        long wait = takeTurn(address, digest, isRight);
        if (wait > 0) {
            try {
                TimeUnit.NANOSECONDS.sleep(wait);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw tooMany();
            } finally {
                waitingRoom.release();
            }
        }
        if (isRight) {
            trust(address);
        }
    }

    /** Returns how many nanoseconds the attempt must wait. If it must, it holds a place in the waiting room. */
    private synchronized long takeTurn(String address, String digest, boolean isRight) {
        long now = nanoTime.getAsLong();
        Failures before = failures.getOrDefault(address, new Failures(now, "", false));
        long debt = Math.max(0, before.forgivenAt() - now);
        long wait = Math.max(0, debt - (FREE_FAILURES - 1) * PACE.toNanos());
        // A script that repeats an old token is not guessing.
        if (isRight ? wait == 0 || trusted.containsKey(address) : digest.equals(before.lastDigest())) {
            return 0;
        }
        if (wait > LONGEST_WAIT.toNanos() || (wait > 0 && !waitingRoom.tryAcquire())) {
            throw tooMany();
        }
        boolean wasLogged = before.wasLogged() && debt > 0;
        if (wait > 0 && !wasLogged) {
            LOG.warn("Many wrong tokens have come from {}, and its attempts are slowed down", Json.quote(address));
        }
        failures.put(address, new Failures(now + debt + PACE.toNanos(), isRight ? "" : digest, wasLogged || wait > 0));
        return wait;
    }

    private static Problem tooMany() {
        return new Problem(
                Status.TOO_MANY_REQUESTS, "too many wrong tokens have come from this address; try again shortly");
    }

    private static <V> Map<String, V> recentlyUsed() {
        return new LinkedHashMap<>(16, 0.75f, true) {
            private static final long serialVersionUID = 1;

            @Override
            protected boolean removeEldestEntry(Map.Entry<String, V> eldest) {
                return size() > MAX_ADDRESSES;
            }
        };
    }

    /** Each failure moves {@code forgivenAt} one pace further into the future. */
    private record Failures(long forgivenAt, String lastDigest, boolean wasLogged) {}
}
