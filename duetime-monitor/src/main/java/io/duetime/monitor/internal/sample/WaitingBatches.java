package io.duetime.monitor.internal.sample;

import io.duetime.BatchCounts;
import io.duetime.BatchInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * The batches that need the workers of one type, for their members or their final step.
 *
 * @param batches the latest first
 * @param isWhole false if there may be more
 */
public record WaitingBatches(String type, List<BatchInfo> batches, boolean isWhole) {

    static Function<String, WaitingBatches> byType(BatchSample sample) {
        Map<String, List<BatchInfo>> byType = new HashMap<>();
        for (BatchInfo batch : sample.unfinished()) {
            batch.waitsForTypes()
                    .forEach(type -> byType.computeIfAbsent(type, unused -> new ArrayList<>())
                            .add(batch));
        }
        return type -> new WaitingBatches(type, byType.getOrDefault(type, List.of()), sample.isWhole());
    }

    public long unfinishedMembers() {
        return batches.stream()
                .map(batch -> batch.byType().get(type))
                .filter(Objects::nonNull)
                .mapToLong(BatchCounts::unfinished)
                .sum();
    }
}
