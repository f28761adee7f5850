package io.duetime.monitor.internal.rules;

import io.duetime.BatchInfo;
import io.duetime.monitor.internal.sample.TypeSample;
import io.duetime.monitor.internal.sample.WaitingBatches;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Batches have members or a final step of a type that no live worker handles, whether or not those are due yet. */
final class BatchWithoutWorker implements TypeRule {
    private static final int MAX_NAMED = 3;

    private final Patience patience;
    private final Map<String, Instant> withoutWorkerSince = new HashMap<>();

    BatchWithoutWorker(Patience patience) {
        this.patience = patience;
    }

    @Override
    public String kind() {
        return "BATCH_NO_WORKER";
    }

    @Override
    public Finding check(TypeSample sample, LastAlert last) {
        WaitingBatches waiting = sample.batches();
        String type = sample.stats().type();
        if (sample.stats().isPaused()) {
            return fine(type, Finding.PAUSED);
        } else if (!sample.workers().isEmpty()) {
            return fine(type, Finding.fine("live workers: " + sample.workers().size()));
        } else if (waiting == null || (waiting.batches().isEmpty() && !waiting.isWhole())) {
            return Finding.UNDECIDED;
        } else if (waiting.batches().isEmpty()) {
            return fine(type, Finding.fine("no batch waits for the type"));
        }
        // A restart of the workers is no cause for alarm. Meanwhile it is not fine either, or an instance that has just
        // started would resolve another's alert.
        Instant now = sample.stats().readAt();
        Instant since = withoutWorkerSince.computeIfAbsent(type, unused -> now);
        return patience.isExceeded(sample, Duration.between(since, now))
                ? Finding.wrong(describe(waiting))
                : Finding.UNDECIDED;
    }

    private Finding fine(String type, Finding finding) {
        withoutWorkerSince.remove(type);
        return finding;
    }

    private static String describe(WaitingBatches waiting) {
        int count = waiting.batches().size();
        String oldest = waiting.batches().stream()
                .skip(Math.max(0, count - MAX_NAMED))
                .map(BatchInfo::id)
                .collect(Collectors.joining(", "));
        return "no live worker; batches that wait for one: " + count + ", such as " + oldest;
    }
}
