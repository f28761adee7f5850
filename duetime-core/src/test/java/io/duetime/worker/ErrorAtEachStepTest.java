package io.duetime.worker;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import java.util.Collections;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.LoggerFactory;

/**
 * Takes a worker through its {@link Life} once for each method that it calls in the background on the way, with an
 * Error thrown at that method's first call.
 */
class ErrorAtEachStepTest {
    /** A life mostly waits, so several run side by side. */
    private static final int COPIES = 6;

    /** A class is initialised once, and the loop's thread needs no memory before it enters its try block. */
    private static final String SPARED = ".*<clinit>|worker\\.Loop\\.run";

    private final Set<String> tried = ConcurrentHashMap.newKeySet();
    private final Queue<String> wedged = new ConcurrentLinkedQueue<>();
    private final AtomicInteger thrown = new AtomicInteger();

    @Test
    void aWorkerGoesOnAfterAnErrorWhereItsThreadsHandOverWork() throws Exception {
        tripEachOf(
                "worker\\.(Loop|Dispatcher|Listeners|TurnInFlight)\\..*|bulk\\.Gatherer.*|.*Watchdog.*"
                        + "|store\\.((WriteLane|TypeStore|PartitionLayout)\\.lambda|PendingWrites|Callbacks).*",
                45);
    }

    @Test
    @Tag("long")
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void aWorkerGoesOnAfterAnErrorAtAnyOfItsSteps() throws Exception {
        tripEachOf(".*", 200);
    }

    private void tripEachOf(String methods, int atLeast) throws Exception {
        Logger log = (Logger) LoggerFactory.getLogger("io.duetime");
        Level level = log.getLevel();
        ExecutorService threads = Executors.newFixedThreadPool(COPIES);
        log.setLevel(Level.OFF);
        try {
            for (Future<Void> copy :
                    threads.invokeAll(Collections.<Callable<Void>>nCopies(COPIES, () -> tripCopy(methods)))) {
                copy.get();
            }
        } finally {
            log.setLevel(level);
            threads.shutdownNow();
        }
        assertThat(wedged).isEmpty();
        assertThat(thrown).hasValueGreaterThanOrEqualTo(atLeast);
    }

    private Void tripCopy(String methods) throws Exception {
        Tripwire wire = new Tripwire();
        Thread.currentThread().setContextClassLoader(wire);
        Runnable life =
                (Runnable) wire.loadClass(Life.class.getName()).getConstructor().newInstance();
        // This also initialises the classes, which the JVM would never try again after an Error.
        life.run();
        for (String method : wire.passed()) {
            if (method.matches(methods) && !method.matches(SPARED) && tried.add(method)) {
                wire.arm(method);
                try {
                    life.run();
                } catch (RuntimeException | AssertionError e) {
                    wedged.add(method + ": " + e);
                }
                thrown.addAndGet(wire.disarm(method) ? 1 : 0);
            }
        }
        return null;
    }
}
