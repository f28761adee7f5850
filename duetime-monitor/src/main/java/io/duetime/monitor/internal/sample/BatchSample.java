package io.duetime.monitor.internal.sample;

import io.duetime.Admin;
import io.duetime.BatchInfo;
import io.duetime.Batches;
import io.duetime.Page;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The batches that have not ended, or whose final step has not, at one moment.
 *
 * @param isWhole false if there may be more, or a partition with members did not answer
 */
public record BatchSample(List<BatchInfo> unfinished, boolean isWhole, Duration oldestAge) {
    private static final int PAGE_SIZE = 100;
    private static final int MAX_PAGES = 10;

    static BatchSample read(Batches batches, Admin admin) {
        List<BatchInfo> found = new ArrayList<>();
        String cursor = null;
        boolean allAnswered;
        int pages = 0;
        do {
            Page<BatchInfo> page = batches.listUnfinished(cursor, PAGE_SIZE);
            found.addAll(page.items());
            cursor = page.next().orElse(null);
            // While a master is away, each further page would hold the sample up for another time-out.
            allAnswered = page.items().stream().allMatch(BatchInfo::hasCurrentCounts);
        } while (cursor != null && allAnswered && ++pages < MAX_PAGES);
        Duration oldestAge = found.stream()
                .map(BatchInfo::createdAt)
                .min(Comparator.<Instant>naturalOrder())
                .map(createdAt -> Duration.between(createdAt, admin.now()))
                .orElse(Duration.ZERO);
        return new BatchSample(List.copyOf(found), cursor == null && allAnswered, oldestAge);
    }
}
