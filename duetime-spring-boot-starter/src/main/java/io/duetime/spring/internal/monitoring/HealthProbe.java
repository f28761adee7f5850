package io.duetime.spring.internal.monitoring;

import io.duetime.Duetime;
import io.duetime.Worker;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Finds out whether Redis answers and this instance's workers make progress, whatever the Boot version. */
public final class HealthProbe {
    public record Result(boolean up, Map<String, Object> details) {}

    private final Duetime duetime;
    private final Duration timeout;
    private final CustomizableThreadFactory threads = new CustomizableThreadFactory("duetime-health-");
    private CompletableFuture<?> ping = CompletableFuture.completedFuture(null);

    public HealthProbe(Duetime duetime, Duration timeout) {
        this.duetime = duetime;
        this.timeout = timeout;
        threads.setDaemon(true);
    }

    public Result check() {
        Optional<String> redisFailure = redisFailure();
        List<Worker> workers = duetime.workers();
        Map<String, String> stalled = new TreeMap<>();
        workers.forEach(worker -> worker.stallReason().ifPresent(reason -> stalled.put(worker.id(), reason)));

        Map<String, Object> details = new LinkedHashMap<>();
        details.put("namespace", duetime.namespace());
        details.put("redis", redisFailure.orElse("reachable"));
        details.put("workers", workers.size());
        if (!stalled.isEmpty()) {
            details.put("stalled", stalled);
        }
        return new Result(redisFailure.isEmpty() && stalled.isEmpty(), details);
    }

    private Optional<String> redisFailure() {
        try {
            ping().get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            return Optional.empty();
        } catch (TimeoutException e) {
            return Optional.of("no answer within " + timeout.toMillis() + " ms");
        } catch (ExecutionException e) {
            return Optional.of(String.valueOf(e.getCause()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of("the check was interrupted");
        }
    }

    /** A call keeps trying for longer than a probe waits, so checks share the one that is under way. */
    private synchronized CompletableFuture<?> ping() {
        if (ping.isDone()) {
            ping = CompletableFuture.supplyAsync(
                    duetime.admin()::now, call -> threads.newThread(call).start());
        }
        return ping;
    }
}
