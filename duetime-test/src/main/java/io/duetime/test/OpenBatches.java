package io.duetime.test;

import io.duetime.BatchInfo;
import io.duetime.BatchState;
import io.duetime.Batches;
import io.duetime.Page;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The batches whose submit was cut off. Workers notice a deadline within seconds, but a test expects the instant. */
final class OpenBatches {
    private OpenBatches() {}

    static List<BatchInfo> of(Batches batches) {
        List<BatchInfo> open = new ArrayList<>();
        String cursor = null;
        do {
            Page<BatchInfo> page = batches.listUnfinished(cursor, 100);
            page.items().stream()
                    .filter(batch -> batch.state() == BatchState.OPEN)
                    .forEach(open::add);
            cursor = page.next().orElse(null);
        } while (cursor != null);
        return open;
    }

    static void applyDeadlines(Batches batches, Instant now) {
        for (BatchInfo batch : of(batches)) {
            if (!batch.deadline().orElseThrow().isAfter(now)) {
                // Finding a batch ends it if it is past its deadline.
                var unused = batches.find(batch.id());
            }
        }
    }
}
